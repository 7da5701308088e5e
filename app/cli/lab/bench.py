"""`stratl bench`"""

import sys
from typing import Annotated

import typer

from app.cli.arguments import AsJson
from app.errors import UserError


def bench(
    students: Annotated[int, typer.Option(min=1, max=20_000, help="Simulated students.")] = 120,
    seconds: Annotated[
        float, typer.Option(min=1, max=3600, help="How long the students chat.")
    ] = 60,
    every: Annotated[
        float, typer.Option(min=1, max=600, help="Mean seconds between a student's messages.")
    ] = 30,
    arms: Annotated[
        str,
        typer.Option(
            help="The tutors to time, which share the students equally. `template` is a new "
            "study as it comes."
        ),
    ] = "V2,V1-fast,V1-full,V1-early,V1-features-first,template",
    workers: Annotated[int, typer.Option(min=1, max=64, help="Server processes.")] = 1,
    at_once: Annotated[
        bool, typer.Option("--at-once", help="All students press Send together.")
    ] = False,
    earlier_turns: Annotated[
        int, typer.Option(min=0, max=150, help="Turns that each conversation starts with.")
    ] = 0,
    equal_waits: Annotated[
        bool, typer.Option("--equal-waits", help="Hold back the faster arms.")
    ] = False,
    as_json: AsJson = False,
    boards: Annotated[
        int | None,
        typer.Option(min=0, max=1000, help="Open boards. Default: one for each class of 32."),
    ] = None,
    newcomers: Annotated[
        int, typer.Option(min=0, max=20_000, help="More students, who log in as the others chat.")
    ] = 0,
) -> None:
    """Time the real server with simulated students, against a scripted model on loopback.

    It calls no provider. It uses a temporary SQLite file or, if STRATL_DATABASE_URL is set, a
    temporary schema on that Postgres: do not run it during a lesson.
    """
    from app.classroom.chat.messages import MAX_TURNS
    from app.files.mistakes import suggestion
    from app.lab.bench.figures import report
    from app.lab.bench.load import ARMS, Plan
    from app.lab.bench.run import run_bench
    from app.loop import run
    from app.settings import load_settings

    known = {name.lower(): name for name in ARMS}
    named = arms.lower().replace(",", " ").split()
    for name in named or [""]:
        if name not in known:
            raise UserError(f"There is no arm {name!r}; {suggestion(name, list(ARMS))}")
    if not earlier_turns + seconds / every < MAX_TURNS * 0.9:
        raise UserError(f"A chat has {MAX_TURNS} turns at most. Lower --seconds, or raise --every.")
    plan = Plan(
        arms=tuple(dict.fromkeys(known[name] for name in named)),
        students=students,
        seconds=seconds,
        every=every,
        workers=workers,
        at_once=at_once,
        earlier_turns=earlier_turns,
        equal_waits=equal_waits,
        boards=boards,
        newcomers=newcomers,
    )
    figures = run(run_bench(plan, load_settings(), lambda step: print(step, file=sys.stderr)))
    print(figures.model_dump_json() if as_json else "\n".join(report(figures)))
