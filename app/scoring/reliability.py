"""How far the scores can be trusted: who gave them, their agreement, and whether blinding held."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from app.frozen import Frozen, off_unless_given
from app.stats.intervals import Interval
from app.stats.ratios import clustered_share

SMALL = 30  # Fewer transcripts than this are called a small sample.

Rated = Literal["pf_score", "n_rsms", "steps", "features", "points"]
_Units = Counter[tuple[Any, ...]]
_Given = TypeVar("_Given")


@dataclass(frozen=True)
class RaterSheet:
    """One person's finished marks on one transcript."""

    session_id: str
    rater: str
    settles: bool
    could_see_conditions: bool
    pf_score: float
    n_rsms: int | None
    guess: str | None  # None if they could not tell.
    steps: Mapping[int, str] = field(default_factory=dict)  # found, revealed or not_reached
    labels: Mapping[int, str] = field(default_factory=dict)  # Features' letters, by turn.


@dataclass(frozen=True)
class Scores:
    """A session's row in the export."""

    condition: str
    scoring: str | None  # single, agreed, settled or disputed
    pf_score: float | None
    n_rsms: int | None
    model_pf_score: float | None
    model_n_rsms: int | None
    has_chat: bool = True  # A rater sees that much.
    has_hints: bool = False  # And those that were taken.


class Agreement(Frozen):
    measure: Rated
    """What was rated."""
    transcripts: int
    """How many were scored twice."""
    same: float | None
    """The share of marks that were the same."""
    kappa: float | None
    """Cohen's kappa of the first two raters: with quadratic weights for scores, counts and points,
    and unweighted for steps and features.
    """
    kappa_ci95: Interval | None
    """Its interval, from seeded resamples, with the percentiles widened as far as a t interval
    reaches. It needs {app.stats.agreement.FEWEST_FOR_INTERVAL} transcripts.
    """
    alpha: float | None
    """Krippendorff's alpha of all raters: interval for scores, counts and points, and nominal for
    steps and features.
    """
    alpha_ci95: Interval | None
    """Its interval, made in the same way."""
    note: str = ""


class Guesses(Frozen):
    made: int
    """Guesses that named a condition."""
    right: int
    """Those that were right."""
    could_not_tell: int
    """Times that a rater could not tell."""
    share: float | None
    """The share that were right."""
    ci95: Interval | None
    """Its Wilson interval, which allows for two guesses on one transcript (Korn and Graubard)."""
    chance: float | None
    """The share that blind guessing would get."""


class Reliability(Frozen):
    raters: int
    """How many people scored."""
    raters_who_could_see_conditions: int
    """Those who are the study's own researchers."""
    scoring: dict[str, int]
    """Sessions, by how they were scored."""
    between_raters: tuple[Agreement, ...]
    """Agreement before any settling, for each measure."""
    model_with_raters: tuple[Agreement, ...]
    """A model's agreement with the final scores."""
    guesses: Guesses
    """Raters' guesses of the condition."""
    unscored: int = 0
    """Sessions with no score and no finished rating."""
    scored_elsewhere: int = 0
    """Sessions with a score and no rating, as when it was typed in a spreadsheet."""
    chats_show: bool = off_unless_given(False)
    """Some conditions have a chat and some have none, which a transcript shows."""
    hints_show: bool = off_unless_given(False)
    """A condition has fixed hints. A transcript shows those that were taken."""


