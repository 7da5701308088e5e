"""The report on a run of tagging."""

from collections.abc import Iterable

from app.acts.analysis import Analysis
from app.acts.counts import EVERYONE, grouped
from app.acts.report import LOCAL, sections_of
from app.acts.tags import ACTS
from app.lab.acts.experiment import Result, Tagging
from app.lab.results.findings import Findings, Measure
from app.lab.runs.records import Prices, Record


def findings_of(run: Tagging, records: Iterable[Record], prices: Prices) -> Findings:
    corpus = run.corpus
    tagged = (
        (run.dialogue(record.labels), record.result_as(Result).messages) for record in records
    )
    analysis = Analysis(grouped(corpus.groups, tagged), run.seed, corpus.descriptive)
    sections, drawings = sections_of(analysis, corpus.group_is)
    measures = [
        Measure(
            name=f"share of {ACTS[it.act]}",
            group={corpus.group_is: it.group},
            n=it.chunks,
            mean=it.share,
            ci95=it.ci95,
            method="Wilson, by conversation",
        )
        for it in analysis.shares
        if it.speaker == EVERYONE and it.act in ACTS
    ]
    warnings = [*corpus.warnings, _caution(run)]
    data = {"tagger": run.tagger, **analysis.as_json(), "warnings": warnings}
    return Findings(sections, measures, drawings, warnings, data)


def _caution(run: Tagging) -> str:
    if not run.by_model:
        return LOCAL
    if any(it.embedded for it in run.models.values()):
        return "The tags are the embedded model's, which tags far worse than the local tagger."
    name = run.by_model.model.name
    return f"The tags are model-labelled, by {name}. No interval here allows for its errors."
