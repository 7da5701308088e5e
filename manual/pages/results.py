from collections.abc import Iterator

from app.analysis.results import Results
from app.lab.results.findings import Measure
from app.lab.runs.records import Record
from manual.markdown import link
from manual.nested import json_blocks
from manual.source import glossary, prose

_ANALYSIS = {
    "## What it reads": ["app.analysis.reading.export"],
    "## Data from another tool": ["app.analysis.reading.outcomes"],
    "## Scoring by hand": ["app.analysis.reading.copies"],
    "## Amendments": ["app.study.amendments.pooling"],
    "## What it writes": ["app.paper.files", "app.analysis.script_files"],
}


def blocks() -> Iterator[str]:
    yield (
        f"{link('stratl analyze', 'commands.md')} turns [an export](export.md) into a report. "
        f"The lab's commands each write {link('A lab run')}. `pf_score` is the rubric's score, and "
        "`n_rsms` counts representations and solution methods: a student's distinct approaches."
    )
    for heading, modules in _ANALYSIS.items():
        yield heading
        yield from map(prose, modules)
    yield "## The JSON"
    opening, common = glossary("app.analysis.results")
    yield opening
    yield from json_blocks(Results, common=common)
    yield "## A lab run"
    yield prose("app.lab.runs.folder")
    yield prose("app.lab.runs.report")
    yield from json_blocks(Measure, "measures")
    yield from json_blocks(Record, "item")
    yield "## Marking in duet"
    yield prose("app.lab.duet.marking.marker")
    yield "## A rehearsal"
    yield prose("app.lab.rehearse.checks")
