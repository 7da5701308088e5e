"""`stratl duet`"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.arguments import names_in
from app.cli.lab.options import RunOptions, asking


@asking()
def duet(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="MATH's folders or JSON lines, or a CSV file of problems and answers; 20,000 "
            "problems and 64 MB at most. Default: 28 model-written problems.",
        ),
    ] = None,
    modes: Annotated[
        list[str] | None,
        typer.Option(
            "--modes",
            "--mode",
            metavar="NAMES",
            help="Names or files. Default: single, teacher-student, peer-to-peer, critical-debate "
            "and reciprocal.",
        ),
    ] = None,
    teacher: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAMES",
            help="Conditions or strategies that each teach in teacher-student. plain is that "
            "mode's own teacher.",
        ),
    ] = None,
    level: Annotated[
        list[str] | None,
        typer.Option(metavar="LEVELS", help="Only these levels, such as 5 or 3-5."),
    ] = None,
    subject: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Only these subjects.")
    ] = None,
    sample: Annotated[
        int | None, typer.Option(min=1, help="This many problems, drawn evenly from the subjects.")
    ] = None,
    skip_unanswered: Annotated[
        bool, typer.Option("--skip-unanswered", help="Leave out the problems with no answer.")
    ] = False,
    runs: Annotated[int, typer.Option(min=1, max=10, help="Attempts at each problem.")] = 3,
    rounds: Annotated[
        int | None,
        typer.Option(min=1, max=20, help="Rounds for two agents. Default: each mode's, or 5."),
    ] = None,
    tutor_model: Annotated[
        str,
        typer.Option(
            metavar="MODEL",
            help="The first agent's model: NAME, NAME@provider or @embedded. "
            "Default: STRATL_MODEL.",
        ),
    ] = "",
    student_model: Annotated[
        str, typer.Option(metavar="MODEL", help="The second agent's model. It also solves alone.")
    ] = "",
    judge_model: Annotated[
        str, typer.Option(metavar="MODEL", help="The model that copies out an answer with no box.")
    ] = "",
    *,
    asked: RunOptions,
) -> None:
    """Have two agents solve problems in several modes, and compare them with one alone.

    The method is that of Zhang et al. (2025). An item is one mode's attempt at one problem.

    The JSON adds `modes`, each with `mode`, `accuracy`, `ci95`, `se_cells`, `se_runs`, its counts
    and `subjects`; and `comparisons` with `single`, by an exact test with Holm's adjustment. A
    mode's `unreadable` counts the attempts whose reference is no value, so that only the same text
    is right. Accuracy is the mean of the cells of each subject and run. Its interval is Wilson's,
    for the number of independent attempts that would be as sure (Korn and Graubard).
    """
    from app.cli.lab import running
    from app.cli.lab.sources import library_for
    from app.lab.duet.setup import DuetOptions, ProblemFilter, duets_of

    wanted = ProblemFilter(
        names_in(level, "--level"), names_in(subject, "--subject"), sample, skip_unanswered
    )
    options = DuetOptions(
        modes=names_in(modes, "--modes"),
        teachers=names_in(teacher, "--teacher"),
        rounds=rounds,
        runs=runs,
        tutor_model=tutor_model,
        student_model=student_model,
        judge_model=judge_model,
    )
    providers = running.own_providers()
    duets = duets_of(file, wanted, options, asked.seed, library_for(providers.settings), providers)
    running.carry_out(duets, providers, asked)
