"""The command's entry point.

Each command has `--help`. Results go to standard output, and progress and errors to standard error.
A mistake exits non-zero with one message. `STUDY` is a study's slug. A strategy or a problem is a
bundled name or the path of a file, so export one that was saved under Materials first. In a file
of JSON lines, blank lines, comments and extra keys are ignored.
"""

import io
import logging
import platform
import sys

import typer

from app.cli import (
    analyze,
    backup,
    doctor,
    export,
    problem,
    render,
    score,
    serve,
    staff,
    strategy,
    students,
    study,
    trace,
    tracer,
)
from app.cli.lab import acts, bench, duet, moments, rehearse, runs, simulate
from app.errors import UserError
from app.loop import collect_garbage_rarely

cli = typer.Typer(
    help="A tutor steered by a teaching strategy, and the tools to study it in a classroom.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
cli.command()(serve.serve)
cli.command()(export.export)
cli.command()(analyze.analyze)
cli.command()(score.score)
cli.command()(trace.trace)
cli.command()(render.render)
cli.command()(doctor.doctor)
cli.command()(backup.backup)
cli.command()(backup.restore)
cli.command()(simulate.simulate)
cli.command()(rehearse.rehearse)
cli.command()(duet.duet)
cli.command()(acts.acts)
cli.command()(bench.bench)
cli.command()(students.erase)
cli.add_typer(study.commands, name="study")
cli.add_typer(students.roster, name="roster")
cli.add_typer(strategy.commands, name="strategy")
cli.add_typer(problem.commands, name="problem")
cli.add_typer(staff.commands, name="staff")
cli.add_typer(tracer.commands, name="tracer")
cli.add_typer(moments.commands, name="moments")
cli.add_typer(runs.commands, name="runs")


def main() -> None:
    # There, psycopg needs one event loop and subprocesses need another.
    if platform.system() == "Windows":
        sys.exit("Error: StratL does not run on Windows itself. Use WSL (wsl --install) or Docker.")
    collect_garbage_rarely()
    # Commands report a failed call or a full disk themselves. Only the server logs its events.
    logging.basicConfig(level=logging.ERROR)
    logging.root.handlers[0].addFilter(lambda record: not hasattr(record, "event"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A title may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="stratl")
    except UserError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        if not error.filename:
            raise
        # Even to ask whether a path exists fails, if it is too long or its folder is closed.
        sys.exit(f"Error: Cannot use {str(error.filename)[:200]!r}: {error.strerror}.")
