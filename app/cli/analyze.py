"""`stratl analyze`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from app.cli.arguments import AsJson


def analyze(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="An export's folder, or its file of sessions.")
    ],
    as_json: AsJson = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="For the figures, tables and scripts. Default: DIR/analysis; none with --json.",
        ),
    ] = None,
    model_scores: Annotated[
        bool, typer.Option("--model-scores", help="Use a model's scores in place of people's.")
    ] = False,
    pilot: Annotated[bool, typer.Option("--pilot", help="Analyse the pilot alone.")] = False,
) -> None:
    """Make the paper's tables and figures from an export."""
    from app.analysis import run

    results = run.analyze(folder, model_scores=model_scores, pilot=pilot)
    if not as_json:
        out = out or (folder.parent if folder.is_file() else folder) / "analysis"
    if out:
        from app.paper.files import write_analysis
        from app.render.terminal import print_report

        report = write_analysis(results, out)
        if not as_json:
            print_report(report)
        print(f"The figures, tables and scripts are in {out}.", file=sys.stderr)
    if as_json:
        print(results.as_json())
