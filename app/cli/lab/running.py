"""What every command of the lab shares: its estimate, its progress, and how it ends.

Import it inside a command, so that the others start without the lab.
"""

import contextlib
import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import Progress

from app.cli.lab.options import RunOptions
from app.errors import UserError
from app.files.pictures.picture import Picture
from app.lab.results.findings import RunReport
from app.lab.runs.cost import Bill, estimate, money, read_prices, supposed_in
from app.lab.runs.experiment import Experiment, RunItem
from app.lab.runs.figures import keep_figures
from app.lab.runs.folder import RunFolder
from app.lab.runs.providers import Providers
from app.lab.runs.records import Prices, State, Status, StudyTried
from app.lab.runs.registry import RunRegistry, new_folder
from app.lab.runs.report import write_report
from app.lab.runs.runner import RunLimits, Runner, Watcher, still_to_play, until_it_ends
from app.loop import run
from app.render.terminal import print_report
from app.render.wording import counted, one_line
from app.settings import load_settings

INTERRUPTED = 130
LINE_EVERY_SECONDS = 15


def own_providers() -> Providers:
    return Providers(load_settings())


def carry_out(
    experiment: Experiment,
    providers: Providers,
    asked: RunOptions,
    *,
    study: StudyTried | None = None,
    prices: Prices | None = None,
    pictures: Iterable[Picture] = (),
) -> RunReport:
    """Estimates, runs and prints. It returns only if the run reached its end or its limit."""
    prices = {**(prices or {}), **read_prices(asked.price or ())}
    registry, private = RunRegistry(providers.settings), experiment.quotes_students
    usual = new_folder(Path() if private else registry.path, experiment.name)
    folder = RunFolder(asked.out) if asked.out else usual
    experiment = folder.as_begun(experiment)
    folder.check(experiment)
    items = still_to_play(experiment, folder, asked.limit, with_failed=asked.retry_failed)
    _announce(experiment, items, estimate(experiment, items, prices), asked)

    if not private:
        registry.add(folder)
    with folder.held():
        folder.begin(experiment, prices=prices, study=study)
        keep_figures(folder, pictures)
        if asked.retry_failed:
            folder.forget_failures()
        _say(f"The run's folder is {folder.path}")
        with _watching(len(items)) as watcher:
            limits = RunLimits(asked.concurrency, asked.limit)
            runner = Runner(experiment, folder, providers, limits, watcher)
            status = run(until_it_ends(runner, providers))
        made = write_report(experiment, folder, status)
        folder.keep(status)

    if status.state is State.FINISHED:
        show(made, folder, as_json=asked.as_json)
        return made
    kept = f"{status.done:,} of {status.total:,} are done, and every finished call is kept."
    again = f"{kept} To go on, run this again with --out {folder.path}"
    if status.state is State.FAILED:
        raise UserError(f"{status.why}\n{again}")
    _say(f"Stopped. {again}")
    raise typer.Exit(INTERRUPTED)


def show(made: RunReport, folder: RunFolder, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(made.data | {"out": str(folder.path)}))
    else:
        plain = tuple(it for it in made.report.sections if not it.figures)
        print_report(made.report.model_copy(update={"sections": plain}))
    _say(f"The plots and transcripts are in {folder.page}")


def _announce(
    experiment: Experiment, items: Sequence[RunItem], expected: Bill, asked: RunOptions
) -> None:
    count = len(items)
    lines = [f"{counted(count, experiment.item_is)} to run."]
    if expected.parts:
        lines[0] += " Estimated, with none ending early:"
        lines += (
            f"  {it.role}, {one_line(it.model)}: {counted(it.calls, 'call')}, {it.read:,} tokens "
            f"read and {it.written:,} written"
            for it in expected.parts
        )
        unknown = "give --price IN/OUT to see it"
        lines.append(f"  cost: {unknown if expected.cost is None else money(expected.cost)}")
        lines += supposed_in(items)
    if expected.parts and any(it.embedded for it in experiment.models.values()):
        lines.append("On two cores the embedded model takes 10 to 30 s a call.")
    if asked.estimate:
        whole = {"items": count, "cost": expected.cost, **expected.model_dump()}
        print(json.dumps(whole) if asked.as_json else "\n".join(lines))
        raise typer.Exit
    _say("\n".join(lines))
    if expected.parts and sys.stdin.isatty() and not asked.yes:
        typer.confirm("Start?", default=True, abort=True, err=True)


@contextlib.contextmanager
def _watching(count: int) -> Iterator[Watcher]:
    """Progress on standard error: a bar in a terminal, and a line now and then in a log."""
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


def _say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)