def reliability_of(sheets: Sequence[RaterSheet], sessions: Mapping[str, Scores]) -> Reliability:
    """`sheets` come in the order in which they were begun. Those of other sessions are ignored."""
    sheets = [sheet for sheet in sheets if sheet.session_id in sessions]
    independent = [sheet for sheet in sheets if not sheet.settles]
    rows, read = sessions.values(), {sheet.session_id for sheet in sheets}
    unread = [row for session, row in sessions.items() if session not in read]
    return Reliability(
        raters=len({sheet.rater for sheet in sheets}),
        raters_who_could_see_conditions=len({it.rater for it in sheets if it.could_see_conditions}),
        scoring=dict(sorted(Counter(row.scoring for row in rows if row.scoring).items())),
        between_raters=tuple(_between_raters(independent)),
        model_with_raters=tuple(_model_with_raters(list(rows))),
        guesses=_guesses(independent, sessions),
        unscored=sum(row.pf_score is None for row in unread),
        scored_elsewhere=sum(row.pf_score is not None for row in unread),
        chats_show=len({row.has_chat for row in rows}) > 1,
        hints_show=any(row.has_hints for row in rows),
    )


def without_intervals(reliability: Reliability) -> Reliability:
    """They take transcripts as independent, which those of one student or one class are not."""

    def bare(agreement: Agreement) -> Agreement:
        note = agreement.note if agreement.kappa is None else ""
        note = note or ("A small sample." if agreement.transcripts < SMALL else "")
        return agreement.model_copy(update={"kappa_ci95": None, "alpha_ci95": None, "note": note})

    return reliability.model_copy(
        update={
            "between_raters": tuple(map(bare, reliability.between_raters)),
            "model_with_raters": tuple(map(bare, reliability.model_with_raters)),
            "guesses": reliability.guesses.model_copy(update={"ci95": None}),
        }
    )


def points_agreement(answers: Sequence[tuple[str, Mapping[str, float]]]) -> Agreement:
    """On one open question. Each answer comes as its student, and each rater's points in order.

    A student may answer it in several tests, so students are counted and resampled.
    """
    twice = [(student, [*given.items()]) for student, given in answers if len(given) > 1]
    ordered = _in_sides([given for _, given in twice], lambda given: given[0])
    students: dict[str, _Units] = defaultdict(Counter)
    for (student, _), sides in zip(twice, ordered, strict=True):
        students[student] += _units([[points for _, points in sides]])
    return _agreement("points", [*students.values()], "student")


def _in_sides(groups: list[list[_Given]], rater: Callable[[_Given], str]) -> list[list[_Given]]:
    """Kappa's sides are two people where they can be. From a pool, they are first and second."""
    if len({rater(given) for group in groups for given in group[:2]}) != 2:
        return groups
    return [[*sorted(group[:2], key=rater), *group[2:]] for group in groups]


def _between_raters(sheets: Sequence[RaterSheet]) -> Iterable[Agreement]:
    by_session: dict[str, list[RaterSheet]] = defaultdict(list)
    for sheet in sheets:
        by_session[sheet.session_id].append(sheet)
    twice = [group for group in by_session.values() if len(group) > 1]
    twice = _in_sides(twice, lambda sheet: sheet.rater)

    yield _agreement("pf_score", [_units([[it.pf_score for it in group]]) for group in twice])
    if any(counts := [_units([[it.n_rsms for it in group]]) for group in twice]):
        yield _agreement("n_rsms", counts)
    if any(steps := [_by_key(group, lambda it: it.steps) for group in twice]):
        yield _agreement("steps", steps)
    if any(turns := [_by_key(group, lambda it: it.labels) for group in twice]):
        yield _agreement("features", _by_letter(turns))


def _model_with_raters(rows: Sequence[Scores]) -> Iterable[Agreement]:
    if scores := [(it.model_pf_score, it.pf_score) for it in rows if it.model_pf_score is not None]:
        yield _agreement("pf_score", [_units([pair]) for pair in scores])
    if counts := [(it.model_n_rsms, it.n_rsms) for it in rows if it.model_n_rsms is not None]:
        yield _agreement("n_rsms", [_units([pair]) for pair in counts])


def _units(things: Iterable[Sequence[Any]]) -> _Units:
    given = (tuple([value for value in thing if value is not None]) for thing in things)
    return Counter(unit for unit in given if len(unit) > 1)


