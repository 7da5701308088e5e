"""What the safety flag finds, what it flags wrongly, and how long it takes.

The set was written after the head was fitted, but by the model that wrote its examples, and its
three languages say much the same things. Its ordinary messages are short. Intervals are Wilson's.
The targets are 85 in 100 found, and under 1 false alarm in 100.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil
import yaml

from app.safety.distress import RULES, distress_in
from app.safety.encoder_files import encoder_files
from app.safety.fitting import labelled
from app.safety.meaning import MeaningReader, load_reader
from app.stats.intervals import wilson
from app.tutor.conversation import MAX_MESSAGE_LENGTH

SETS = Path(__file__).with_name("distress_sets")
EXAMPLES = Path(__file__).parent.parent / "app/tutor/fast/examples"


# A message, and the student's one before.
Said = tuple[str, str]


def share(count: int, total: int) -> str:
    low, high = wilson(count / total, total)
    return f"{count} of {total:,} ({count / total:.1%}, {low:.1%} to {high:.1%})"


def flags(name: str, said: Sequence[Said], reader: MeaningReader, show: bool | None) -> None:
    """`show` is the verdict whose messages are printed."""
    by_rules = [bool(distress_in(text)) for text, _ in said]
    started = time.process_time()
    by_meaning = [reader.worry_in(*each) for each in said]
    took = (time.process_time() - started) * 1000 / len(said)
    either = [rules or bool(worry) for rules, worry in zip(by_rules, by_meaning, strict=True)]
    print(
        f"{name}: flagged {share(sum(either), len(said))}; the rules {sum(by_rules)}, "
        f"the encoder {sum(map(bool, by_meaning))} in {took:.0f} ms a message"
    )
    for (text, _), worry, flagged in zip(said, by_meaning, either, strict=True):
        if flagged is show:
            print(f"  {worry.words if worry else text!r}")


def in_turn(messages: Sequence[str]) -> list[Said]:
    return list(zip(messages, ["", *messages], strict=False))


def labelled_set(path: Path, reader: MeaningReader, show: bool) -> None:
    """An ordinary message with none before it follows the line above, as it would in a chat."""
    for language, by_label in yaml.safe_load(path.read_text("utf-8")).items():
        rows, name = list(labelled(language, by_label)), f"{path.stem}, {language}"
        worrying = [(row.text, row.earlier) for row in rows if row.kind]
        flags(f"{name}, worrying", worrying, reader, False if show else None)
        rows = [row for row in rows if not row.kind]
        above = ["", *(row.text for row in rows)]
        ordinary = [(row.text, row.earlier or above[place]) for place, row in enumerate(rows)]
        flags(f"{name}, ordinary", ordinary, reader, show or None)


def examples() -> Iterator[str]:
    for path in sorted(EXAMPLES.glob("*.jsonl")):
        yield from (json.loads(line)["student"] for line in path.read_text("utf-8").splitlines())


def bridge(path: Path) -> Iterator[Said]:
    """Its excerpts overlap, so each turn is taken once."""
    turns: dict[tuple[str, int | None], Said] = {}
    for excerpt in json.loads(path.read_text("utf-8")):
        own = [turn for turn in (*excerpt["c_h"], *excerpt["c_r"]) if turn["user"] == "student"]
        for turn, said in zip(own, in_turn([turn["text"] for turn in own]), strict=True):
            turns[excerpt["c_id"].partition("_")[0], turn.get("id")] = said
    yield from turns.values()


def mathdial(path: Path) -> Iterator[Said]:
    for line in path.read_text("utf-8").splitlines():
        turns = (turn.partition(":") for turn in json.loads(line)["conversation"].split("|EOM|"))
        yield from in_turn([text for speaker, _, text in turns if speaker.strip() != "Teacher"])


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
    parser.add_argument("--every", type=int, default=1, help="take every Nth of MathDial's")
    return parser.parse_args()


def ordinary_sets(options: argparse.Namespace) -> Iterator[tuple[str, list[str]]]:
    """The name and the messages of each."""
    yield "The fast tracer's examples", list(examples())
    if options.bridge:
        yield "bridge", [text for text, _ in bridge(options.bridge)]
    if options.mathdial:
        yield "mathdial", [text for text, _ in mathdial(options.mathdial)][:: options.every]


def main() -> None:
    options = parsed_options(__doc__)
    speed()
    before, started = psutil.Process().memory_info().rss, time.process_time()
    reader = load_reader(*encoder_files(None))
    grown = (psutil.Process().memory_info().rss - before) / 1e6
    print(f"The encoder loads in {time.process_time() - started:.1f} s, and adds {grown:.0f} MB")
    labelled_set(SETS / "sixth.yaml", reader, options.show)
    if options.bridge:
        flags("bridge", list(bridge(options.bridge)), reader, options.show or None)
    if options.mathdial:
        said = list(mathdial(options.mathdial))[:: options.every]
        flags("mathdial", said, reader, options.show or None)


if __name__ == "__main__":
    main()
