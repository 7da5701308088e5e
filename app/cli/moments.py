"""`stratl moments`"""

import typer

commands = typer.Typer(
    help="Does a tutor know when to help, and when to hold back?", no_args_is_help=True
)
