"""From what the students saw and the server stored to the benchmark's figures, and their table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from app.frozen import Frozen
from app.lab.bench.load import TEMPLATE, Plan, Timings
from app.lab.bench.teachers import Teachers
from app.stats.percentiles import percentile
from app.study.waits import ASSESSMENT, FEATURES


@dataclass(frozen=True)
class TurnFacts:
    arm: str
    tracer: str | None
    tracer_fallback: bool
    early_hit: bool | None
    wasted_tokens: int | None
    held_ms: int = 0  # For equal waits.


class Spread(Frozen):
    """In ms, by nearest rank."""

    n: int
    p50: float
    p95: float
    p99: float


class Waits(Frozen):
    arm: str
    tracer: str | None
    guess: str | None  # `right` or `wrong`, if the reply was started early.
    wait: Spread
    # Beyond the baseline's medians for the model calls that the student had to wait for, and
    # beyond what was held back on purpose.
    overhead: Spread

    @property
    def name(self) -> str:
        return f"{self.arm}, guess {self.guess}" if self.guess else self.arm


class EarlyStarts(Frozen):
    n: int
    hit_rate: float
    wasted_tokens_a_turn: float


class Boards(Frozen):
    students: int  # On a board that was open.
    delay: Spread | None  # From a student's Send until their tile counts the message.
    never_shown: int
    queries_by_class_size: dict[int, int]


class Figures(Frozen):
    plan: Plan
    database: str
    cores: int | None
    students: int  # Those of the plan whom the server let in.
    turns: int
    errors: dict[str, int]
    baseline_first_word: Spread
    baseline_assessment: Spread
    waits: tuple[Waits, ...]
    overhead: Spread | None
    ratios: dict[str, float]  # Of medians.
    early_starts: EarlyStarts | None
    cpu_ms_a_turn: dict[str, float]
    cpu_cores: dict[str, float]
    megabytes_a_worker: float
    unread: int = 0  # Messages that the safety flag's encoder had yet to read, at the end.
    boards: Boards | None = None
    newcomers_let_in: int = 0


@dataclass(frozen=True)
class ProcessUse:
    seconds: float
    cpu_seconds: Mapping[str, float]
    megabytes: float
    database: str
    cores: int | None


def spread(times: Iterable[float]) -> Spread:
    ordered = sorted(times)
    p50, p95, p99 = (percentile(ordered, it) for it in (50, 95, 99))
    return Spread(n=len(ordered), p50=round(p50, 1), p95=round(p95, 1), p99=round(p99, 1))


def figures(
    plan: Plan, timings: Timings, stored: Mapping[tuple[str, int], TurnFacts], used: ProcessUse
) -> Figures:
    first_word, assessment = (
        spread(timings.direct_first_word_ms),
        spread(timings.direct_assessment_ms),
    )
    errors: Counter[str] = Counter()
    waited: dict[tuple[str, str | None, str | None], list[tuple[float, int]]] = defaultdict(list)
    early = []
    for sent in timings.messages:
        turn = stored.get((sent.session_id, sent.turn))
        if sent.error or turn is None or sent.first_word_ms is None:
            errors[sent.error or "message not stored"] += 1
        elif turn.tracer_fallback:
            errors["tracing failed"] += 1
        elif turn.arm == "V1-fast" and turn.tracer != "fast":
            errors["fast tracer not loaded"] += 1
        else:
            guess = {True: "right", False: "wrong", None: None}[turn.early_hit]
            waited[turn.arm, turn.tracer, guess].append((sent.first_word_ms, turn.held_ms))
            early += [turn] if guess else []

    a_token = (assessment.p50 - first_word.p50) / (ASSESSMENT - 1)
    tracing: dict[str | None, float] = {
        "full": assessment.p50,
        "features-first": first_word.p50 + a_token * (FEATURES - 1),
    }
    rows, overheads = [], []
    for key in sorted(waited, key=lambda key: (plan.arms.index(key[0].split()[0]), str(key))):
        arm, tracer, guess = key
        needed = tracing.get(tracer, 0) + (0 if guess == "right" else first_word.p50)
        overheads += (beyond := [wait - held - needed for wait, held in waited[key]])
        wait, overhead = spread(wait for wait, _ in waited[key]), spread(beyond)
        rows.append(Waits(arm=arm, tracer=tracer, guess=guess, wait=wait, overhead=overhead))

    turns = len(timings.messages)
    cpu = used.cpu_seconds.items()
    return Figures(
        plan=plan,
        database=used.database,
        cores=used.cores,
        turns=turns,
        errors=dict(errors),
        baseline_first_word=first_word,
        baseline_assessment=assessment,
        waits=tuple(rows),
        overhead=spread(overheads) if overheads else None,
        ratios=_ratios(rows, first_word, assessment),
        early_starts=_early_starts(early),
        cpu_ms_a_turn={name: round(it * 1000 / turns, 1) for name, it in cpu if turns},
        cpu_cores={name: round(it / used.seconds, 2) for name, it in cpu},
        megabytes_a_worker=round(used.megabytes),
        students=timings.seated,
        newcomers_let_in=timings.let_in,
    )


def board_figures(timings: Timings, teachers: Teachers, queries: dict[int, int]) -> Boards:
    watched = set(teachers.watched.values())
    sent = {(it.session_id, it.turn): it.at for it in timings.messages if it.session_id in watched}
    delays = [
        (teachers.shown[key] - at) * 1000 for key, at in sent.items() if key in teachers.shown
    ]
    return Boards(
        students=len(watched),
        delay=spread(delays) if delays else None,
        never_shown=len(sent) - len(delays),
        queries_by_class_size=queries,
    )


def _ratios(rows: list[Waits], first_word: Spread, assessment: Spread) -> dict[str, float]:
    medians = {it.name: it.wait.p50 for it in rows}
    medians |= {"baseline": first_word.p50, "tracer's time": assessment.p50}
    pairs = [("V2", "baseline"), ("V1-fast", "V2"), ("V1-full", "V2")]
    pairs += [("V1-early, guess right", "tracer's time")]
    pairs += [("V1-features-first, guess right", "baseline")]
    pairs += [(row.name, "baseline") for row in rows if row.arm.startswith(TEMPLATE)]
    return {
        f"{one} / {other}": round(medians[one] / medians[other], 3)
        for one, other in pairs
        if one in medians and other in medians
    }


def _early_starts(turns: list[TurnFacts]) -> EarlyStarts | None:
    if not turns:
        return None
    return EarlyStarts(
        n=len(turns),
        hit_rate=round(sum(bool(it.early_hit) for it in turns) / len(turns), 3),
        wasted_tokens_a_turn=round(sum(it.wasted_tokens or 0 for it in turns) / len(turns), 1),
    )


def report(figures: Figures) -> Iterator[str]:
    plan = figures.plan
    yield (
        f"{figures.students:,} students, {figures.turns:,} turns in {plan.seconds:g} s. "
        f"Workers: {plan.workers}. Cores: {figures.cores}. Database: {figures.database}."
    )
    if kept_out := plan.students - figures.students:
        yield f"The server was full, so {kept_out:,} more were asked to wait, and are not timed."
    yield ""
    yield _line("First word (ms)", "tracer", "n", "p50", "p95", "p99", "overhead p50", "p95")
    yield _row("baseline", "", figures.baseline_first_word)
    yield _row("tracer's time", "", figures.baseline_assessment)
    for it in figures.waits:
        yield _row(it.name, it.tracer or "none", it.wait, it.overhead)
    yield ""
    for name, ratio in figures.ratios.items():
        yield f"{name}: {ratio:.2f}"
    if overhead := figures.overhead:
        yield f"Overhead: p50 {overhead.p50:.0f}, p95 {overhead.p95:.0f}, p99 {overhead.p99:.0f} ms"
    if early := figures.early_starts:
        wasted = f"{early.wasted_tokens_a_turn:.0f} tokens wasted a turn"
        yield f"Early starts: {early.hit_rate:.0%} right, {wasted}"
    if (boards := figures.boards) and (delay := boards.delay):
        yield (
            f"Boards, of {boards.students:,} students: p50 {delay.p50:.0f}, p95 {delay.p95:.0f}, "
            f"p99 {delay.p99:.0f} ms for {delay.n:,} messages; {boards.never_shown} never shown"
        )
        sizes = boards.queries_by_class_size.items()
        yield "Queries a board: " + ", ".join(f"{n} for {size:,} students" for size, n in sizes)
    if plan.newcomers:
        let_in = f"{figures.newcomers_let_in:,} of {plan.newcomers:,}"
        yield f"Newcomers: {let_in} were let in, and the others were asked to wait"
    errors = ", ".join(f"{count} {what}" for what, count in figures.errors.items())
    yield f"Errors: {errors or 'none'}"
    cpu = ", ".join(f"{name} {ms:.1f} ms" for name, ms in figures.cpu_ms_a_turn.items())
    yield f"CPU a turn: {cpu or 'nobody sent a message; raise --students or --seconds'}"
    yield f"Left for the safety flag's encoder: {figures.unread:,} messages"
    yield "Cores busy: " + ", ".join(f"{name} {it:.2f}" for name, it in figures.cpu_cores.items())
    yield f"Memory of the largest worker: {figures.megabytes_a_worker:.0f} MB"


def _row(name: str, tracer: str, wait: Spread, overhead: Spread | None = None) -> str:
    times = [wait.p50, wait.p95, wait.p99, *([overhead.p50, overhead.p95] if overhead else [])]
    return _line(name, tracer, str(wait.n), *(f"{it:.0f}" for it in times))


def _line(name: str, tracer: str, *numbers: str) -> str:
    cells = (it.rjust(width) for it, width in zip(numbers, (6, 7, 7, 7, 14, 6), strict=False))
    return f"{name:<32}{tracer:<15}{''.join(cells)}"
