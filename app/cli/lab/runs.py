"""`stratl runs ...`"""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.arguments import AsJson
from app.cli.lab.options import RunOptions, asking
from app.errors import UserError

if TYPE_CHECKING:
    from app.lab.runs.folder import RunFolder

commands = typer.Typer(
    help="Work with the lab's runs.", no_args_is_help=True, rich_markup_mode=None
)

RunName = Annotated[str, typer.Argument(metavar="RUN", help="A run's folder, or its listed name.")]


@commands.command("list")
def list_runs(as_json: AsJson = False) -> None:
    """List the runs, the newest first."""
    from app.lab.runs.registry import RunRegistry
    from app.render.wording import one_line
    from app.settings import load_settings

    runs = RunRegistry(load_settings()).statuses()
    if as_json:
        listed = [{"name": name, **it.model_dump(mode="json")} for name, it in runs.items()]
        print(json.dumps({"runs": listed}))
        return
    widest = max(map(len, runs), default=0)
    for name, it in runs.items():
        done = f"{it.done:,} of {it.total:,}"
        print(f"{name:<{widest}}  {it.state:<8}  {done:<12}  {one_line(it.title)}")


@commands.command()
@asking(without=["out", "seed", "price", "estimate"])
def resume(
    run: RunName,
    *,
    asked: RunOptions,
) -> None:
    """Go on with a run under its stored settings, whatever has become of its files."""
    from app.cli.lab import running

    folder = _folder(run)
    experiment, status = folder.experiment_to_resume(), folder.status()
    asked = replace(asked, out=folder.path)
    running.carry_out(
        experiment, running.own_providers(), asked, prices=status.prices if status else {}
    )


@commands.command()
def report(run: RunName, as_json: AsJson = False) -> None:
    """Make a run's report again from what it has finished, and print it. It calls no model."""
    from app.cli.lab import running
    from app.lab.runs.report import write_report

    folder = _folder(run)
    experiment, status = folder.experiment(), folder.status()
    if status is None:
        raise UserError(f"{folder.path} has lost its status.json. Resume the run to mend it.")
    try:
        made = write_report(experiment, folder, status)
    except OSError as error:
        raise UserError(f"Cannot write to {folder.path}: {error.strerror}.") from None
    running.show(made, folder, as_json=as_json)


@commands.command("to-raters")
def to_raters(run: RunName) -> None:
    """Make a closed study of a simulation's transcripts, for raters. Prints its slug."""
    from app.cli.database import in_database
    from app.db.figures import store_figures
    from app.lab.runs.figures import kept_figures
    from app.lab.simulate.raters import make_study, read_for_raters
    from app.text.figures import figures_within

    simulation, chats = read_for_raters(folder := _folder(run))
    if pictures := kept_figures(folder, figures_within(simulation.model_dump())):
        in_database(lambda db, act: store_figures(db, pictures))
    print(slug := in_database(lambda db, act: make_study(db, simulation, chats, act)).slug)
    print(f"Choose its raters at /staff/studies/{slug}/scoring", file=sys.stderr)


def _folder(run: str) -> "RunFolder":
    from app.lab.runs.folder import RunFolder
    from app.lab.runs.registry import RunRegistry
    from app.settings import load_settings

    named = RunFolder(Path(run))
    return named if named.is_begun else RunRegistry(load_settings()).find(run) or named
