"""`stratl strategy ...`"""

import json
from typing import Annotated

import typer

from app.cli.arguments import STANDARD_INPUT, AsJson, JsonLines
from app.errors import UserError

commands = typer.Typer(
    help="Work with a teaching strategy.", no_args_is_help=True, rich_markup_mode=None
)

StrategyName = Annotated[str, typer.Argument(metavar="STRATEGY", help="A bundled name, or a path.")]


@commands.command()
def check(name: StrategyName, as_json: AsJson = False) -> None:
    """Name the line and the cause of each mistake.

    It also warns of unreachable intents, arrows that can never fire, and intents that contradict
    each other. Warnings alone exit 0.

    Its other warnings are of an intent with no instruction, an arrow whose intent is always
    displaced, and two intents that displace each other. It does not read instructions, so it knows
    only the contradictions that are declared.

    A mistake exits 1. `--json` prints `ok`, `mistakes` and `warnings`. Each of the last two is a
    list of `line` and `message`.
    """
    from app.cli.checking import check_file
    from app.files.reading import find_file
    from app.render.wording import counted
    from app.tutor.strategies.check import blanks_in, strategy_warnings
    from app.tutor.strategies.strategy import STRATEGIES, Strategy

    def summary(it: Strategy) -> str:
        parts = {"feature": len(it.features), "intent": len(it.intents), "arrow": len(it.arrows)}
        parts |= {"trial": len(it.trials)} if it.trials else {}
        return ", ".join(counted(count, noun) for noun, count in parts.items())

    path = find_file(name, STRATEGIES, "strategy")
    check_file(
        path, Strategy, blanks_in, strategy_warnings, summary, shown_as=name, as_json=as_json
    )


@commands.command()
def schema() -> None:
    """Print the JSON Schema of a strategy file, for an editor to check it as you type."""
    from app.tutor.strategies.strategy import Strategy

    print(json.dumps(Strategy.model_json_schema(), indent=2))


@commands.command("select")
def select_intents(name: StrategyName, file: JsonLines = STANDARD_INPUT) -> None:
    """Follow a strategy's arrows, for each line.

    Reads {"intents": ["seek_strategy"], "features": "ag"}, and prints {"intents": [...]}. A trial
    takes its arrow's own intent, unless the line has "draws": {"ID": false}.

    The answer then has the `draws` of the trials that held.
    """
    from app.cli.lines import SelectLine
    from app.files.mistakes import suggestion
    from app.files.reading import read_json_lines
    from app.tutor.select import select
    from app.tutor.strategies.strategy import load_strategy

    strategy = load_strategy(name)
    for where, line in read_json_lines(file, SelectLine):
        try:
            current = strategy.read_intents(line.intents)
            features = strategy.read_features(line.features)
        except ValueError as error:
            raise UserError(f"{where}: {error}") from None
        if unknown := sorted(line.draws.keys() - strategy.trials.keys()):
            advice = suggestion(unknown[0], strategy.trials)
            raise UserError(f"{where}: {unknown[0][:80]!r} is not a trial; {advice}")
        selection = select(strategy, current, features, line.draws)
        drawn = {"draws": dict(selection.draws)} if selection.draws else {}
        print(json.dumps({"intents": selection.intents} | drawn))
