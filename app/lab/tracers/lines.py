"""Labelled lines, and what each tracer made of them."""

from collections.abc import Iterable, Iterator

from app.frozen import Frozen
from app.lab.runs.transcript import Said
from app.tutor.strategies.words import spoken
from app.tutor.vocabulary import paper_vocabulary


class Line(Frozen):
    where: str
    tutor: str
    student: str
    features: str


class Dialogue(Frozen):
    """A session's labelled messages in order, or one message that names no session."""

    problem: str
    lines: tuple[Line, ...]


class Traced(Frozen):
    features: str | None  # None if tracing failed, which is not "no features".
    justification: str
    failure: str | None
    ms: float
    tokens: tuple[int, int]


class Tracings(Frozen):
    by_tracer: dict[str, tuple[Traced, ...]]  # One for each line.


def wrong_lines(dialogue: Dialogue, found: Iterable[Traced]) -> Iterator[tuple[Line, str]]:
    for line, traced in zip(dialogue.lines, found, strict=True):
        if traced.features is not None and traced.features != line.features:
            yield line, traced.features


def shown_with(line: Line, found: dict[str, Traced]) -> Said:
    known = paper_vocabulary().features

    def named(letters: Iterable[str]) -> list[str]:
        return [f"{spoken(known[it].name)} ({it})" for it in sorted(letters)]

    warnings = []
    for name, it in found.items():
        if it.features is None:
            warnings.append(f"{name} failed ({spoken(str(it.failure))}).")
        elif it.features != line.features:
            missed, added = {*line.features} - {*it.features}, {*it.features} - {*line.features}
            errors = [("missed", missed), ("added", added)]
            told = "; ".join(f"{how} {', '.join(named(each))}" for how, each in errors if each)
            warnings.append(f"{name} {told}.")
    facts = [
        (name, f"{it.features or 'No features'}. {it.justification}") for name, it in found.items()
    ]
    labelled = [f"labelled: {', '.join(named(line.features)) or 'no features'}"]
    return Said("student", line.student, warnings=warnings, noticed=labelled, facts=facts)
