"""What every command of the lab shares: its estimate, its progress, and how it ends."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from app.cli.lab.options import (
    RunOptions,
)
from app.errors import UserError

if TYPE_CHECKING:
    from app.lab.runs.cost import Bill
    from app.lab.runs.experiment import Experiment
    from app.lab.runs.findings import RunReport
    from app.lab.runs.folder import RunFolder
    from app.lab.runs.providers import Providers
    from app.lab.runs.records import Prices, Status, StudyTried


INTERRUPTED = 130


def carry_out(
    experiment: "Experiment",
    providers: "Providers",
    asked: RunOptions,
    *,
    study: "StudyTried | None" = None,
    prices: "Prices | None" = None,
) -> "RunReport":
    """Estimates, runs and prints. It returns only if the run reached its end or its limit."""
    from app.lab.runs.cost import estimate, read_prices
    from app.lab.runs.folder import RunFolder
    from app.lab.runs.records import State
    from app.lab.runs.registry import Shelf, new_folder
    from app.lab.runs.report import write_report
    from app.lab.runs.runner import still_to_play

    prices = {**(prices or {}), **read_prices(asked.price or ())}
    shelf, private = Shelf(providers.settings), experiment.quotes_students
    usual = new_folder(Path() if private else shelf.path, experiment.name)
    folder = RunFolder(asked.out) if asked.out else usual
    folder.check(experiment)
    items = still_to_play(experiment, folder, asked.limit, with_failed=asked.retry_failed)
    _announce(experiment, len(items), estimate(experiment, items, prices), asked)

    if not private:
        shelf.add(folder)
    with folder.held():
        folder.begin(experiment, prices=prices, study=study)
        if asked.retry_failed:
            folder.forget_failures()
        _say(f"The run's folder is {folder.path}")
        status = _run(experiment, folder, providers, asked, len(items))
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


def show(made: "RunReport", folder: "RunFolder", *, as_json: bool) -> None:
    from app.render.terminal import print_report

    if as_json:
        print(json.dumps(made.data | {"out": str(folder.path)}))
    else:
        plain = tuple(it for it in made.report.sections if not it.figures)
        print_report(made.report.model_copy(update={"sections": plain}))
    _say(f"The plots and transcripts are in {folder.page}")


def _announce(experiment: "Experiment", count: int, expected: "Bill", asked: RunOptions) -> None:
    from app.lab.runs.cost import money
    from app.render.wording import counted, one_line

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
    if expected.parts and any(it.embedded for it in experiment.models.values()):
        lines.append("On two cores the embedded model takes 10 to 30 s a call.")
    if asked.estimate:
        whole = {"items": count, "cost": expected.cost, **expected.model_dump()}
        print(json.dumps(whole) if asked.as_json else "\n".join(lines))
        raise typer.Exit
    _say("\n".join(lines))
    if expected.parts and sys.stdin.isatty() and not asked.yes:
        typer.confirm("Start?", default=True, abort=True, err=True)


def _run(
    experiment: "Experiment",
    folder: "RunFolder",
    providers: "Providers",
    asked: RunOptions,
    count: int,
) -> "Status":
    from app.cli.lab.progress import watching
    from app.lab.runs.runner import Manner, Runner, until_it_ends
    from app.loop import run

    with watching(count) as watcher:
        manner = Manner(asked.concurrency, asked.limit)
        return run(until_it_ends(Runner(experiment, folder, providers, manner, watcher), providers))


def _say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)
