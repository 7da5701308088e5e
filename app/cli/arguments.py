"""Arguments that several commands take."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from app.errors import UserError

STANDARD_INPUT = Path("-")

StudySlug = Annotated[str, typer.Argument(metavar="STUDY", help="The study's slug, such as demo.")]
JsonLines = Annotated[
    Path, typer.Argument(metavar="FILE", help="A file of JSON lines, or - for standard input.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
Labels = typer.Argument(
    metavar="LABELS...",
    help='An export\'s labels.jsonl, or any lines such as {"problem": "country", "tutor": "...", '
    '"student": "...", "features": "cf"}. At most 20,000 lines in all.',
)


def names_in(given: list[str] | None, option: str) -> list[str]:
    """Of an option that may be repeated, or have commas. A file's own name may hold one too."""
    names = [
        name.strip()
        for each in given or ()
        for name in ([each] if os.path.isfile(each) else re.split("[,;]", each))  # noqa: PTH113
        if name.strip()
    ]
    if given and not names:
        raise UserError(f"{option} is empty. Name at least one.")
    return names
