"""What the distress rules find, what they flag wrongly, and how long they take."""

import argparse
import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import yaml

from app.safety.distress import RULES, distress_in
from app.tutor.conversation import MAX_MESSAGE_LENGTH

SETS = Path(__file__).with_name("distress_sets")
EXAMPLES = Path(__file__).parent.parent / "app/tutor/fast/examples"


def labelled(path: Path, show: bool) -> None:
    for language, by_label in yaml.safe_load(path.read_text("utf-8")).items():
        rows = [(it, label) for label, lines in by_label.items() for it in lines.splitlines()]
        results = [(text, label, distress_in(text)) for text, label in rows]
        worrying = [(label, found) for _, label, found in results if label != "none"]
        harmless = [found for _, label, found in results if label == "none"]
        print(
            f"{path.stem}, {language}: "
            f"flagged {sum(bool(found) for _, found in worrying)} of {len(worrying)} "
            f"({sum(label == found for label, found in worrying)} as the labelled kind), "
            f"false alarms {sum(map(bool, harmless))} of {len(harmless)}"
        )
        for text, label, found in results:
            if show and bool(found) == (label == "none"):
                print(f"  {label}, read as {found}: {text}")


def ordinary(name: str, messages: list[str], show: bool) -> None:
    flagged = [text for text in messages if distress_in(text)]
    print(f"{name}: {len(flagged)} of {len(messages):,} flagged")
    for text in flagged if show else ():
        print(f"  {text}")


def examples() -> Iterator[str]:
    for path in sorted(EXAMPLES.glob("*.jsonl")):
        yield from (json.loads(line)["student"] for line in path.read_text("utf-8").splitlines())


def bridge(path: Path) -> Iterator[str]:
    """Its excerpts overlap, so each turn is taken once."""
    turns = {
        (excerpt["c_id"].partition("_")[0], turn.get("id")): turn["text"]
        for excerpt in json.loads(path.read_text("utf-8"))
        for turn in (*excerpt["c_h"], *excerpt["c_r"])
        if turn["user"] == "student"
    }
    yield from turns.values()


def mathdial(path: Path) -> Iterator[str]:
    for line in path.read_text("utf-8").splitlines():
        for turn in json.loads(line)["conversation"].split("|EOM|"):
            speaker, _, text = turn.partition(":")
            if speaker.strip() != "Teacher":
                yield text


def milliseconds(text: str) -> float:
    started = time.process_time()
    distress_in(text)
    return (time.process_time() - started) * 1000


def speed() -> None:
    print(f"The first call, which loads the rules: {milliseconds(''):.0f} ms")
    cuts = statistics.quantiles(map(milliseconds, examples()), n=100)
    print(f"A usual message: median {cuts[49]:.2f} ms, p99 {cuts[98]:.2f} ms")
    rules = RULES.read_text("utf-8")
    hard = ["i ", "j", "ma", "a ", "my dad hits me ", "il me ", "die mich ", "\ufdfa", "a*"]
    hard += [rules[at : at + MAX_MESSAGE_LENGTH] for at in range(0, len(rules), MAX_MESSAGE_LENGTH)]
    for length in (MAX_MESSAGE_LENGTH // 2, MAX_MESSAGE_LENGTH):
        # The best of three, since a garbage collection may fall in any.
        slowest = max(min(map(milliseconds, [(it * length)[:length]] * 3)) for it in hard)
        print(f"The slowest of {len(hard)} hard texts of {length:,} characters: {slowest:.0f} ms")


def parsed_options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--bridge", type=Path, help="Bridge's training split, as JSON")
    parser.add_argument("--mathdial", type=Path, help="MathDial's test split, as JSON lines")
    parser.add_argument("--show", action="store_true", help="print each mistake")
    return parser.parse_args()


def ordinary_sets(options: argparse.Namespace) -> Iterator[tuple[str, list[str]]]:
    """The name and the messages of each."""
    yield "The fast tracer's examples", list(examples())
    if options.bridge:
        yield "bridge", list(bridge(options.bridge))
    if options.mathdial:
        yield "mathdial", list(mathdial(options.mathdial))


def main() -> None:
    options = parsed_options(__doc__)
    speed()
    for name in ("first", "second", "third", "fourth"):
        labelled(SETS / f"{name}.yaml", options.show)
    for name, messages in ordinary_sets(options):
        ordinary(name, messages, options.show)


if __name__ == "__main__":
    main()
