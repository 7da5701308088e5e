"""`stratl rehearse`"""

import math
import sys
from typing import Annotated

import typer

from app.cli.arguments import StudySlug
from app.cli.lab.options import RunOptions, StudentModel, asking
from app.errors import UserError


@asking(without=["concurrency", "retry_failed"])
def rehearse(
    slug: StudySlug,
    url: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            help="The address, as students reach it, of a server on this database. "
            "Default: start one on this machine.",
        ),
    ] = "",
    students: Annotated[
        int, typer.Option(min=1, max=200, help="Simulated students. They all come at once.")
    ] = 30,
    turns: Annotated[int, typer.Option(min=1, max=100, help="Messages in each chat.")] = 6,
    pause: Annotated[
        float, typer.Option(min=0, max=120, help="Mean seconds from a reply to the next message.")
    ] = 20,
    enrolled: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=1_000_000,
            help="Students of the real study. Default: its unused codes, or 30.",
        ),
    ] = None,
    lesson_turns: Annotated[
        int | None,
        typer.Option(
            min=1, max=200, help="A real student's messages in a lesson. Default: 2 a minute."
        ),
    ] = None,
    tutor_model: Annotated[
        str,
        typer.Option(metavar="MODEL", help="In place of STRATL_MODEL, for a draft or the demo."),
    ] = "",
    student_model: StudentModel = "",
    judge_model: Annotated[
        str,
        typer.Option(metavar="MODEL", help="A model that scores the transcripts. Default: none."),
    ] = "",
    *,
    asked: RunOptions,
) -> None:
    """Send a simulated class through the real server, and print a go or no-go list.

    The sessions are pilot data, in a class of their own. A no-go exits 0, as a go does.

    Run it with the server's own settings, and not during a lesson. The JSON adds `study`,
    `verdict`, `checks`, `projection` (the real study's cost), `arms` and `conditions`.
    """
    from app.cli.database import in_database
    from app.cli.lab import running
    from app.cli.lab.sources import pictures_for
    from app.lab.rehearse.setup import RehearsalOptions, rehearsal_of
    from app.lab.runs.cost import read_prices
    from app.lab.runs.records import StudyTried

    if math.isnan(pause):
        raise UserError("Give --pause as a number of seconds, from 0 to 120.")
    providers = running.own_providers()
    choices = RehearsalOptions(
        study=slug,
        url=url,
        students=students,
        turns=turns,
        pause=pause,
        seed=asked.seed,
        tutor_model=tutor_model,
        student_model=student_model,
        judge_model=judge_model,
        enrolled=enrolled,
        lesson_turns=lesson_turns,
        prices=read_prices(asked.price or ()),
    )
    run = in_database(lambda db, act: rehearsal_of(db, choices, providers))
    study = StudyTried(run.study, run.study_key)
    prices = run.outlook.prices if run.outlook else None
    pictures = pictures_for(
        [each.statement for each in run.design.problems], {}, providers.settings
    )
    made = running.carry_out(run, providers, asked, study=study, prices=prices, pictures=pictures)
    print(f"Verdict: {made.data['verdict']}", file=sys.stderr)
