"""A rehearsal's report: the go or no-go list, and the tables behind it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from app.lab.rehearse.checks import (
    WORST_FIRST,
    Check,
    Checklist,
    GoOrNoGo,
    overall,
    seconds,
    waits_in,
)
from app.lab.rehearse.experiment import Rehearsal
from app.lab.rehearse.projection import Projection, busiest_minute
from app.lab.rehearse.visit import Outlook, Visit
from app.lab.results import intervals
from app.lab.results.findings import Findings, Measure
from app.lab.runs.records import Prices, Record
from app.lab.students.student import STUDENT
from app.lab.tutors.arms import arms_as_data, what_each_got
from app.render.report import Section, Table, table
from app.render.wording import counted, listed, part, sentences
from app.scoring.rubric import MAX_SCORE
from app.stats.percentiles import median_and_p95
from app.tutor.strategies.words import spoken

SCORE = "Productive Failure score (model-labelled)"


def findings_of(run: Rehearsal, records: Iterable[Record], prices: Prices) -> Findings:
    return findings_on(run, [record.result_as(Visit) for record in records], prices)


def findings_on(run: Rehearsal, visits: Sequence[Visit], prices: Prices) -> Findings:
    # A report that is made again from the folder has only what was known when it last ran.
    outlook = run.outlook or (visits[-1].outlook if visits else None)
    if outlook is None:
        return Findings([], data={"verdict": GoOrNoGo.NOT_CHECKED, "checks": []})
    outlook = outlook.model_copy(update={"prices": {**outlook.prices, **prices}})
    checklist = Checklist(run, visits, outlook)
    checks, cost = [*checklist.checks()], checklist.projection
    arms = {
        name: [it for it in visits if it.condition == name] for name in run.design.condition_weights
    }
    scores = [*_scores(arms)] if run.judge else []
    tutors = {name: run.design.tutor(name) for name in arms}
    behind = Section(
        id="conditions",
        title="By condition",
        paragraphs=tuple(what_each_got(tutors)),
        tables=(_by_condition(run, arms, scores), *_intents(run, arms)),
    )
    return Findings(
        sections=[_verdicts(checks), _scaling(run, visits, outlook, cost), behind],
        measures=scores,
        warnings=[*_warnings(run, visits, outlook)],
        data={
            "study": run.study,
            "verdict": overall(checks),
            "checks": [it.model_dump(mode="json") for it in checks],
            "projection": cost.model_dump() if cost else None,
            "arms": arms_as_data(tutors),
            "conditions": [_in_figures(name, own) for name, own in arms.items()],
        },
    )


def _verdicts(checks: Sequence[Check]) -> Section:
    def those(verdict: GoOrNoGo, words: str) -> str:
        names = [it.name.lower() for it in checks if it.verdict is verdict]
        return f"{words}: {listed(names)}." if names else ""

    summary = sentences(
        those(GoOrNoGo.NO_GO, "To mend"), those(GoOrNoGo.NOT_CHECKED, "Not checked")
    )
    titles = {GoOrNoGo.GO: "Go", GoOrNoGo.NO_GO: "No-go", GoOrNoGo.NOT_CHECKED: "Not yet a go"}
    rows = tuple(
        (
            f"{it.verdict if it.verdict is GoOrNoGo.GO else it.verdict.upper()}",
            sentences(f"{it.name}: {it.figure}.", f"Threshold: {it.threshold}.", it.advice),
        )
        for verdict in WORST_FIRST
        for it in checks
        if it.verdict is verdict
    )
    return Section(
        id="verdict",
        title=titles[overall(checks)],
        paragraphs=(summary or "Every check passed. Read some transcripts too.",),
        tables=(
            Table(
                name="checks",
                caption="The go or no-go list.",
                header=("Verdict", "Check, and what to do"),
                rows=rows,
                labels=2,
            ),
        ),
    )


def _scaling(
    run: Rehearsal, visits: Sequence[Visit], outlook: Outlook, cost: Projection | None
) -> Section:
    whose = "who are enrolled and yet to come" if outlook.enrolled else "(set by --enrolled)"
    paragraphs = [
        f"The real study is taken to have {counted(outlook.students, 'student')} {whose}, who each "
        f"send {counted(outlook.turns, 'message')} (set by --lesson-turns) in "
        f"{counted(run.design.minutes, 'minute')}. The rehearsal's tokens do not count against "
        "its budget, though the provider bills them."
    ]
    if cost:
        paragraphs.append(
            sentences(
                f"That is {cost.tokens_a_student:,} tokens a student, without the calls that "
                "played the students. Each turn rereads the chat, so the growth over each of "
                f"{counted(cost.n, 'rehearsed chat')} is carried on to the lesson's end. The 95% "
                "interval is for the differences between those chats alone: real students may "
                "write more, or less.",
                "For a cost in money, give --price IN/OUT." * (cost.cost is None),
            )
        )
        tried = busiest_minute(visits)[1]
        paragraphs.append(
            f"By the lesson's end, a class reserves about {cost.tokens_a_minute:,} tokens a "
            "minute: its prompts, and the most that each call may write."
            + f" The rehearsal reached only {tried:,}, so compare that with the provider's limit."
            * (tried < cost.tokens_a_minute)
        )
    return Section(id="scaling", title="The real study", paragraphs=tuple(paragraphs))


def _in_figures(condition: str, visits: Sequence[Visit]) -> dict[str, object]:
    median, p95 = median_and_p95(waits_in(visits))
    return {
        "condition": condition,
        "students": dict(Counter(it.problem for it in visits)),
        "turns": sum(len(it.turns) for it in visits),
        "median_wait_ms": median,
        "p95_wait_ms": p95,
    }


def _by_condition(run: Rehearsal, arms: dict[str, list[Visit]], scores: list[Measure]) -> Table:
    waits = [median_and_p95(waits_in(own)) for own in arms.values()]
    replies = [
        [turn.attempts[-1] for it in own for turn in it.turns if turn.answered]
        for own in arms.values()
    ]
    return table(
        "conditions",
        "Students on each problem, waits for the first word, and replies.",
        {"Condition": [*arms]},
        {
            **{
                f"On {problem}": [
                    str(sum(it.problem == problem for it in own)) for own in arms.values()
                ]
                for problem in run.design.problem_weights
            },
            "Median wait": [seconds(median) for median, _ in waits],
            "p95 wait": [seconds(p95) for _, p95 in waits],
            "Replies": [f"{len(own):,}" for own in replies],
            "Give the answer": [
                part(sum(it.gave_away == "answer" for it in own), len(own)) for own in replies
            ],
            SCORE: [*map(str, scores)],
        },
        [
            "Giveaways are found by rules. Each is marked in its transcript.",
            intervals.NOTE * bool(scores),
        ],
    )


def _scores(arms: dict[str, list[Visit]]) -> Iterator[Measure]:
    for name, own in arms.items():
        values = [it.score.pf_score for it in own if it.score]
        yield intervals.mean_of(SCORE, {"condition": name}, values, MAX_SCORE)


def _intents(run: Rehearsal, arms: dict[str, list[Visit]]) -> Iterator[Table]:
    """A wrong arrow shows as an intent that is always chosen, or never."""
    rows, notes = [], []
    for name, own in arms.items():
        turns = (turn.attempts[-1] for it in own for turn in it.turns if turn.answered)
        chosen = [it.selection.intents for it in turns if it.selection]
        if not (chosen and (steering := run.design.tutor(name).steering)):
            continue
        counts = Counter(it for intents in chosen for it in intents or ["(none)"])
        rows += [(name, spoken(it), part(n, len(chosen))) for it, n in counts.most_common()]
        reachable = {it.to for it in steering.strategy.arrows}
        if never := sorted(reachable - counts.keys()):
            notes.append(f"{name} never chose {listed(map(spoken, never), 'or')}.")
    if rows:
        yield Table(
            name="intents",
            caption="The intents that were chosen.",
            header=("Condition", "Intent", "Replies"),
            rows=tuple(rows),
            labels=2,
            notes=tuple(notes),
        )


def _warnings(run: Rehearsal, visits: Sequence[Visit], outlook: Outlook) -> Iterator[str]:
    if outlook.other_model:
        yield "--tutor-model was tried. A lesson gets it only if STRATL_MODEL names it."
    if STUDENT not in run.models:
        yield (
            "The students sent stock lines, which leaves the machine to the tutor. Give "
            "--student-model to have a model play them."
        )
    if own := sum(it.seen.own_rate_limited for it in visits):
        yield (
            f"The students' own model met a rate limit {counted(own, 'time')}. That is not "
            "counted as the lesson's."
        )
    if polled := sum(it.seen.streamed is False for it in visits):
        yield (
            f"The event stream did not reach {counted(polled, 'student')}, who polled instead. "
            "That works, but adds to each wait."
        )
