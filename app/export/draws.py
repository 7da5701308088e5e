"""Each draw of a trial, with what the student's next message showed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from app.content.problem import Problem
from app.export.cells import Record, iso_time
from app.export.versions import Versions
from app.llm.chat import Ending
from app.study.trials import right_answer_features
from app.tutor.strategies.strategy import Strategy
from app.tutor.trace import with_implications

# The letters that raters gave, by session and turn.
Labels = Mapping[tuple[str, int], str]


def draws_of(
    turns: Sequence[Any],
    sessions: Mapping[str, Record],
    labels: Labels,
    attempts: Sequence[Record],
    versions: Versions,
) -> Iterator[Record]:
    """`turns` are whole sessions', in order."""
    solved = defaultdict(list)
    for attempt in (attempt for attempt in attempts if attempt["correct"]):
        solved[attempt["session_id"]].append(attempt["at"])
    for turn, after in zip_longest(turns, turns[1:]):
        if not turn.draws:
            continue
        session, design = sessions[turn.session_id], versions.designs[turn.design_id]
        steering = design.tutor(session["condition"]).steering
        assert steering
        strategy, problem = steering.strategy, design.problem(session["problem"])
        traced, labelled, follows = None, None, after and after.session_id == turn.session_id
        if after and follows:
            traced = None if after.tracer_fallback else after.features
            # Raters label with one list of features, which may not be this strategy's.
            if strategy.features == design.features:
                labelled = labels.get((after.session_id, after.number))
        next_message = "none" if not follows else "untraced" if traced is None else "traced"
        # One who goes on to the answer box has not left, and a move that solves must not lose.
        until = iso_time(after.sent_at) if after and follows else None
        times = (at for at in solved[turn.session_id] if iso_time(turn.sent_at) < at)
        if any(not until or at < until for at in times) and (
            right := right_answer_features(strategy)
        ):
            next_message, traced, labelled = "answer", right, right
        for name, drawn in turn.draws.items():
            arrow = strategy.tried_arrows[name]
            moves = [arrow.to, strategy.trials[name].otherwise or ""]
            move, rival = moves if drawn else reversed(moves)
            yield session | {
                "turn": turn.number,
                "trial": name,
                "chance": strategy.trials[name].chance,
                "drawn": int(drawn),
                "success": _success(strategy, name, problem, traced) or 0,
                "move": move or None,
                "delivered": int(_was_delivered(turn, move, rival)),
                "next_message": next_message,
                "rater_success": _success(strategy, name, problem, labelled),
            }


def _success(strategy: Strategy, trial: str, problem: Problem, letters: str | None) -> int | None:
    if letters is None:
        return None
    features = {*with_implications(strategy, problem, letters)}
    return int(strategy.tests[strategy.trials[trial].success](features))


def _was_delivered(turn: Any, move: str, rival: str) -> bool:
    intents = {"", *(turn.intents or "").split()}
    is_steered = turn.reply_status == Ending.COMPLETE and not turn.stood_in
    return is_steered and move in intents and (not rival or rival not in intents)
