"""A run's progress on standard error: a bar in a terminal, and a line now and then in a log."""

import contextlib
import sys
import time
from collections.abc import Iterator

from rich.console import Console
from rich.progress import Progress

from app.lab.runs.records import Status
from app.lab.runs.runner import Watcher
from app.render.wording import counted

LINE_EVERY_SECONDS = 15


@contextlib.contextmanager
def watching(count: int) -> Iterator[Watcher]:
    """`count` items are to be played."""
    console, in_terminal = Console(stderr=True), sys.stderr.isatty()
    before: int | None = None
    last_line = (time.monotonic(), "")

    def say(words: str) -> None:
        console.print(words, markup=False, highlight=False, soft_wrap=True)

    def show(status: Status) -> None:
        nonlocal before, last_line
        before = status.done if before is None else before
        failed = f", {status.with_failures:,} with failures" if status.with_failures else ""
        words = f"{status.done:,} of {before + count:,}{failed}, {counted(status.calls, 'call')}"
        bar.update(task, completed=status.done - before, description=words)
        due = time.monotonic() > last_line[0] + LINE_EVERY_SECONDS and words != last_line[1]
        if due and not in_terminal:
            last_line = (time.monotonic(), words)
            say(words)

    bar = Progress(console=console, disable=not in_terminal, transient=True)
    task = bar.add_task("Starting", total=count)
    with bar if in_terminal else contextlib.nullcontext():
        yield Watcher(show, say)
