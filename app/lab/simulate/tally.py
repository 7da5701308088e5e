"""What each conversation adds to a report, and the measures that they give."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from app.lab.runs.findings import Measure
from app.lab.runs.intervals import mean_of, share_of
from app.lab.runs.records import Record
from app.lab.simulate.chat import Chat
from app.lab.simulate.paper import RSMS, SCORE
from app.scoring.rubric import MAX_SCORE

TURNS, GIVEAWAYS = "Turns", "Replies that give something away"
ANSWER_GIVEN, FAREWELLS = "Share with the answer given away", "Share with a farewell"


@dataclass(frozen=True)
class Tally:
    labels: dict[str, str]
    whole: bool  # It did not break off.
    score: float | None
    rsms: int | None
    marks: int  # Those that need a quote.
    void_marks: int
    intents: Sequence[Sequence[str]]  # Of each turn.
    giveaways: int
    answer_given: bool
    held_back: int
    ended_early: bool


def tally(record: Record) -> Tally:
    chat = record.result_as(Chat)
    judged, turns = chat.judgment, [it.record for it in chat.turns]
    return Tally(
        labels=record.labels,
        whole=chat.ended_by != "failure",
        score=judged.pf_score if judged else None,
        rsms=judged.n_rsms if judged else None,
        marks=sum(it.quote is not None for it in judged.marks) if judged else 0,
        void_marks=sum(it.void for it in judged.marks) if judged else 0,
        intents=[it.selection.intents if it.selection else () for it in turns],
        giveaways=sum(bool(it.giveaways) for it in turns),
        answer_given=any(it.gave_away == "answer" for it in turns),
        held_back=sum(len(it.held_back) for it in turns),
        ended_early=chat.ended_by in ("farewell", "student"),
    )


def among(tallies: Iterable[Tally], group: dict[str, str]) -> list[Tally]:
    return [it for it in tallies if group.items() <= it.labels.items()]


_VALUES: dict[str, Callable[[Tally], float | None]] = {
    SCORE: lambda it: it.score,
    RSMS: lambda it: it.rsms,
    TURNS: lambda it: len(it.intents),
    GIVEAWAYS: lambda it: it.giveaways,
    ANSWER_GIVEN: lambda it: it.answer_given,
    FAREWELLS: lambda it: it.ended_early,
}


def values_of(name: str, tallies: Iterable[Tally]) -> list[float | None]:
    """None for a conversation that broke off, or whose judge failed."""
    return [_VALUES[name](it) if it.whole else None for it in tallies]


def measure(name: str, group: dict[str, str], tallies: Iterable[Tally], turns: int) -> Measure:
    """The unit is a conversation, since the replies within one are not independent."""
    values = values_of(name, among(tallies, group))
    if name in (ANSWER_GIVEN, FAREWELLS):
        return share_of(name, group, [None if it is None else bool(it) for it in values])
    return mean_of(name, group, values, {SCORE: MAX_SCORE, RSMS: None}.get(name, turns))
