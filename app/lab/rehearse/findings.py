"""A rehearsal's report: the go or no-go list, and the tables behind it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean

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
from app.lab.rehearse.visit import Outlook, Visit, Work
from app.lab.rehearse.ways import chat_minutes
from app.lab.results import intervals
from app.lab.results.findings import Findings, Measure
from app.lab.runs.records import Prices, Record
from app.lab.students.student import STUDENT
from app.lab.tutors.arms import arms_as_data, what_each_got
from app.render.report import Section, Table, table
from app.render.wording import ABSENT, counted, listed, part, sentences
from app.scoring.rubric import MAX_SCORE
from app.stats.percentiles import median_and_p95
from app.tutor.strategies.strategy import Arrow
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
        name: [work for visit in visits for work in visit.works if work.condition == name]
        for name in run.design.condition_weights
    }
    scores = {name: _score(name, visits) for name in run.design.tutors} if run.judge else {}
    tutors = run.design.help_by_condition
    scaling = [_scaling(run, visits, outlook, cost)] if chat_minutes(run.design) else []
    behind = Section(
        id="conditions",
        title="By condition",
        paragraphs=tuple(what_each_got(tutors)),
        tables=(_by_condition(run, visits, arms, scores), *_intents(run, arms)),
    )
    return Findings(
        sections=[_verdicts(checks), *scaling, behind],
        measures=[*scores.values()],
        warnings=[*_warnings(run, visits, outlook)],
        data={
            "study": run.study,
            "verdict": overall(checks),
            "checks": [it.model_dump(mode="json") for it in checks],
            "projection": cost.model_dump() if cost else None,
            "arms": arms_as_data(tutors),
            "conditions": [_in_figures(name, visits, own) for name, own in arms.items()],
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
    in_steps = (
        "That is for the lesson with the most chat. Any other chat has the same pace, a step's "
        "problems share its minutes, and a student with no chat costs nothing."
    )
    paragraphs = [
        f"The real study is taken to have {counted(outlook.students, 'student')} {whose}, who each "
        f"send {counted(outlook.turns, 'message')} (set by --lesson-turns) in "
        f"{counted(chat_minutes(run.design), 'minute')}. "
        + (f"{in_steps} " if run.design.lessons else "")
        + "The rehearsal's tokens do not count against its budget, though the provider bills them."
    ]
    if cost:
        paragraphs.append(
            sentences(
                f"That is {cost.tokens_a_student:,} tokens a student, without the calls that "
                "played the students. Each turn rereads the chat, so the growth in the chats of "
                f"{counted(cost.n, 'student')} is carried on to each chat's end. The 95% "
                "interval is for the differences between those students alone: real students may "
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


def _in_figures(
    condition: str, visits: Sequence[Visit], works: Sequence[Work]
) -> dict[str, object]:
    median, p95 = median_and_p95(waits_in(visits, condition))
    return {
        "condition": condition,
        "students": dict(_students_on(condition, visits)),
        "turns": sum(len(work.turns) for work in works),
        "answers": sum(work.answers for work in works),
        "hints": sum(work.hints for work in works),
        "median_wait_ms": median,
        "p95_wait_ms": p95,
    }


def _students_on(condition: str, visits: Sequence[Visit]) -> Counter[str]:
    return Counter(
        problem
        for visit in visits
        for problem in dict.fromkeys(w.problem for w in visit.works if w.condition == condition)
    )


def _by_condition(
    run: Rehearsal, visits: Sequence[Visit], arms: dict[str, list[Work]], scores: dict[str, Measure]
) -> Table:
    design, chats = run.design, run.design.tutors
    waits = {name: median_and_p95(waits_in(visits, name)) for name in chats}
    replies = {
        name: [turn.attempts[-1] for work in arms[name] for turn in work.turns if turn.answered]
        for name in chats
    }

    def of_chats(cell: Callable[[str], str]) -> list[str]:
        return [cell(name) if name in chats else ABSENT for name in arms] if chats else []

    def added_up(count: Callable[[Work], int]) -> list[str]:
        totals = [sum(map(count, works)) for works in arms.values()]
        return [f"{total:,}" for total in totals] if any(totals) else []

    def giveaways(name: str) -> str:
        return part(sum(reply.gave_away == "answer" for reply in replies[name]), len(replies[name]))

    students = {
        f"On {problem}": [str(_students_on(name, visits)[problem]) for name in arms]
        for problem in design.problem_weights
    }
    if design.lessons:  # A column for each problem would not fit.
        students = {"Problems worked": added_up(lambda work: 1)}
    return table(
        "conditions",
        "What each condition's students did, and their waits for the first word.",
        {"Condition": [*arms]},
        {
            **students,
            "Answers": added_up(lambda work: work.answers),
            "Hints": added_up(lambda work: work.hints),
            "Median wait": of_chats(lambda name: seconds(waits[name][0])),
            "p95 wait": of_chats(lambda name: seconds(waits[name][1])),
            "Replies": of_chats(lambda name: f"{len(replies[name]):,}"),
            "Give the answer": of_chats(giveaways),
            SCORE: of_chats(lambda name: str(scores[name])) if scores else [],
        },
        [
            "Giveaways are found by rules. Each is marked in its transcript." if chats else "",
            intervals.NOTE if scores else "",
        ],
    )


def _score(condition: str, visits: Sequence[Visit]) -> Measure:
    """One value a student, since the chats of one are alike."""
    values = []
    for visit in visits:
        scores = [work.score for work in visit.works if work.score and work.condition == condition]
        known = [score.pf_score for score in scores if score.pf_score is not None]
        values += [fmean(known) if known else None] if scores else []
    return intervals.mean_of(SCORE, {"condition": condition}, values, MAX_SCORE)


def _intents(run: Rehearsal, arms: dict[str, list[Work]]) -> Iterator[Table]:
    """A wrong arrow shows as an intent that is always chosen, or never."""
    rows, notes = [], []
    for name, own in arms.items():
        turns = (turn.attempts[-1] for it in own for turn in it.turns if turn.answered)
        chosen = [it.selection.intents for it in turns if it.selection]
        if not (chosen and (steering := run.design.tutor(name).steering)):
            continue
        counts = Counter(it for intents in chosen for it in intents or ["(none)"])
        rows += [(name, spoken(it), part(n, len(chosen))) for it, n in counts.most_common()]
        reachable = {it.to for it in steering.strategy.sides if isinstance(it, Arrow)}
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
    if STUDENT not in run.models and chat_minutes(run.design):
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
