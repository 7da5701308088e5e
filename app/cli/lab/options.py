"""The options that every command of the lab takes, declared once."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from app.cli.arguments import AsJson

_WHERE = "NAME, NAME@provider or @embedded. Default: STRATL_MODEL."
TutorModel = Annotated[str, typer.Option(metavar="MODEL", help=f"The tutor's model: {_WHERE}")]
StudentModel = Annotated[
    str,
    typer.Option(metavar="MODEL", help="The model that plays the students. Default: STRATL_MODEL."),
]
JudgeModel = Annotated[
    str, typer.Option(metavar="MODEL", help="The model that scores. Default: STRATL_MODEL.")
]


@dataclass(frozen=True)
class RunOptions:
    """In the order of --help."""

    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The run's folder. Name it again to resume the run."),
    ] = None
    limit: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="Stop at this many items, counting those that are done. The first are a "
            "balanced sample.",
        ),
    ] = None
    seed: Annotated[
        int,
        typer.Option(
            min=0,
            max=2**31,
            help="Fixes the order, and the seed of each call, which not every provider honours.",
        ),
    ] = 0
    concurrency: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=1000,
            help="Calls under way at once, never over STRATL_MAX_MODEL_CALLS. Default: 8, or"
            " 1 for the embedded model.",
        ),
    ] = None
    price: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[NAME=]IN/OUT",
            help="The price of a million tokens read and written, such as 0.50/2. With NAME,"
            " that of one model.",
        ),
    ] = None
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Print the estimated cost, and call no model.")
    ] = False
    retry_failed: Annotated[
        bool, typer.Option("--retry-failed", help="Also make the failed calls and judgments again.")
    ] = False
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Start without asking.")] = False
    as_json: AsJson = False


Command = Callable[..., None]


def asking(*, without: Sequence[str] = ()) -> Callable[[Command], Command]:
    """Typer sees these options in place of a command's parameter `asked`, which gets them."""
    shared = inspect.signature(RunOptions).parameters.values()
    options = [option for option in shared if option.name not in without]

    def with_options(command: Command) -> Command:
        own = [it for it in inspect.signature(command).parameters.values() if it.name != "asked"]
        signature = inspect.Signature([*own, *options])

        @functools.wraps(command)
        def called(*arguments: Any, **named: Any) -> None:
            given = signature.bind(*arguments, **named).arguments
            asked = RunOptions(**{it.name: given.pop(it.name, it.default) for it in options})
            command(**given, asked=asked)

        called.__signature__ = signature  # type: ignore[attr-defined]
        called.__annotations__ = {it.name: it.annotation for it in signature.parameters.values()}
        return called

    return with_options
