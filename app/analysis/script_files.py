"""The Python and R scripts, with a study's choices written into their settings as plain data.

`analysis.py` and `analysis.R` compute the numbers again without StratL, with the models in
`common.py` and `common.R`. The first needs pandas, scipy and matplotlib. The second needs base R,
with `clubSandwich` for clustered errors. Each reads the CSV files in the folder that it is given,
or else in the one above its own.

They take who counts, with what blocks, clusters and covariates, from `analysed.csv` and
`model_rows.csv`, which is also ready for a model of your own. They write `models.csv` and
`groups.csv` to `recomputed-python` or `recomputed-r`, and for a study of the paper's shape
`table2.csv`, `comparisons.csv`, `gains.csv` and `figure2.pdf`. `trials.py` and `trials.R` do the
same for trials, from `trial_rows.csv`. R draws other random splits, so a permutation test that is
not exact differs a little.
"""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from app.analysis.results import ByLesson, Results, label
from app.export.table_files import CsvFile

_SCRIPTS = Path(__file__).with_name("scripts")
_SETTINGS = re.compile(r"(?<=^# Settings\n).*?(?=^# End of settings$)", re.DOTALL | re.MULTILINE)
_OF_A_ROW = (
    *("outcome", "participant_id", "lesson", "form", "period", "condition"),
    *("class_id", "block", "problem", "version", "value"),
)
_COLUMN_OF = {
    "student": "participant_id",
    "class": "class_id",
    "block": "block",
    "lesson": "period",
    "problem": "problem",
}


def write_scripts(results: Results, out: Path) -> None:
    if results.trials:
        draws = CsvFile(
            out / "trial_rows.csv", ("trial", "participant_id", "chance", "drawn", "success")
        )
        for trial in results.trials:
            draws.add(
                [
                    (trial.trial, whose, chance or 0, int(drawn), int(success))
                    for whose, chance, drawn, success in trial.rows
                ]
            )
        trials = [
            {"outcome": each.trial, "planned": not each.exploratory, "tested": each.p is not None}
            for each in results.trials
        ]
        _write("trials", {"TRIALS": trials}, out, "trials")
    if results.sources.keys().isdisjoint({"sessions", "outcomes"}):
        return
    script, settings = "analysis", _settings(results)
    if by_lesson := results.by_lesson:
        script, settings = "described", _settings_by_lesson(results, by_lesson)
        analysed = CsvFile(out / "analysed.csv", ("participant_id", "lesson", "condition"))
        analysed.add([(*whose, condition) for whose, condition in by_lesson.analysed.items()])
    _write_model_rows(results, out / "model_rows.csv")
    _write(script, settings | {"MODELS": [*_models(results)]}, out, "analysis")


def _write(script: str, settings: dict[str, object], out: Path, name: str) -> None:
    for suffix, assign, spelt in ((".py", "=", _in_python), (".R", "<-", _in_r)):
        block = "".join(f"{key} {assign} {spelt(value)}\n" for key, value in settings.items())
        text = (_SCRIPTS / f"{script}{suffix}").read_text(encoding="ascii")
        before, after = _SETTINGS.split(text)
        (out / f"{name}{suffix}").write_text(before + block + after, encoding="ascii")
        shutil.copyfile(_SCRIPTS / f"common{suffix}", out / f"common{suffix}")


def _write_model_rows(results: Results, path: Path) -> None:
    names = [*{each.name: 0 for data in results.modelled for each in data.covariates}]
    file = CsvFile(path, (*_OF_A_ROW, *(f"cov_{name}" for name in names)))
    for data in results.modelled:
        given = {each.name: each.of(data.rows) for each in data.covariates}
        columns = (given.get(name) or [None] * len(data.rows) for name in names)
        file.add(
            [
                (
                    *(
                        data.outcome.id,
                        row.student,
                        row.lesson,
                        row.form,
                        f"{row.lesson} {row.form}",
                    ),
                    *(row.condition, row.class_id, row.block, row.problem, row.version, row.value),
                    *covariates,
                )
                for row, *covariates in zip(data.rows, *columns, strict=True)
            ]
        )


