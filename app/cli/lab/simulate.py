"""`stratl simulate`"""

import sys
from typing import Annotated

import typer

from app.cli.arguments import names_in
from app.cli.lab.options import JudgeModel, RunOptions, StudentModel, TutorModel, asking

_SEVERAL = "Names or files, with commas between them."


@asking()
def simulate(
    study: Annotated[
        str,
        typer.Argument(
            metavar="STUDY", help="A study's file or slug. Default: the paper's simulated study."
        ),
    ] = "",
    conditions: Annotated[
        list[str] | None,
        typer.Option("--conditions", "--condition", metavar="NAMES", help=_SEVERAL),
    ] = None,
    problems: Annotated[
        list[str] | None, typer.Option("--problems", "--problem", metavar="NAMES", help=_SEVERAL)
    ] = None,
    personas: Annotated[
        list[str] | None,
        typer.Option(
            "--personas",
            "--persona",
            metavar="NAMES",
            help="Files, or of ninth-grader (the default), eager, stuck, answer-begging, "
            "off-topic and misconception; or all.",
        ),
    ] = None,
    misconception: Annotated[
        str, typer.Option(metavar="TEXT", help="A wrong idea for the students to hold.")
    ] = "",
    conversations: Annotated[
        int,
        typer.Option(
            min=1, max=5000, help="Conversations for each condition, problem and persona."
        ),
    ] = 3,
    turns: Annotated[
        int,
        typer.Option(min=1, max=50, help="Turns in a conversation, unless a goodbye comes first."),
    ] = 12,
    tutor_model: TutorModel = "",
    student_model: StudentModel = "",
    judge_model: JudgeModel = "",
    *,
    asked: RunOptions,
) -> None:
    """Try conditions on simulated students, and have a model score the transcripts.

    With no arguments, it runs the simulated study of Puech et al. (2025): three conversations for
    each of two problems and four conditions.

    An item is one conversation. It ends early at a goodbye, or when the student leaves. A frozen
    study is tried as it was frozen. Of a study with lessons, each condition with a chat is played
    on its own problems, and other steps are left out. The JSON adds `arms`, which says what each
    condition ran with.
    """
    from app.cli.lab import running
    from app.cli.lab.sources import library_for, pictures_for, study_named
    from app.lab.simulate.setup import SimulationOptions, prices_in, simulation_of
    from app.lab.students.persona import bundled_personas, load_persona

    providers = running.own_providers()
    source = study_named(study, providers.settings)
    choices = SimulationOptions(
        conditions=names_in(conditions, "--conditions"),
        problems=names_in(problems, "--problems"),
        personas=[
            persona
            for name in names_in(personas, "--personas")
            for persona in (bundled_personas() if name.lower() == "all" else [load_persona(name)])
        ],
        misconception=misconception,
        conversations=conversations,
        turns=turns,
        seed=asked.seed,
        tutor_model=tutor_model,
        student_model=student_model,
        judge_model=judge_model,
    )
    read = source.document.pictures if source.document else {}
    library = library_for(providers.settings, read)
    is_whole = not source.protocol.lessons and all(
        arm.tutor == "chat" for arm in source.protocol.conditions
    )
    with source.explaining(changed=bool(conditions or problems) or not is_whole):
        simulation = simulation_of(source.protocol, source.frozen, library, choices, providers)
    for sentence in simulation.left_out:
        print(sentence, file=sys.stderr)
    prices = {} if tutor_model else prices_in(source.protocol, simulation)
    pictures = pictures_for(simulation.model_dump(), read, providers.settings)
    running.carry_out(
        simulation, providers, asked, study=source.stored, prices=prices, pictures=pictures
    )
