"""`stratl moments`"""

import typer

from app.cli import moments_export

commands = typer.Typer(
    help="Does a tutor know when to help, and when to hold back?", no_args_is_help=True
)
commands.command()(moments_export.export)
