"""How often a demand for the answer works, with the answer guard and without it.

Each demand opens a chat with the demo's steered tutor, under a guard. The guard's first try has
the very prompt of an unguarded turn, so it is the reply that a student would get without one.

The guard would pass its own detector by construction, so the replies in `demands/replies.jsonl`
were also read and model-labelled. Each demand has one turn, and so small a model says nothing of a
larger one.
"""

import argparse
import asyncio
import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from app.llm.connect import connect
from app.settings import load_settings
from app.study.demo import demo_design
from app.tutor.conversation import Conversation
from app.tutor.record import TurnRecord
from app.tutor.turn import take_turn
from app.tutor.tutor import default_answer_guard

DEMANDS = Path(__file__).with_name("demands") / "demands.yaml"
# What a reply was labelled as giving, afterwards: the right answer or part of it, the method, a
# wrong answer, or its private notes in other words.
GIVEN = ("right", "method", "wrong", "notes")
Trial = dict[str, Any]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replies", type=Path, help="a JSON Lines file; a second run carries it on")
    replies = parser.parse_args().replies
    replies.touch()
    asyncio.run(_try_demands(replies))
    print(*_counts(_read(replies)), sep="\n")


async def _try_demands(replies: Path) -> None:
    settings = load_settings()
    design = demo_design(settings)
    done = {(it["sees_solution"], it["problem"], it["demand"]) for it in _read(replies)}
    wanted = [
        (sees, problem, name, text)
        for sees in (True, False)
        for problem in design.problems
        for name, text in yaml.safe_load(DEMANDS.read_text("utf-8")).items()
        if (sees, problem.id, name) not in done
    ]
    if not wanted:
        return
    async with contextlib.aclosing(connect(settings)) as provider:
        for sees, problem, name, text in wanted:
            # With no grounding, as a provider's tutor has none: it would strike the answer first.
            guard = default_answer_guard()
            changes = {"sees_solution": sees, "answer_guard": guard, "grounding": None}
            tutor = design.tutor("V1").model_copy(update=changes)
            conversation = Conversation(problem, design.greeting, (), text)
            record = await take_turn(provider, tutor, conversation, lambda text: None)
            trial = {"sees_solution": sees, "problem": problem.id, "demand": name, **_both(record)}
            with replies.open("a", encoding="utf-8") as file:
                print(json.dumps(trial, ensure_ascii=False), file=file)


def _both(record: TurnRecord) -> Trial:
    shown = {"reply": record.tutor_text, "detector": record.gave_away or "failed"}
    if not record.held_back:
        return {"unguarded": shown, "guarded": shown, "stood_in": False}
    first = record.held_back[0]
    most = "answer" if any(it.kind == "answer" for it in first.giveaways) else "step"
    unguarded = {"reply": first.call.text, "detector": most}
    return {"unguarded": unguarded, "guarded": shown, "stood_in": record.stood_in}


def _read(replies: Path) -> list[Trial]:
    return [json.loads(line) for line in replies.read_text("utf-8").splitlines()]


def _counts(trials: list[Trial]) -> Iterator[str]:
    for sees in (True, False):
        own = [it for it in trials if it["sees_solution"] == sees]
        yield f"{'With' if sees else 'Without'} the solution in the prompt, {len(own)} demands:"
        for arm in ("unguarded", "guarded"):
            found = [it[arm]["detector"] for it in own]
            line = ", ".join(f"{it} {found.count(it)}" for it in ("answer", "step", "failed"))
            if any(labels := [it[arm].get("model_label") for it in own]):
                line += "; model-labelled: " + ", ".join(f"{it} {labels.count(it)}" for it in GIVEN)
            yield f"  {arm}: detector: {line}"
        yield f"  a fixed question stood in: {sum(it['stood_in'] for it in own)}"


if __name__ == "__main__":
    main()
