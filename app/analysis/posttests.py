"""The post-test and the gain. Each form of a test is an outcome of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.analysis.observations import Outcome
from app.analysis.reading.export import Export
from app.analysis.reading.sessions import SessionRow
from app.analysis.results import MeasuredOutcome, Undecided
from app.study.amendments.pooling import Versions, forms_of_test, in_versions
from app.study.questions import SITTINGS, Sitting, add_up_alike, gain_questions, total_points

_POSTTEST, _GAIN = "Post-test score", "Gain from pre-test to post-test"


def measures_of_tests(export: Export, sessions: Sequence[SessionRow]) -> Iterator[MeasuredOutcome]:
    if not (posttests := forms_of_test(export.pools.sat, "posttest")):
        yield from _of_unknown_tests(export, sessions)
        return
    pretests = forms_of_test(export.pools.designs, "pretest")
    due = {form: _due(export, form) for form in posttests}
    for form in posttests:
        own = [session for session in sessions if session.posttest_version in due[form]]
        yield _posttest(export, own, form, pretests, len(posttests) > 1)
    pairs = {
        (before, after): [
            session
            for session in sessions
            if session.design_version in before and session.posttest_version in due[after]
        ]
        for before in pretests
        for after in posttests
    }
    met = [forms for forms, own in pairs.items() if own] or [*pairs][-1:]
    for before, after in met:
        if gain := _gain(export, pairs[before, after], before, after, len(met) > 1):
            yield gain


def measures_of_pretests(
    export: Export, sessions: Sequence[SessionRow]
) -> Iterator[MeasuredOutcome]:
    """They are no outcomes of the conditions, but they have a baseline and a reliability."""
    forms = forms_of_test(export.pools.designs, "pretest")
    for form in forms if forms[1:] else [()]:
        own = [session for session in sessions if not form or session.design_version in form]
        name = f"pretest_v{form[0]}" if form else "pretest"
        outcome = _outcome("pretest", name, id=name, low=0, high=None, only_baseline=True)
        yield MeasuredOutcome(outcome, export.problems, _totals(own, "pretest"))


def why_no_gain(export: Export) -> Iterator[str]:
    """Of what only the files tell. The design's own reasons come with its amendments'."""
    before, after = _lengths(export)
    if not export.pools.designs and before != after and before and after:
        yield "The tests differ in length, and no design says what they share, so no gain is given."
    sessions = (each for each in export.tutored if each.posttest_score is not None)
    for first, second in {(each.design_version, each.posttest_version) for each in sessions}:
        if first and second:
            pretest, posttest = (
                export.pools.designs[first].pretest,
                export.pools.sat[second].posttest,
            )
            if not pretest or add_up_alike(pretest, posttest):
                continue
            if not gain_questions(pretest, posttest)[0] and first != second:
                yield (
                    f"The pre-test of version {first} and the post-test of version {second} differ "
                    "in length and share no question, so no gain is given."
                )
            elif export.tests.marks is None:
                yield "The tests differ in length, so without tests.csv no gain is given."


def undecided_in(
    export: Export, sessions: Sequence[SessionRow], hide_outcomes: bool
) -> Iterator[Undecided]:
    conditions, marks = {each.id: each.condition for each in sessions}, export.tests.marks or {}
    for sitting in SITTINGS:
        waiting = Counter(
            conditions[session]
            for session, test, _ in export.tests.undecided
            if test == sitting and session in conditions
        )
        if waiting:
            shown = () if hide_outcomes else export.conditions
            yield Undecided(
                test=sitting,
                answers=waiting.total(),
                of_answers=sum(len(marks.get((session, sitting), ())) for session in conditions),
                by_condition={condition: waiting[condition] for condition in shown},
            )


def _due(export: Export, form: Versions) -> Versions:
    """With the versions whose students count as having missed it."""
    return (*form, *sorted(due for due, taken in export.missed.items() if taken in form))


def _posttest(
    export: Export,
    sessions: Sequence[SessionRow],
    form: Versions,
    pretests: Sequence[Versions],
    split: bool,
) -> MeasuredOutcome:
    most = total_points(export.pools.sat[form[0]].posttest)
    values = _totals(sessions, "posttest")
    versions = {session.design_version for session in sessions if session.id in values}
    # Scores on different pre-tests are no one covariate.
    alike = any(versions.issubset(pretest) for pretest in pretests)
    before = _totals(sessions, "pretest") if alike else {}
    outcome = _outcome(
        "posttest",
        f"{_POSTTEST} ({f'{in_versions(form)}, ' if split else ''}out of {most:g})",
        id=f"posttest_v{form[0]}" if split else "posttest",
        low=0,
        high=most,
        posttest_versions=_due(export, form),
        adjusted=bool(before.keys() & values.keys()),
    )
    asked = frozenset(session.id for session in sessions)
    return MeasuredOutcome(outcome, export.problems, values, asked, before)


def _gain(
    export: Export, sessions: Sequence[SessionRow], before: Versions, after: Versions, split: bool
) -> MeasuredOutcome | None:
    designs = export.pools.designs | export.pools.sat
    pretest, posttest = designs[before[0]].pretest, designs[after[0]].posttest
    counted = gain_questions(pretest, posttest)[0]
    questions: tuple[str, ...] = ()
    if add_up_alike(pretest, posttest):
        basis = f"each out of {total_points(counted):g}"
        starts, ends = _totals(sessions, "pretest"), _totals(sessions, "posttest")
    elif counted and export.tests.marks is not None:
        basis = f"on the {len(counted)} question{'s' if counted[1:] else ''} in both"
        questions = tuple(
            f"{version}/{sitting}/{question.id}"
            for place, (sitting, form) in enumerate((("pretest", before), ("posttest", after)))
            for version in form
            for question in (
                gain_questions(designs[version].pretest, posttest)
                if sitting == "pretest"
                else gain_questions(pretest, designs[version].posttest)
            )[place]
        )
        starts = _of_questions(export, sessions, "pretest", questions)
        ends = _of_questions(export, sessions, "posttest", questions)
    else:
        return None
    name, which = "gain", ""
    if split:
        first = dict.fromkeys((before[0], after[0]))
        name += "".join(f"_v{version}" for version in first)
        which = f"pre-test of {in_versions(before)}, post-test of {in_versions(after)}, "
    outcome = _outcome(
        "gain",
        f"{_GAIN} ({which}{basis})",
        id=name,
        low=-total_points(counted),
        high=total_points(counted),
        design_versions=before,
        posttest_versions=_due(export, after),
        questions=questions,
    )
    values = {session: ends[session] - starts[session] for session in starts if session in ends}
    asked = frozenset(session.id for session in sessions)
    return MeasuredOutcome(outcome, export.problems, values, asked, starts)


def _of_unknown_tests(export: Export, sessions: Sequence[SessionRow]) -> Iterator[MeasuredOutcome]:
    starts, ends = _totals(sessions, "pretest"), _totals(sessions, "posttest")
    gains = {session: ends[session] - starts[session] for session in starts if session in ends}
    if ends:
        outcome = _outcome("posttest", _POSTTEST, low=0, high=None, adjusted=bool(gains))
        yield MeasuredOutcome(outcome, export.problems, ends, pretests=starts)
    before, after = _lengths(export)
    if gains and (before == after or not (before and after)):
        outcome = _outcome("gain", _GAIN, low=None, high=None)
        yield MeasuredOutcome(outcome, export.problems, gains, pretests=starts)


def _lengths(export: Export) -> tuple[set[int], set[int]]:
    marks = (export.tests.marks or {}).items()
    before, after = (
        {len(own) for (_, test), own in marks if test == sitting}
        for sitting in ("pretest", "posttest")
    )
    return before, after


def _totals(sessions: Sequence[SessionRow], sitting: Sitting) -> dict[str, float]:
    scores = ((session.id, getattr(session, f"{sitting}_score")) for session in sessions)
    return {session: score for session, score in scores if score is not None}


def _of_questions(
    export: Export, sessions: Sequence[SessionRow], sitting: Sitting, questions: Sequence[str]
) -> dict[str, float]:
    marks, counted, scores = export.tests.marks or {}, {*questions}, {}
    for session in sessions:
        version = session.design_version if sitting == "pretest" else session.posttest_version
        if own := marks.get((session.id, sitting)):
            right = (own[item] for item in own if f"{version}/{sitting}/{item}" in counted)
            scores[session.id] = float(sum(right))
    return scores


def _outcome(measures: str, label: str, **facts: object) -> Outcome:
    usual = {"id": measures, "kind": "test", "exploratory": True, "model_labelled": False}
    return Outcome.model_validate(usual | {"measures": measures, "label": label} | facts)
