"""What each rater, and a model, marked in the transcripts."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from app.analysis.reading.folder import Folder
from app.analysis.reading.sessions import MAX_COUNT
from app.content.problem import MarkKind
from app.db.tables import Purpose
from app.files import cells
from app.scoring.reliability import RaterSheet
from app.scoring.rubric import HAS_A_SKETCH, MAX_SCORE, Verdict

_RATINGS = (
    *("rating_id", "session_id", "rater", "purpose", "used", "finished_at"),
    *("pf_score", "n_rsms", "guess", "could_see_conditions"),
)
_MARKS = ("rating_id", "kind", "number", "value", "turn", "void")

Given = tuple[float | None, int | None]  # A score, and a count of RSMs.


@dataclass
class _Marks:
    steps: dict[int, str] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)
    revealed: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Ratings:
    sheets: list[RaterSheet] = field(default_factory=list)
    # The turns whose reply revealed a step, for each session with a rating that is used.
    revealed: dict[str, set[int]] = field(default_factory=dict)
    model_revealed: dict[str, set[int]] = field(default_factory=dict)
    # What those ratings gave, by session.
    used: dict[str, Given] = field(default_factory=dict)
    model_used: dict[str, Given] = field(default_factory=dict)
    drew: set[str] = field(default_factory=set)  # Sessions that a model left for their sketches.


def read_ratings(folder: Folder, sessions: Collection[str], conditions: Collection[str]) -> Ratings:
    ratings, table = Ratings(), folder.table("ratings", _RATINGS, ["failure"])
    if table is None or not table.numbers:
        return ratings
    ids, owners = table.filled("rating_id", cells.key), table.filled("session_id", cells.key)
    table.refuse_repeats(ids, "this rating of session")
    folder.warn_of_strangers(table, sum(it not in sessions for it in owners))
    failures = zip(owners, table.read("failure", cells.word), strict=True)
    ratings.drew.update(session for session, why in failures if why == HAS_A_SKETCH)
    marks = _read_marks(folder)
    spellings = {cells.key(it): it for it in conditions}
    raters = table.read("rater", cells.key)
    purposes = table.filled("purpose", cells.one_of([*Purpose]))
    used, could_see = (table.read(it, cells.flag) for it in ("used", "could_see_conditions"))
    scores = table.read("pf_score", cells.between(0, MAX_SCORE))
    counts = table.read("n_rsms", cells.whole(0, MAX_COUNT))
    guesses = table.read("guess", lambda it: spellings.get(cells.key(it), cells.word(it)))
    for place, unfinished in enumerate(table.read("finished_at", cells.is_missing)):
        if unfinished:
            continue
        own, by_model = (marks or {}).get(ids[place]) or _Marks(), purposes[place] == Purpose.MODEL
        if used[place] and marks is not None:
            (ratings.model_revealed if by_model else ratings.revealed)[owners[place]] = own.revealed
        if used[place]:
            given = ratings.model_used if by_model else ratings.used
            given[owners[place]] = scores[place], counts[place]
        if by_model:
            continue
        if (score := scores[place]) is None:
            raise table.mistake(place, "the rating is finished, but has no pf_score")
        ratings.sheets.append(
            RaterSheet(
                session_id=owners[place],
                rater=raters[place],
                settles=purposes[place] == Purpose.SETTLING,
                could_see_conditions=could_see[place],
                pf_score=score,
                n_rsms=counts[place],
                guess=guesses[place] or None,
                steps=own.steps,
                labels=own.labels,
            )
        )
    return ratings


def _read_marks(folder: Folder) -> dict[str, _Marks] | None:
    """By rating."""
    table = folder.table("marks", _MARKS)
    if table is None:
        folder.warnings.append("There is no marks.csv, so the raters' steps are not reported.")
        return None
    rows: Iterator[tuple[str, str, int, str, int | None, bool]] = zip(
        table.filled("rating_id", cells.key),
        table.filled("kind", cells.word),
        table.filled("number", cells.whole()),
        table.read("value", cells.word),
        table.read("turn", cells.whole()),
        table.read("void", cells.flag),
        strict=True,
    )
    marks: dict[str, _Marks] = defaultdict(_Marks)
    for place, (rating, kind, number, value, turn, void) in enumerate(rows):
        if void:
            continue
        if kind == MarkKind.FEATURES:
            marks[rating].labels[number] = value
        elif kind == MarkKind.STEP:
            if value not in [*Verdict]:
                raise table.wrong_cell(place, "value", "is not found, revealed or not_reached")
            marks[rating].steps[number] = value
            if value == Verdict.REVEALED and turn:
                marks[rating].revealed.add(turn)
    return marks
