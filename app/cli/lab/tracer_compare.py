"""`stratl tracer compare`"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.arguments import Labels, names_in
from app.cli.lab.options import RunOptions, asking


@asking()
def compare(
    labels: Annotated[list[Path], Labels],
    tracers: Annotated[
        list[str] | None,
        typer.Option(
            "--tracers",
            "--tracer",
            metavar="NAMES",
            help="Of full, no-justification, short-memory, features-first and fast (the default is "
            "all five), hand-over, or a condition's name or file. full:MODEL and fast:WEIGHTS name "
            "their own.",
        ),
    ] = None,
    model: Annotated[
        str,
        typer.Option(
            metavar="MODEL", help="The model of tracers that name none. Default: STRATL_MODEL."
        ),
    ] = "",
    *,
    asked: RunOptions,
) -> None:
    """Score tracers side by side against labelled turns, with their waits and costs.

    For each tracer it gives micro precision, recall and F1, and each feature's figures. Intervals
    come from resamples of the dialogues. `hand-over` is the fast tracer, which leaves the turns
    that it is unsure of to the full one. The JSON adds `tracers`.
    """
    from app.cli.lab import running
    from app.cli.lab.sources import library_for
    from app.lab.tracers.setup import tracer_test, tracers_begun_in

    providers, names = running.own_providers(), names_in(tracers, "--tracers")
    names = names or tracers_begun_in(asked.out)
    test = tracer_test(labels, names, model, asked.seed, library_for(providers.settings), providers)
    running.carry_out(test, providers, asked)
