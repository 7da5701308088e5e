"""Write a run's report from its folder. report.html loads nothing, so it can be sent on.

With `--json`, a run prints its `experiment`, `state`, `total`, `done`, `seed` and `models`, its
`measures`, its `failures` with a `count` of each, and the tokens `used`. Nothing is rounded. Each
command's help names the keys that it adds.
"""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from app.errors import UserError
from app.files.pictures.picture import MEDIA_TYPES, ending_of
from app.lab.results.findings import MOST_TRANSCRIPTS, Findings, Listed, RunReport, Transcript
from app.lab.runs.cost import bill
from app.lab.runs.experiment import Experiment, findings_in
from app.lab.runs.figures import kept_figures
from app.lab.runs.folder import RunFolder
from app.lab.runs.lines import replace
from app.lab.runs.records import Failure, Record, Status, Used
from app.render.report import Report, Section, Table
from app.render.templates import figure_html, new_templates
from app.render.wording import counted, listed
from app.resources import STATIC
from app.text.figures import Mention


def write_report(experiment: Experiment, folder: RunFolder, status: Status) -> RunReport:
    try:
        return _written(experiment, folder, status)
    except LookupError as error:
        # Each file has its shape, but one may name a role, feature or step that the other lacks.
        raise UserError(
            f"The settings and the items in {folder.path} do not agree ({error!r:.200}). "
            "If nobody changed them, this is a fault in StratL."
        ) from error


def _written(experiment: Experiment, folder: RunFolder, status: Status) -> RunReport:
    failures, used, failed = Counter[Failure](), list[Used](), list[bool]()
    readable: dict[str, Listed] = {}

    def records() -> Iterator[Record]:
        for offset, record in folder.finished(experiment):
            failures.update(record.failures)
            used.extend(record.used)
            failed.append(bool(record.failures))
            if experiment.has_transcript(record):
                words = tuple(dict.fromkeys(f"{it.step}: {it.why}" for it in record.failures))
                own = record.model_dump(include={"id", "labels", "shown"})
                readable[record.id] = Listed(**own, failures=words, offset=offset)
            yield record

    findings = findings_in(experiment, records(), status.prices)
    # The folder may be ahead of its status, after a kill or while it runs.
    status = status.model_copy(update={"done": len(failed), "with_failures": sum(failed)})
    spent = bill(experiment, used, status.prices)
    about = Section(
        id="run",
        title="This run",
        paragraphs=(_described(experiment, status),),
        tables=(*_failed(failures), *[spent.table("What was used.")] * bool(used)),
    )
    made = RunReport(
        report=Report(
            title=experiment.title,
            warnings=(*_warnings(status, failures), *findings.warnings),
            sections=(*findings.sections, about),
        ),
        figures=_figures(findings),
        measures=tuple(findings.measures),
        listed=tuple(sorted(readable.values(), key=_in_design_order)),
        data={
            **status.model_dump(mode="json", include={"experiment", "state", "total", "done"}),
            "seed": experiment.seed,
            "models": {role: it.model_dump() for role, it in experiment.models.items()},
            **findings.data,
            "measures": [it.model_dump() for it in findings.measures],
            "failures": [it.model_dump() | {"count": n} for it, n in failures.items()],
            "used": [it.model_dump() for it in spent.parts],
        },
    )

    def transcripts() -> Iterator[tuple[Listed, Transcript | None]]:
        for it in made.listed[: experiment.most_transcripts]:
            yield it, experiment.transcript(folder.items.at(it.offset))

    replace(folder.report, [made.model_dump_json().encode()])
    page = whole_page(made, transcripts(), experiment.most_transcripts, folder)
    replace(folder.page, (it.encode() for it in page))
    return made


def _in_design_order(item: Listed) -> list[str]:
    return [it.zfill(9) if it.isdigit() else it for it in item.labels.values()]


def _described(experiment: Experiment, status: Status) -> str:
    roles = defaultdict(list)
    for role, model in experiment.models.items():
        roles[str(model)].append(role)
    models = [f" Model for {listed(each)}: {model}." for model, each in roles.items()]
    done = (
        f"{status.done:,} of {counted(status.total, status.item_is)}, with seed {experiment.seed}"
    )
    return f"{done}.{''.join(models)}"


def _warnings(status: Status, failures: Counter[Failure]) -> Iterator[str]:
    if status.done < status.total:
        yield f"Only {status.done:,} of {counted(status.total, status.item_is)} are done."
    if failures:
        yield (
            f"{counted(failures.total(), 'call or judgment', 'calls or judgments')} failed, in "
            f"{counted(status.with_failures, status.item_is)}. None is counted as a zero."
        )


def _failed(failures: Counter[Failure]) -> Iterator[Table]:
    if failures:
        yield Table(
            name="failures",
            caption="Calls and judgments that failed.",
            header=("Role", "Step", "Why", "Times"),
            rows=tuple((it.role, it.step, it.why, f"{n:,}") for it, n in failures.most_common()),
            labels=3,
        )


def _figures(findings: Findings) -> dict[str, str]:
    if not findings.drawings:
        return {}
    from app.render.figures.printing import embedded

    return embedded(findings.drawings)


_SCRIPTS = (
    "vendor/katex/katex.min.js",
    "shared/formulas.js",
    "shared/scrollers.js",
    "staff/lab-report.js",
    "shared/figures.js",
)
_STYLES = (
    "shared/site.css",
    "shared/figures.css",
    "shared/chat.css",
    *(f"staff/{name}.css" for name in ("staff", "workbench", "studies", "scoring", "lab")),
)


def whole_page(
    made: RunReport,
    transcripts: Iterable[tuple[Listed, Transcript | None]],
    most: int = MOST_TRANSCRIPTS,
    folder: RunFolder | None = None,
) -> Iterator[str]:
    named: set[str] = set()

    def draw(mention: Mention) -> str:
        """The page holds each picture once, at its end, however many transcripts show it."""
        named.add(str(mention.figure))
        return figure_html(mention, "data:,")

    def pictures() -> Iterator[tuple[str, str]]:
        for picture in kept_figures(folder, sorted(named)) if folder else ():
            content = base64.b64encode(picture.content).decode()
            yield picture.id, f"data:{MEDIA_TYPES[ending_of(picture.id)]};base64,{content}"

    licence = _static("vendor/katex/LICENSE")
    script = f"/* KaTeX\n{licence}*/\n{_static(*_SCRIPTS)}"
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        new_templates(draw)
        .get_template("lab/report.html")
        .generate(
            made=made,
            transcripts=transcripts,
            most=most,
            pictures=pictures(),
            style=Markup(_static(*_STYLES)),
            script=Markup(script),
            policy=f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
            f"script-src 'sha256-{digest}'",
        )
    )


def _static(*names: str) -> str:
    return "\n".join((STATIC / name).read_text("utf-8") for name in names)