def _by_key(
    group: Sequence[RaterSheet], marks: Callable[[RaterSheet], Mapping[int, str]]
) -> _Units:
    each = [marks(sheet) for sheet in group]
    return _units([it.get(key) for it in each] for key in set().union(*each))


def _by_letter(transcripts: Sequence[_Units]) -> list[_Units]:
    """Whether each letter is on each turn. One that nobody used would only flatter them."""
    turns = set().union(*transcripts)
    letters = sorted({letter for turn in turns for label in turn for letter in label})
    marks = {label: [it in label for it in letters] or [False] for label in set().union(*turns)}
    split = {turn: list(zip(*map(marks.__getitem__, turn), strict=True)) for turn in turns}
    return [Counter([unit for turn in it.elements() for unit in split[turn]]) for it in transcripts]


def _agreement(
    measure: Rated, transcripts: Sequence[_Units], unit: str = "transcript"
) -> Agreement:
    from app.stats.agreement import FEWEST_FOR_INTERVAL, kappa_and_alpha

    transcripts = [units for units in transcripts if units]
    size, nominal = len(transcripts), measure in ("steps", "features")
    kappa, alpha = kappa_and_alpha(transcripts, nominal)
    matches: Counter[bool] = Counter()
    for units in transcripts:
        for (first, second, *_), times in units.items():
            # A spreadsheet may have saved 1.333… as 1.33.
            matches[first == second or (not nominal and abs(first - second) < 0.005)] += times

    note = ""
    if size < 2:
        note = f"{'Only one' if size else 'No'} {unit} has two scores, so there is no estimate."
    elif kappa.value is None:
        note = "Every mark is the same, so agreement cannot be told from chance."
    elif size < FEWEST_FOR_INTERVAL:
        note = f"A small sample. An interval needs {FEWEST_FOR_INTERVAL} {unit}s or more."
    else:
        if not matches[False] and kappa.ci95 is None:
            note = "No marks differ, so a bootstrap can give no interval. "
        elif kappa.ci95 is None or alpha.ci95 is None:
            note = "The marks vary too little for a bootstrap to give an interval. "
        note += "A small sample, so this is a rough estimate." * (size < SMALL)
    return Agreement(
        measure=measure,
        transcripts=size,
        same=matches[True] / matches.total() if size else None,
        kappa=kappa.value,
        kappa_ci95=kappa.ci95,
        alpha=alpha.value,
        alpha_ci95=alpha.ci95,
        note=note.strip(),
    )


def _guesses(sheets: Sequence[RaterSheet], sessions: Mapping[str, Scores]) -> Guesses:
    """A rater guesses only among the conditions with a chat, or among those with none."""
    arms = Counter(
        has_chat for has_chat, _ in {(row.has_chat, row.condition) for row in sessions.values()}
    )
    read = [(sheet.guess, sessions[sheet.session_id]) for sheet in sheets]
    pairs = [(guess, row) for guess, row in read if guess is not None]
    made, right = len(pairs), sum(guess == row.condition for guess, row in pairs)
    truths = Counter((row.has_chat, row.condition) for _, row in pairs)
    sizes = Counter(row.has_chat for _, row in pairs)
    lucky = sum(truths[row.has_chat, guess] / sizes[row.has_chat] for guess, row in pairs)
    # Two guesses on one transcript tend to agree.
    transcripts = defaultdict(list)
    for sheet in sheets:
        if sheet.guess is not None:
            truth = sessions[sheet.session_id].condition
            transcripts[sheet.session_id].append(sheet.guess == truth)
    counts = [(sum(guesses), len(guesses)) for guesses in transcripts.values()]
    unsure = (row for guess, row in read if guess is None)
    return Guesses(
        made=made,
        right=right,
        could_not_tell=sum(len(arms) == 1 or arms[row.has_chat] > 1 for row in unsure),
        share=right / made if made else None,
        ci95=clustered_share(counts, made)[1] if made else None,
        chance=lucky / made if made else None,
    )
