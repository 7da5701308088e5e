"""The benchmark's figures, as a table to read."""

from collections.abc import Iterator

from app.lab.bench.figures import Figures, Spread


def report(figures: Figures) -> Iterator[str]:
    plan = figures.plan
    yield (
        f"{plan.students:,} students, {figures.turns:,} turns in {plan.seconds:g} s. "
        f"Workers: {plan.workers}. Cores: {figures.cores}. Database: {figures.database}."
    )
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
    errors = ", ".join(f"{count} {what}" for what, count in figures.errors.items())
    yield f"Errors: {errors or 'none'}"
    cpu = ", ".join(f"{name} {ms:.1f} ms" for name, ms in figures.cpu_ms_a_turn.items())
    yield f"CPU a turn: {cpu or 'nobody sent a message; raise --students or --seconds'}"
    yield "Cores busy: " + ", ".join(f"{name} {it:.2f}" for name, it in figures.cpu_cores.items())
    yield f"Memory of the largest worker: {figures.megabytes_a_worker:.0f} MB"


def _row(name: str, tracer: str, wait: Spread, overhead: Spread | None = None) -> str:
    times = [wait.p50, wait.p95, wait.p99, *([overhead.p50, overhead.p95] if overhead else [])]
    return _line(name, tracer, str(wait.n), *(f"{it:.0f}" for it in times))


def _line(name: str, tracer: str, *numbers: str) -> str:
    cells = (it.rjust(width) for it, width in zip(numbers, (6, 7, 7, 7, 14, 6), strict=False))
    return f"{name:<23}{tracer:<6}{''.join(cells)}"
