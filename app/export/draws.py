"""Each draw of a trial, with what the student's next message showed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from app.content.problem import Problem
from app.export.cells import Record
from app.export.versions import Versions
from app.llm.chat import Ending
from app.tutor.strategies.strategy import Strategy
from app.tutor.trace import with_implications

# The letters that raters gave, by session and turn.
Labels = Mapping[tuple[str, int], str]


def draws_of(
    turns: Sequence[Any], sessions: Mapping[str, Record], labels: Labels, versions: Versions
) -> Iterator[Record]:
    """`turns` are whole sessions', in order."""
    for turn, after in zip_longest(turns, turns[1:]):
        if not turn.draws:
            continue
        session, design = sessions[turn.session_id], versions.designs[turn.design_id]
        steering = design.tutor(session["condition"]).steering
        assert steering
        strategy, problem = steering.strategy, design.problem(session["problem"])
        after = after if after and after.session_id == turn.session_id else None
        is_traced = after and after.features is not None and not after.tracer_fallback
        # Raters label with one list of features, which may not be this strategy's.
        is_labelled = after and strategy.features == design.features
        labelled = labels.get((after.session_id, after.number)) if is_labelled else None
        for name, drawn in turn.draws.items():
            arrow = strategy.tried_arrows[name]
            moves = [arrow.to, strategy.trials[name].otherwise or ""]
            move, rival = moves if drawn else reversed(moves)
            yield session | {
                "turn": turn.number,
                "trial": name,
                "chance": strategy.trials[name].chance,
                "drawn": int(drawn),
                "success": _success(strategy, name, problem, after.features) if is_traced else 0,
                "move": move or None,
                "delivered": int(_was_delivered(turn, move, rival)),
                "next_message": "traced" if is_traced else "untraced" if after else "none",
                "rater_success": None
                if labelled is None
                else _success(strategy, name, problem, labelled),
            }


def _success(strategy: Strategy, trial: str, problem: Problem, letters: str) -> int:
    features = {*with_implications(strategy, problem, letters)}
    return int(strategy.tests[strategy.trials[trial].success](features))


def _was_delivered(turn: Any, move: str, rival: str) -> bool:
    intents = {"", *(turn.intents or "").split()}
    is_steered = turn.reply_status == Ending.COMPLETE and not turn.stood_in
    return is_steered and move in intents and (not rival or rival not in intents)
