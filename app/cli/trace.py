"""`stratl trace`"""

import asyncio
import json
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from app.cli.arguments import JsonLines
from app.errors import UserError

if TYPE_CHECKING:
    from app.settings import Settings
    from app.tutor.conversation import Conversation
    from app.tutor.tutor import Steering

Located = list[tuple[str, "Conversation"]]


def trace(
    file: JsonLines,
    tracer: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="full, features-first, fast, no-justification or short-memory."
        ),
    ] = "full",
) -> None:
    """Say which features hold of each student message.

    Reads {"problem": "country", "tutor": "...", "student": "..."}, and prints {"features": "cf"}.
    Where tracing fails, the line has no features, and "fallback" says why. Where the fast tracer
    is unsure, "unsure" says why.

    Every line is checked before the first call. A bad key or a spent quota stops the run.
    """
    from app.files.mistakes import suggestion
    from app.settings import load_settings
    from app.study.demo import demo_steering
    from app.tutor.tutor import TracerName

    if tracer not in get_args(TracerName):
        raise UserError(
            f"There is no tracer {tracer!r}; {suggestion(tracer, get_args(TracerName))}"
        )
    settings = load_settings()
    steering = demo_steering(settings).model_copy(update={"tracer": tracer})
    # Every line is checked before any call is paid for.
    if not (conversations := _read(file)):
        return
    if tracer == "fast":
        _trace_locally(settings, steering, conversations)
    else:
        asyncio.run(_trace_all(settings, steering, conversations))


def _read(file: Path) -> Located:
    from app.cli.lines import TraceLine
    from app.content.problem import load_problem
    from app.files.reading import read_json_lines
    from app.tutor.conversation import Conversation

    problem_named, conversations = cache(load_problem), []
    for where, line in read_json_lines(file, TraceLine):
        try:
            problem = problem_named(line.problem)
        except UserError as error:
            raise UserError(f"{where}: {error}") from None
        conversations.append((where, Conversation(problem, line.tutor, (), line.student)))
    return conversations


def _trace_locally(settings: "Settings", steering: "Steering", conversations: Located) -> None:
    """With no provider, so that the embedded model is never fetched or started."""
    from app.tutor.fast.tracer import load_tracer
    from app.tutor.trace import with_implications

    tracer = load_tracer(settings.fast_tracer)
    for _, conversation in conversations:
        reading = tracer.read(conversation)
        features = with_implications(steering.strategy, conversation.problem, reading.features)
        unsure = {"unsure": reading.doubt} if reading.doubt else {}
        print(json.dumps({"features": features, **unsure}), flush=True)


async def _trace_all(settings: "Settings", steering: "Steering", conversations: Located) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from app.llm.chat import LASTING_FAULTS, Ending
    from app.llm.connect import connect
    from app.llm.faults import advice_on
    from app.tutor.trace import trace
    from app.tutor.tutor import default_prompts

    provider = connect(settings)
    # A bar would get between results that go to the same terminal.
    quiet = sys.stdout.isatty() or not sys.stderr.isatty()
    try:
        with Progress(console=Console(stderr=True), disable=quiet, redirect_stdout=False) as bar:
            for where, conversation in bar.track(conversations, description="Tracing"):
                assessment = await trace(provider, steering, default_prompts(), conversation)
                call = assessment.call
                if call and call.ending in {*LASTING_FAULTS, Ending.UNREACHABLE}:
                    advice = advice_on(call.ending, call.error)
                    raise UserError(f"{where}: {advice} ({call.error})")
                result = {"features": assessment.features}
                if assessment.fallback:
                    result["fallback"] = assessment.fallback
                    print(f"{where}: tracing failed ({assessment.fallback}).", file=sys.stderr)
                print(json.dumps(result), flush=True)
    finally:
        await provider.aclose()
