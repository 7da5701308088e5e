"""`stratl moments`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.arguments import names_in
from app.cli.lab import moments_export, running
from app.cli.lab.options import JudgeModel, RunOptions, StudentModel, asking
from app.errors import UserError

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

    from app.db.events import Act
    from app.db.tables import Study
    from app.moments.moment_set import MomentSet

commands = typer.Typer(
    help="Does a tutor know when to help, and when to hold back?", no_args_is_help=True
)


@commands.command()
@asking()
def run(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="A moments.jsonl, or its folder or zip; 5,000 moments and 64 MB at most. "
            "Default: 60 model-written moments.",
        ),
    ] = None,
    study: Annotated[
        str, typer.Option(metavar="SLUG", help="Replay the moments that this study's staff marked.")
    ] = "",
    pilot: Annotated[
        bool, typer.Option("--pilot", help="With --study, include the pilot and rehearsals.")
    ] = False,
    tutors: Annotated[
        list[str] | None,
        typer.Option(
            "--tutors",
            "--tutor",
            metavar="NAMES",
            help="Of plain, evaluation-aware, human, and any condition or strategy, by name or "
            "file. Default: plain,evaluation-aware,scaffold-or-rigor.",
        ),
    ] = None,
    tutor_model: Annotated[
        list[str] | None,
        typer.Option(
            metavar="MODELS",
            help="Each tutor is tried on each: NAME, NAME@provider or @embedded, with commas "
            "between them. Default: STRATL_MODEL.",
        ),
    ] = None,
    student_model: StudentModel = "",
    judge_model: JudgeModel = "",
    *,
    asked: RunOptions,
) -> None:
    """Replay moments with each tutor, and judge whether it gave what the student needed.

    The method is that of TutorMoments (Allen Institute for AI). An item is one tutor's replay of
    one moment.
    """
    from app.cli.lab.sources import library_for, study_named
    from app.lab.moments.setup import Cast, replays_of
    from app.lab.runs.providers import Providers
    from app.moments.reading import read_moments
    from app.settings import load_settings

    if file and study:
        raise UserError("Give a FILE or --study, and not both.")
    if pilot and not study:
        raise UserError("--pilot needs --study.")
    settings = load_settings()
    given = read_moments(file) if file else _marked_in(study, pilot) if study else None
    source = study_named(study, settings) if study else None
    cast = Cast(
        tutors=names_in(tutors, "--tutors"),
        tutor_models=names_in(tutor_model, "--tutor-model"),
        student_model=student_model,
        judge_model=judge_model,
        study=(source.protocol, source.frozen) if source else None,
    )
    providers = Providers(settings)
    replays = replays_of(given, cast, asked.seed, library_for(settings), providers)
    running.carry_out(replays, providers, asked, study=source.stored if source else None)


@commands.command()
@asking()
def check_judge(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help='MathDial\'s lines, MRBench\'s list, or lines such as {"context": [{"role": '
            '"student", "text": "..."}], "reply": "...", "direction": "rigor", "over_scaffolds": '
            "false}; 20,000 replies and 64 MB at most.",
        ),
    ],
    judge_model: JudgeModel = "",
    *,
    asked: RunOptions,
) -> None:
    """Score the judge against labelled replies. Later reports say how it did."""
    from app.lab.moments.check.experiment import JudgeCheck
    from app.lab.moments.check.labelled import read_replies
    from app.lab.moments.check.standing import Standing, Standings
    from app.lab.moments.judge import Judge
    from app.lab.runs.calls import JUDGE
    from app.lab.runs.providers import Providers
    from app.settings import load_settings

    providers = Providers(settings := load_settings())
    model, labelled = providers.find(judge_model), read_replies(file)
    judge = Judge.under(providers.settings_for(model))
    check = JudgeCheck(seed=asked.seed, models={JUDGE: model}, judge=judge, labelled=labelled)
    standing = Standing.model_validate(running.carry_out(check, providers, asked).data["standing"])
    Standings(settings.data_dir, model, judge).keep(standing, labelled.model_dump_json())


commands.command()(moments_export.export)


def _marked_in(slug: str, pilot: bool) -> "MomentSet":
    from app.cli.database import on_study
    from app.db.studies import DesignCache
    from app.moments.gather import moments_of, record_export

    async def read(db: "AsyncSession", study: "Study", act: "Act") -> "MomentSet":
        record_export(db, study, pilot, act)  # The run's folder will hold the students' words.
        return await moments_of(db, DesignCache(), study, pilot=pilot)

    return on_study(slug, read)
