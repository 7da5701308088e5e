"""`stratl analyze`"""

import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from app.cli.arguments import AsJson


class Assigned(StrEnum):
    STUDENT = "student"
    CLASS = "class"


def analyze(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="An export's folder, or one with an outcomes.csv.")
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
    assign_by: Annotated[
        Assigned | None,
        typer.Option(case_sensitive=False, help="What was assigned, if there is no design."),
    ] = None,
    covariates: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B", help="Columns of outcomes.csv or participants.csv to adjust for."
        ),
    ] = None,
    unfolded: Annotated[
        bool, typer.Option("--all", help="Print the report's folded sections too.")
    ] = False,
) -> None:
    """Analyse an export, or another tool's outcomes: the result, tables, figures and scripts.

    It prints the report, and needs no database and no model. In place of a folder, you may give the
    one file that holds the sessions. With a design, other covariates than its plan's make every
    result exploratory.
    """
    from app.analysis import run

    typed = (name.strip() for name in re.split("[,;]", ",".join(covariates or ())))
    names = None if covariates is None else [*filter(None, typed)]
    results = run.analyze(
        folder, model_scores=model_scores, pilot=pilot, assign_by=assign_by, covariates=names
    )
    if not as_json:
        out = out or (folder.parent if folder.is_file() else folder) / "analysis"
    if out:
        from app.paper.files import write_analysis
        from app.render.terminal import print_report

        report = write_analysis(results, out)
        if not as_json:
            print_report(report, unfolded)
        print(f"The figures, tables and scripts are in {out}.", file=sys.stderr)
    if as_json:
        print(results.as_json())
