"""The go or no-go list.

A rehearsal's verdict is `no-go` if any check is, and `go` only if all are. A check with too little
data is `not checked`. A study with no chat has only Pages, Balance and Board. The thresholds are
assumptions, since no real class has been measured. A check is a go when:

- Model: it is not the embedded one, the provider is the frozen one, and the budget is not spent.
- Images: each model that is sent sketches reads a test image.
- Pages: every student takes each of their steps, their work is stored, and no request fails.
- Messages stored: each student's are as many as they sent.
- Replies: all come, and a share of at most {MOST_RETRIED} need Try again.
- Tracer fallbacks: tracing or picking intents fails in a share of at most {MOST_FALLBACKS} of
  steered turns.
- Provider's rate limit: no request of the lesson meets it, even where a retry hides that.
- Study's limits: no message is too fast, or over the budget.
- Load: the busiest minute has as many messages as the largest class would send.
- Waits: the median wait for a first word is at most {MEDIAN_MS} ms, and the 95th percentile at most
  {P95_MS} ms.
- Equal waits: the conditions' median waits are within {TELLING_MS} ms, or a share of
  {TELLING_SHARE}.
- Balance: each arm is tried, each condition meets each of its problems, and all as evenly as the
  draws allow.
- Board: it shows each student with their turns, and each raised hand.
- Cost: the top of the real study's 95% interval fits what is left of its budget.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum

from app.classroom.entry.assignment import step_drawn_first
from app.db.tables import OVER_BUDGET, PENDING
from app.frozen import Frozen
from app.lab.rehearse.experiment import Rehearsal
from app.lab.rehearse.projection import busiest_minute, messages_a_minute, projected
from app.lab.rehearse.visit import GAVE_UP_MS, Outlook, Visit
from app.lab.rehearse.ways import chatting_conditions
from app.lab.runs.cost import money
from app.lab.students.student import STUDENT
from app.lab.tutors.turns import TUTOR
from app.llm.chat import Ending
from app.llm.faults import ADVICE
from app.render.wording import counted, listed, lower_first, percent, sentences
from app.stats.percentiles import median_and_p95
from app.study.randomisation import REPEATS


class GoOrNoGo(StrEnum):
    GO = "go"
    NO_GO = "no-go"
    NOT_CHECKED = "not checked"


WORST_FIRST = (GoOrNoGo.NO_GO, GoOrNoGo.NOT_CHECKED, GoOrNoGo.GO)


class Check(Frozen):
    name: str
    verdict: GoOrNoGo
    figure: str
    threshold: str
    advice: str  # What to do, unless it is a go.


def overall(checks: Iterable[Check]) -> GoOrNoGo:
    found = {it.verdict for it in checks}
    return next(it for it in WORST_FIRST if it in found)


def check(
    name: str,
    passed: bool | None,
    figure: str,
    threshold: str,
    advice: str,
    if_unchecked: str = "Nothing reached it. Mend any no-go, or add students, and run again.",
) -> Check:
    verdict, to_do = {
        True: (GoOrNoGo.GO, ""),
        False: (GoOrNoGo.NO_GO, advice),
        None: (GoOrNoGo.NOT_CHECKED, if_unchecked),
    }[passed]
    return Check(name=name, verdict=verdict, figure=figure, threshold=threshold, advice=to_do)


MOST_RETRIED, MOST_FALLBACKS = 0.02, 0.05
MEDIAN_MS, P95_MS = 5000, 10_000
# Conditions' median waits can be told apart if they differ by both.
TELLING_MS, TELLING_SHARE = 500, 0.25
FEWEST_WAITS = 3
_RESUME = "Resume the rehearsal."


def waits_in(visits: Iterable[Visit], condition: str = "") -> list[int]:
    return [
        wait
        for visit in visits
        for work, _, wait in visit.waits
        if wait is not None and condition in ("", work.condition)
    ]


def seconds(ms: float | None) -> str:
    if ms is None:
        return "none"
    return f"{ms / 1000:.1f} s" if ms < GAVE_UP_MS else f"over {GAVE_UP_MS // 1000} s"


class Checklist:
    def __init__(self, run: Rehearsal, visits: Sequence[Visit], outlook: Outlook) -> None:
        self._run, self._design, self._visits, self._outlook = run, run.design, visits, outlook
        self._turns = [turn for it in visits for turn in it.judged_turns]
        self._attempts = [attempt for turn in self._turns for attempt in turn.attempts]
        self._chatting = chatting_conditions(run.design)
        self.projection = projected(run.design, visits, outlook)

    def checks(self) -> Iterator[Check]:
        """One that cannot apply to the study's design is left out."""
        if self._design.chats:
            yield self._model()
        if self._design.image_models:
            yield self._images()
        yield self._pages()
        if self._chatting:
            yield from self._of_chats()
        yield from (self._balance(), self._board())
        if self._chatting:
            yield self._cost()

    def _of_chats(self) -> Iterator[Check]:
        yield from (self._stored(), self._replies())
        steerings = (self._design.tutor(name).steering for name in self._chatting)
        if any(steering and (steering.tracer or steering.selector) for steering in steerings):
            yield self._fallbacks()
        yield from (self._rate_limit(), self._own_limits(), self._load(), self._waits())
        if len(self._chatting) > 1:
            yield self._equal_waits()

    def _model(self) -> Check:
        tutor, obstacle = self._run.models[TUTOR], self._outlook.obstacle
        figure, advice = str(tutor), ""
        if obstacle:
            figure = f"no student can start the study: {obstacle}"
            advice = "Raise the budget, or set the server back to the study's provider."
        elif tutor.embedded:
            figure = f"{tutor.name} is embedded, and serves one student at a time"
            advice = (
                "Set OPENAI_API_KEY or OPENAI_BASE_URL, and amend a frozen study with --refresh."
            )
        return check("Model", not advice, figure, "a provider that students can reach", advice)

    def _images(self) -> Check:
        sight = self._visits[-1].sight if self._visits else {}
        blind = [name for name, cause in sight.items() if cause]
        figure = f"{listed(blind)} cannot see a test image" if blind else ""
        return check(
            "Images",
            not blind if sight else None,
            figure or (f"{listed(sight)} read a test image" if sight else "no model was tried"),
            "each model that is sent sketches sees them",
            sentences(*sight.values()),
            "These settings do not name the study's provider. Run `stratl doctor` on its server.",
        )

    def _pages(self) -> Check:
        faults = Counter(fault for it in self._visits for fault in it.seen.faults)
        done, whole = sum(it.done for it in self._visits), self._run.students
        figure = f"{done} of {whole} students finished; {counted(faults.total(), 'request')} failed"
        skipped = Counter(step for visit in self._visits if visit.done for step in visit.missed)
        if skipped:
            figure += f"; {counted(skipped.total(), 'step')} left out{_among(skipped)}"
        sound = not (faults or skipped) and done == len(self._visits)
        advice = sentences(
            f"Most often: {faults.most_common(1)[0][0]}." if faults else "",
            "Look at the server's log and its proxy, and run `stratl doctor`.",
        )
        passed = sound and (done == whole or None)
        return check("Pages", passed, figure, "all finish; none fails", advice, _RESUME)

    def _stored(self) -> Check:
        sent = sum(it.seen.sent for it in self._visits)
        stored = sum(len(it.turns) for it in self._visits)
        alike = all(it.seen.sent == len(it.turns) for it in self._visits)
        return check(
            "Messages stored",
            alike if sent or stored else None,
            f"{sent:,} sent, {stored:,} stored",
            "the same, for each student",
            "Check that every server behind the address uses this database.",
        )

    def _replies(self) -> Check:
        unanswered = [it.status for it in self._turns if not it.answered]
        failed = [it.ending.value for it in self._attempts if it.ending is not Ending.COMPLETE]
        retried = sum(it.answered and len(it.attempts) > 1 for it in self._turns)
        causes = Counter([*failed, *(it for it in unanswered if it not in failed)])
        return check(
            "Replies",
            self._if_any(not unanswered and retried <= MOST_RETRIED * len(self._turns)),
            f"of {len(self._turns):,}, {len(unanswered):,} never came and {retried:,} needed "
            f"Try again{_among(causes)}",
            f"all come; {percent(MOST_RETRIED)} at most need Try again",
            _advice_on(causes, "Read those turns, and try another prompt or model."),
        )

    def _fallbacks(self) -> Check:
        steps = [(it.assessment, it.choice) for it in self._attempts if it.assessment or it.choice]
        why = (next((it.fallback for it in step if it and it.fallback), None) for step in steps)
        causes = Counter(filter(None, why))
        return check(
            "Tracer fallbacks",
            causes.total() <= MOST_FALLBACKS * len(steps) if steps else None,
            f"{causes.total():,} of {counted(len(steps), 'steered turn')}{_among(causes)}",
            f"{percent(MOST_FALLBACKS)} at most",
            _advice_on(
                causes, "Those turns failed, and needed Try again. Try another tracer model."
            ),
        )

    def _rate_limit(self) -> Check:
        calls = [call for turn in self._turns for call in turn.calls]
        met, requests = sum(it.rate_limited for it in calls), sum(it.requests for it in calls)
        hidden = sum(it.rate_limited for it in calls if it.ending is Ending.COMPLETE)
        early = sum(it.rate_limited for turn in self._turns for it in turn.early_starts)
        met, requests = met + early, requests + early
        figure = f"{met:,} of the lesson's {counted(requests, 'request')} met it"
        advice = "Ask the provider for a higher limit, use the fast tracer, or split the class."
        student = self._run.models.get(STUDENT)
        if student and student.host == self._run.models[TUTOR].host:
            own = sum(it.seen.own_requests for it in self._visits)
            advice = (
                f"The simulated students made {own:,} more requests to that provider, which a "
                "lesson will not. So first rehearse with --student-model at another provider. If "
                f"it is still met: {lower_first(advice)}"
            )
        return check(
            "Provider's rate limit",
            not met if calls else None,
            figure + f", and a retry hid {hidden:,}" * bool(met),
            "never met",
            advice,
        )

    def _own_limits(self) -> Check:
        too_fast = sum(it.seen.too_fast for it in self._visits)
        over_budget = sum(it.status == OVER_BUDGET for it in self._turns)
        limit = self._outlook.messages_a_minute
        return check(
            "Study's limits",
            self._if_any(not (too_fast or over_budget)),
            f"{counted(too_fast, 'message')} turned back as too fast, {over_budget:,} over budget",
            "none",
            "Raise token_budget."
            if over_budget
            else f"Raise messages_a_minute ({limit}), unless --pause is quicker than any student.",
        )

    def _load(self) -> Check:
        """A rehearsal that was lighter than the lesson proves nothing about its waits or limits."""
        outlook, (messages, tokens) = self._outlook, busiest_minute(self._visits)
        needed = messages_a_minute(self._design, outlook)
        return check(
            "Load",
            True if messages >= needed else None,
            f"{counted(messages, 'message')} and {tokens:,} tokens reserved in the busiest minute",
            f"{counted(needed, 'message')}, as a class of {outlook.class_size:,} sends",
            "",
            "Waits and limits were tried under less than a class's load. Raise --students or "
            "--turns, lower --pause, or take a quicker --student-model.",
        )

    def _waits(self) -> Check:
        median, p95 = median_and_p95(waits_in(self._visits))
        advice = "Take a quicker model, or the features-first or fast tracer."
        if any(it.seen.streamed is False for it in self._visits):
            advice = f"Let the proxy pass event streams. {advice}"
        return check(
            "Waits",
            None if median is None or p95 is None else median <= MEDIAN_MS and p95 <= P95_MS,
            f"to the first word: median {seconds(median)}, p95 {seconds(p95)}",
            f"{seconds(MEDIAN_MS)} and {seconds(P95_MS)} at most",
            advice,
        )

    def _equal_waits(self) -> Check:
        medians = {}
        for name in self._chatting:
            waits = waits_in(self._visits, name)
            medians[name] = median_and_p95(waits)[0] if len(waits) >= FEWEST_WAITS else None
        known = [it for it in medians.values() if it is not None]
        measured = len(known) == len(medians) and max(known) < GAVE_UP_MS
        passed: bool | None = True if measured else None
        if known and max(known) - min(known) > max(TELLING_MS, TELLING_SHARE * min(known)):
            passed = False
        remedy = "Use the fast tracer, or the same models in every condition."
        return check(
            "Equal waits",
            passed,
            "medians: "
            + ", ".join(
                f"{name} {seconds(it) if it is not None else 'too few'}"
                for name, it in medians.items()
            ),
            f"within {seconds(TELLING_MS)}, or {percent(TELLING_SHARE)}",
            "A wait could tell a student's condition, and confounds it. "
            + (remedy if self._design.equal_waits else "Set equal_waits: yes."),
            "Each condition needs more replies. Mend any no-go, or add students or turns.",
        )

    def _balance(self) -> Check:
        design, weights = self._design, self._design.arm_weights
        drawn = [visit for visit in self._visits if visit.arm]
        arms = Counter(visit.arm for visit in drawn)
        if step := step_drawn_first(design):
            within = {
                problem: Counter(each.arm for each in drawn if each.works[0].problem == problem)
                for problem in step.problem_ids
            }
            problems = Counter({problem: own.total() for problem, own in within.items()})
            even = _is_even(problems, dict.fromkeys(within, 1)) and all(
                _is_even(own, weights) for own in within.values()
            )
        else:
            even = _is_even(arms, weights)
        met = Counter(
            cell
            for visit in drawn
            for cell in {(work.condition, work.problem) for work in visit.works}
        )
        cells = {
            (each.condition, problem)
            for arm in weights
            for each in design.way_of(arm)
            for problem in each.step.problem_ids
        }
        counts, in_arms = [met[cell] for cell in cells], [arms[arm] for arm in weights]
        figures = []
        if design.lessons:
            figures.append(f"{counted(len(weights), 'arm')}: {_range_of(in_arms)}")
        if cells:
            figures.append(
                f"{counted(len(cells), 'cell')} of condition by problem: {_range_of(counts)}"
            )
        # Students who are still at work hold draws too.
        whole = len(self._visits) == self._run.students
        passed = None if not whole or (even and not min(counts + in_arms)) else even
        return check(
            "Balance",
            passed,
            f"students in {'; in '.join(figures)}",
            "none empty, and as even as blocks allow",
            "The draws are not in blocks. Check that the design was not changed meanwhile.",
            "Some arm was not tried, or not on each problem. Add students." if whole else _RESUME,
        )

    def _board(self) -> Check:
        tiles = [it.seen.on_board for it in self._visits if it.seen.on_board is not None]
        hands = [it.seen.hand_on_board for it in self._visits if it.seen.hand_on_board is not None]
        return check(
            "Board",
            all(tiles + hands) and (True if tiles and hands else None),
            f"it showed {sum(tiles)} of {counted(len(tiles), 'student')}, and {sum(hands)} of "
            f"{counted(len(hands), 'raised hand')}",
            "all, with their turns",
            "Open the board on the teacher's device, and check the proxy.",
        )

    def _cost(self) -> Check:
        it, left = self.projection, self._outlook.budget_left
        threshold = "no token budget is set" if left is None else f"the {left:,} left in the budget"
        if it is None:
            advice = "Each arm with a chat needs a student with two answered turns at each step."
            return check("Cost", None, "too few turns to scale from", threshold, "", advice)
        low, high = it.tokens_ci95
        figure = f"{it.tokens:,} tokens [{low:,}, {high:,}] for {counted(it.students, 'student')}"
        if it.cost_ci95:
            figure += f", costing {money(it.cost)} [{', '.join(map(money, it.cost_ci95))}]"
        advice = f"Raise token_budget by {high - (left or 0):,} or more, or shorten the lesson."
        return check("Cost", left is None or high <= left, figure, threshold, advice)

    def _if_any(self, passed: bool) -> bool | None:
        return passed if self._turns else None


def _is_even(counts: Counter[str], weights: Mapping[str, int]) -> bool:
    """Whole blocks, and then a part of one."""
    unit = math.gcd(*weights.values())
    block = {name: weight // unit * REPEATS for name, weight in weights.items()}
    whole = counts.total() // sum(block.values())
    return all(whole * size <= counts[name] <= (whole + 1) * size for name, size in block.items())


def _range_of(counts: Sequence[int]) -> str:
    return " to ".join(map(str, sorted({min(counts), max(counts)})))


def _among(causes: Counter[str]) -> str:
    named = [f"{count:,} {why.replace('_', ' ')}" for why, count in causes.most_common(3)]
    return f" ({listed(named)})" if named else ""


def _advice_on(causes: Counter[str], otherwise: str) -> str:
    known = {str(it): words for it, words in ADVICE.items()} | {
        Ending.RATE_LIMITED.value: "See the line on the provider's rate limit.",
        Ending.TIMEOUT.value: "The model was too slow. Take a quicker one.",
        PENDING: "The model was too slow. Take a quicker one.",
        OVER_BUDGET: "Raise token_budget.",
    }
    return known.get(causes.most_common(1)[0][0], otherwise) if causes else otherwise
