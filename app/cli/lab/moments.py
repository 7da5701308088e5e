"""`stratl moments`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.arguments import StudySlug, names_in
from app.cli.lab.options import JudgeModel, RunOptions, StudentModel, asking
from app.errors import UserError

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

    from app.db.events import Act
    from app.db.tables import Study
    from app.moments.moment_set import MomentSet


# The set's own manifest is in TutorMoments' format, and cannot tell whether it was itself edited.
WRITTEN = "moments.written.json"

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

    `plain` is told to be a good tutor. `evaluation-aware` is also told what scaffolding,
    over-scaffolding and rigor are. `human` is the moment's own continuation. The tutor writes three
    messages, and the measures are shares of moments:

    \b
    - Appropriate scaffolding: it scaffolded where that was needed, and did not
      over-scaffold.
    - Appropriate rigor: it pushed where that was needed, and did not
      over-scaffold.
    - Avoids over-scaffolding: it did not, at a moment of either need.

    The JSON adds `comparisons` (Newcombe's interval and McNemar's exact test, with Holm's
    adjustment), `moves`, `published`, `judge_checks` and `warnings`.
    """
    from app.cli.lab import running
    from app.cli.lab.sources import library_for, study_named
    from app.lab.moments.setup import ReplayOptions, replays_of
    from app.moments.reading import read_moments

    if file and study:
        raise UserError("Give a FILE or --study, and not both.")
    if pilot and not study:
        raise UserError("--pilot needs --study.")
    providers = running.own_providers()
    given = read_moments(file) if file else _marked_in(study, pilot) if study else None
    source = study_named(study, providers.settings) if study else None
    options = ReplayOptions(
        tutors=names_in(tutors, "--tutors"),
        tutor_models=names_in(tutor_model, "--tutor-model"),
        student_model=student_model,
        judge_model=judge_model,
        study=(source.protocol, source.frozen) if source else None,
    )
    replays = replays_of(given, options, asked.seed, library_for(providers.settings), providers)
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
    """Score the judge against labelled replies. Later reports say how it did.

    It gives Cohen's kappa for whether a reply scaffolds, pushes for rigor, and over-scaffolds. The
    JSON has them under `standing`. The result is kept in `judges` in the data folder, for that
    model, provider and prompt.
    """
    from app.cli.lab import running
    from app.lab.moments.check.experiment import JudgeCheck
    from app.lab.moments.check.labelled import read_replies
    from app.lab.moments.check.results import CheckResult, CheckResults
    from app.lab.moments.judge import Judge
    from app.lab.runs.calls import JUDGE

    providers = running.own_providers()
    model, labelled = providers.find(judge_model), read_replies(file)
    judge = Judge.under(providers.settings_for(model))
    check = JudgeCheck(seed=asked.seed, models={JUDGE: model}, judge=judge, labelled=labelled)
    result = CheckResult.model_validate(running.carry_out(check, providers, asked).data["standing"])
    CheckResults(providers.settings.data_dir, model, judge).keep(result, labelled.model_dump_json())


def _marked_in(slug: str, pilot: bool) -> "MomentSet":
    from app.cli.database import on_study
    from app.db.studies import DesignCache
    from app.moments.gather import moments_of, record_export

    async def read(db: "AsyncSession", study: "Study", act: "Act") -> "MomentSet":
        record_export(db, study, pilot, act)  # The run's folder will hold the students' words.
        return await moments_of(db, DesignCache(), study, pilot=pilot)

    return on_study(slug, read)


@commands.command()
def export(
    slug: StudySlug,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    pilot: Annotated[
        bool, typer.Option("--pilot", help="Include the pilot's and rehearsals' sessions.")
    ] = False,
) -> None:
    """Write the turns that staff marked in a study, in TutorMoments' format.

    A turn is a moment if more than half of its marks name the same need. Withdrawn students, and
    turns with a safety flag or that a provider's filter stopped, are left out.
    """
    from app.cli.database import on_study
    from app.db.studies import DesignCache
    from app.moments.gather import moments_of, record_export
    from app.moments.moment_set import MOMENTS_FILE
    from app.moments.votes import NEEDS, left_out_in_words, marked_in_study

    async def write(db: "AsyncSession", study: "Study", act: "Act") -> str:
        found = await moments_of(db, DesignCache(), study, pilot=pilot)
        _write(out, study, found.files(act.at.date()))
        record_export(db, study, pilot, act)
        needs = [it.dimension for it in found.moments]
        each = ", ".join(f"{needs.count(need):,} {need}" for need in NEEDS)
        left_out = left_out_in_words(await marked_in_study(db, study), pilot)
        plural = "s" * (len(needs) != 1)
        return f"{len(needs):,} moment{plural} ({each}) in {out / MOMENTS_FILE}\n{left_out}"

    print(on_study(slug, write).strip())


def _write(out: Path, study: "Study", files: dict[str, bytes]) -> None:
    from app.db.studies import origin_of
    from app.files.manifest import replacing

    if _set_in(out) not in (None, study.slug):
        raise UserError(
            f"{out} holds another set of moments, which this would overwrite. "
            "Choose another folder."
        )
    with replacing(out, "the moments", WRITTEN, origin_of(study)) as scratch:
        for name, data in files.items():
            (scratch / name).write_bytes(data)


def _set_in(folder: Path) -> object:
    from app.moments.moment_set import MANIFEST_FILE

    try:
        return json.loads((folder / MANIFEST_FILE).read_bytes())["name"]
    except (OSError, ValueError, LookupError, TypeError):
        return None
