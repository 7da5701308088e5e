"""The embedded tutor's replies to a fixed set of turns: what they say, and how long they take.

`run` adds each turn to a file, and goes on where it stopped. A reader then fills in each line's
`is_false`, `gives_answer` and `follows`, and `report` counts them.

The students' messages are model-written. `first_tutor_turns/replies.jsonl` has replies that were
labelled once, by a model that knew the set-up. A reply is false if it says or takes for granted
something untrue. Waits are medians, once the model is warm. The targets are under 10 false replies
in 100, the answer in under 5 of V1's, over 80 that follow their intents, and 4 s to a first word.
"""

import argparse
import asyncio
import contextlib
import json
import statistics
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import yaml

from app.content.problem import Problem, load_problem
from app.llm.connect import connect
from app.llm.embedded.provider import EmbeddedModel
from app.settings import Settings
from app.study.conditions.condition_file import make_tutor
from app.study.demo import demo_conditions
from app.tutor.conversation import Conversation, Exchange
from app.tutor.turn import expect_chat, take_turn
from app.tutor.tutor import Tutor, default_prompts

TURNS = Path(__file__).with_name("first_tutor_turns") / "turns.yaml"
LABELS = ("is_false", "gives_answer", "follows")

Row = dict[str, Any]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["run", "report"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--name", default="default", help="of this set-up, in the file")
    parser.add_argument("--model", default="", help="as STRATL_MODEL; else the default")
    parser.add_argument("--turns", choices=["comparing", "tuning", "held_out"], default="held_out")
    parser.add_argument("--arms", nargs="+", default=["V1", "V2"])
    parser.add_argument("--solution", action=argparse.BooleanOptionalAction)
    parser.add_argument("--plain", action="store_true", help="a provider's prompt, and no checks")
    options = parser.parse_args()
    if options.action == "run":
        asyncio.run(_run(options))
    else:
        _report(_rows(options.file))


def _rows(file: Path) -> list[Row]:
    return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


async def _run(options: argparse.Namespace) -> None:
    settings = Settings(model=options.model, reply_timeout=900)
    tutors = {}
    for condition in demo_conditions(settings):
        chosen = condition.model_copy(update={"sees_solution": options.solution})
        tutor = make_tutor(chosen, settings)
        plain = {"grounding": None} if options.plain else {}
        tutors[condition.name] = tutor.model_copy(update=plain)
    done = {(row["name"], row["arm"], row["chat"]) for row in _rows(options.file)}
    async with contextlib.aclosing(connect(settings)) as provider:
        assert isinstance(provider, EmbeddedModel), "Unset the provider's settings."
        for name, chats in yaml.safe_load(TURNS.read_bytes())[options.turns].items():
            for number, messages in enumerate(chats):
                for arm in options.arms:
                    chat = f"{options.turns}/{name}/{number}"
                    if (options.name, arm, chat) in done:
                        continue
                    rows = await _chat(provider, tutors[arm], load_problem(name), messages)
                    with options.file.open("a") as file:
                        for row in rows:
                            whose = {"name": options.name, "arm": arm, "chat": chat}
                            print(json.dumps(whose | row, ensure_ascii=False), file=file)


async def _chat(
    provider: EmbeddedModel, tutor: Tutor, problem: Problem, messages: list[str]
) -> list[Row]:
    greeting, earlier, rows = default_prompts().greeting, list[Exchange](), []
    expect_chat(provider, tutor, problem, greeting)
    for message in messages:
        await provider.until_idle()  # As it would be, while a student reads and types.
        shown: list[float] = []

        def on_text(text: str, shown: list[float] = shown) -> None:
            shown.extend([time.monotonic()] if text else [])

        started = time.monotonic()
        conversation = Conversation(problem, greeting, tuple(earlier), message)
        record = await take_turn(provider, tutor, conversation, on_text)
        ended = time.monotonic()
        earlier.append(record.exchange())
        rows.append(
            {
                "student": message,
                "intents": record.selection.intents if record.selection else None,
                "reply": record.tutor_text,
                "ending": record.ending,
                "struck": [each.sentence for each in record.struck],
                "first_word_s": round(min([*shown, ended]) - started, 1),
                "whole_s": round(ended - started, 1),
                **dict.fromkeys(LABELS),
            }
        )
    provider.forget_expected()
    return rows


def _report(rows: list[Row]) -> None:
    groups = defaultdict(list)
    for row in rows:
        groups[row["chat"].partition("/")[0], row["name"], row["arm"]].append(row)
    for key, own in groups.items():
        counts = []
        for label in LABELS:
            marks = [row[label] for row in own if row[label] is not None]
            counts.append(f"{label} {sum(marks)}/{len(marks)}")
        waits = (
            f"{wait} {statistics.median(row[wait] for row in own):.1f}"
            for wait in ("first_word_s", "whole_s")
        )
        print(*key, *counts, f"struck {sum(bool(row['struck']) for row in own)}", *waits, sep=", ")


if __name__ == "__main__":
    main()
