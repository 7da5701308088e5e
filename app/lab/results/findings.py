"""What an experiment found, each item as a reader sees it, and a run's whole report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from app.files.fields import Format
from app.frozen import Frozen
from app.llm.chat import Call
from app.render.report import Report, Section
from app.render.wording import ABSENT, number

if TYPE_CHECKING:
    from app.render.figures.drawing import Drawing


class Measure(Frozen):
    """A figure that can stand beside another run's."""

    name: str
    """What is measured."""
    group: dict[str, str]
    """Whom it is of, such as a condition and a problem."""
    n: int
    """The items that gave a value. A conversation is one item, however many replies it has."""
    mean: float | None
    """Null if nothing was measured, which is not 0."""
    ci95: tuple[float, float] | None
    """The 95% interval: Student's t, kept inside the possible range, or Wilson's for a share.
    Values that are all alike get an exact one, binomial for a score and Poisson for a count.
    """
    method: str
    """That of the interval; or, with no mean, why there is none."""
    failed: int = 0
    """Items that gave no value, and are not in `n`."""

    def __str__(self) -> str:
        if self.mean is None:
            return "failed" if self.failed else self.method or ABSENT
        span = f" [{number(self.ci95[0])}, {number(self.ci95[1])}]" if self.ci95 else ""
        return number(self.mean) + span + "\N{DAGGER}" * (self.method == ALL_ALIKE)


ALL_ALIKE = "exact, all alike"


@dataclass(frozen=True)
class Findings:
    sections: Sequence[Section]  # The terminal gets the tables of those that have no figures.
    measures: Sequence[Measure] = ()
    drawings: "dict[str, Drawing]" = field(default_factory=dict)  # By their figures' names.
    warnings: Sequence[str] = ()
    data: dict[str, Any] = field(default_factory=dict)  # What `--json` adds.


class Listed(Frozen):
    """An item that has a transcript."""

    id: str
    labels: dict[str, str]
    shown: dict[str, str]
    failures: tuple[str, ...]
    offset: int  # Of its line in items.jsonl.


class RunReport(Frozen):
    """report.json. It is made from the folder's other files, so it can be made again."""

    format: Format = 1
    report: Report
    figures: dict[str, str]  # Each one's SVG in base 64, by its name.
    measures: tuple[Measure, ...]
    listed: tuple[Listed, ...]
    data: dict[str, Any]


MOST_TRANSCRIPTS = 500

Facts = Sequence[tuple[str, str]]  # Each is a heading, and plain text.


@dataclass(frozen=True)
class Said:
    side: Literal["tutor", "student"]
    text: str
    caption: str = ""  # Above it, such as the turn's number.
    warnings: Sequence[str] = ()
    # Its trace. What was noticed leads to what was chosen, and the facts unfold under them.
    noticed: Sequence[str] = ()
    chosen: Sequence[str] = ()
    facts: Facts = ()
    calls: Mapping[str, Call] = field(default_factory=dict)
    speaker: str = ""  # An agent's name. It writes Markdown, on either side.


@dataclass(frozen=True)
class Transcript:
    heading: str
    problem: str  # In Markdown.
    messages: Sequence[Said]
    closing: Facts = ()  # Such as how it ended, and the judge's marks.
    calls: Mapping[str, Call] = field(default_factory=dict)  # Those that belong to no message.
    is_authored: bool = False  # The problem is a researcher's own, so may have figures and links.
