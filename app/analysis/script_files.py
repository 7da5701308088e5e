"""The Python and R scripts, with a study's choices written into their settings as plain data."""

import re
from pathlib import Path

from app.analysis.results import ByLesson, Results, label
from app.export.table_files import CsvFile

_SCRIPTS = Path(__file__).with_name("scripts")
_SETTINGS = re.compile(r"(?<=^# Settings\n).*?(?=^# End of settings$)", re.DOTALL | re.MULTILINE)


def write_scripts(results: Results, out: Path) -> None:
    script, settings = "analysis", _settings(results)
    if by_lesson := results.by_lesson:
        script, settings = "described", _settings_by_lesson(results, by_lesson)
        analysed = CsvFile(out / "analysed.csv", ("participant_id", "lesson", "condition"))
        analysed.add([(*whose, condition) for whose, condition in by_lesson.analysed.items()])
    for suffix, assign, spelt in ((".py", "=", _in_python), (".R", "<-", _in_r)):
        block = "".join(f"{name} {assign} {spelt(value)}\n" for name, value in settings.items())
        before, after = _SETTINGS.split(
            (_SCRIPTS / f"{script}{suffix}").read_text(encoding="ascii")
        )
        (out / f"analysis{suffix}").write_text(before + block + after, encoding="ascii")


def _settings(results: Results) -> dict[str, object]:
    read = ("sessions", "turns", "responses", "tests")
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
            "adjusted": outcome.adjusted,
        }
        for outcome in results.outcomes
        if outcome.kind not in ("problems", "time")  # The scripts do not read outcomes.csv.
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