def _models(results: Results) -> Iterator[dict[str, object]]:
    modelled = {data.outcome.id: data for data in results.modelled}
    for model in results.models:
        data = modelled[model.outcome]
        named = {f"cov_{each.name}": each.is_quantity for each in data.covariates}
        yield {
            "outcome": model.outcome,
            "first": model.conditions[0],
            "second": model.conditions[1],
            "planned": model.conditions in data.planned,
            "by_version": model.design_versions is not None,
            "versions": model.design_versions or (),
            "effects": tuple(_COLUMN_OF[name] for name in model.fixed_effects),
            "quantities": tuple(name for name in named if named[name]),
            "categories": tuple(name for name in named if not named[name]),
            "cluster": _COLUMN_OF[model.clustered_by] if model.clustered_by else "",
            "tested": model.p is not None,
        }


def _settings(results: Results) -> dict[str, object]:
    read = ("sessions", "turns", "responses", "tests", "outcomes")
    return {
        "FILES": {table: results.sources.get(table, f"{table}.csv") for table in read},
        "CONDITIONS": results.conditions,
        "RENAMED": _renamed(results),
        "LATEST": results.setting.versions[-1].version if results.setting else 0,
        "REAL_ONLY": bool(results.flow.rehearsed),
        "RECOUNT": bool(results.edits.tests_recounted),
        "EXCLUDE": results.exclusions,
        "PILOT": results.pilot,
        "MODEL_SCORES": any(outcome.model_labelled for outcome in results.outcomes),
        "OUTCOMES": _outcomes(results),
    }


def _settings_by_lesson(results: Results, by_lesson: ByLesson) -> dict[str, object]:
    sources = results.sources
    return {
        "FILES": {table: sources[table] for table in ("sessions", "outcomes") if table in sources},
        "MODEL_SCORES": any(outcome.model_labelled for outcome in results.outcomes),
        "FORMS": [
            {"lesson": lesson, "outcome": outcome, "version": version, "id": form}
            for (lesson, outcome, version), form in by_lesson.forms.items()
        ],
    }


def _renamed(results: Results) -> list[dict[str, object]]:
    versions = results.setting.versions if results.setting else ()
    return [
        {"column": column, "version": version.version, "name": name.lower(), "label": pooled}
        for version in versions
        for column, names in (("condition", version.conditions), ("problem", version.problems))
        for name, pooled in names.items()
    ]


def _outcomes(results: Results) -> list[dict[str, object]]:
    return [
        {
            "id": outcome.id,
            "label": label(outcome),
            "problems": tuple({it.problem: 0 for it in results.groups if it.outcome == outcome.id}),
            "measures": outcome.measures,
            "item": outcome.item,
            "versions": outcome.design_versions,
            "posttest_versions": outcome.posttest_versions,
            "questions": outcome.questions,
            "in_outcomes": outcome.in_outcomes,
            "conditions": tuple(
                {
                    name: 0
                    for it in results.comparisons
                    if it.outcome == outcome.id
                    for name in it.conditions
                }
            ),
        }
        for outcome in results.outcomes
    ]


def _in_python(value: object) -> str:
    if isinstance(value, list):
        return "[\n" + "".join(f"    {it!a},\n" for it in value) + "]"
    return ascii(value)


def _in_r(value: object) -> str:
    match value:
        case str():
            escaped = re.sub(r"[^ !#-\[\]-~]", lambda it: f"\\U{{{ord(it[0]):x}}}", value)
            return f'"{escaped}"'
        case dict():
            return f"list({', '.join(f'{name} = {_in_r(it)}' for name, it in value.items())})"
        case tuple():
            return f"list({', '.join(map(_in_r, value))})"
        case list():
            return "list(\n" + ",\n".join(f"  {_in_r(it)}" for it in value) + "\n)"
    return str(value).upper()  # A number, or TRUE or FALSE.
