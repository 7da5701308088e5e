"""Score an act tagger on chunks that it was not fitted to, and time it.

python -m benchmarks.acts [--data FOLDER] [--model NAME] [--chunks N]

Neither set was labelled by a person: see `acts_held_out/README.md`. The targets are a macro-F1 of
0.75, and 200 chunks a second on one thread. The embedded model is far worse than the local tagger.
"""

import argparse
import contextlib
import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from app.acts.chunks import chunks_of
from app.acts.dialogue import in_context
from app.acts.fitting import Labelled, labelled_in
from app.acts.local import tags_of
from app.acts.tags import MANNERS, TAGS
from app.lab.acts.experiment import ModelTagger, Untagged
from app.lab.runs.providers import Providers
from app.loop import run
from app.settings import load_settings
from benchmarks.acts_public import key_of, sampled

HELD_OUT = Path(__file__).with_name("acts_held_out")

Pairs = Sequence[tuple[str, str]]  # Each is the tag that was given, and the label.


def written() -> list[Labelled]:
    return [it for dialogue in labelled_in(HELD_OUT / "written.txt") for it in dialogue]


def public(data: Path) -> Iterator[Labelled]:
    """A message that is now split otherwise has no labels, and is left out."""
    labels = json.loads((HELD_OUT / "public-tags.json").read_text("utf-8"))
    for number, (_, messages) in enumerate(sampled(data)):
        for place, it in enumerate(in_context([(who, chunks_of(text)) for who, text in messages])):
            tags = [labels.get(key_of(number, place, chunk)) for chunk in it.chunks]
            if tags and all(tags):
                yield it, tags


def f1_by_tag(pairs: Pairs) -> dict[str, float]:
    hits = Counter(given for given, label in pairs if given == label)
    either = Counter(tag for pair in pairs for tag in pair)
    return {tag: 2 * hits[tag] / either[tag] for tag in TAGS if either[tag]}


def macro_f1(pairs: Pairs) -> float:
    return statistics.fmean(f1_by_tag(pairs).values())


async def by_model(name: str, messages: Sequence[Labelled]) -> list[list[str]]:
    """A message that it fails on has no tags."""
    async with contextlib.aclosing(Providers(load_settings())) as providers:
        model, found = providers.find(name), list[list[str]]()
        tagger = ModelTagger.under(providers.settings_for(model))
        for message, _ in messages:
            try:
                found.append(await tagger.tags_of(providers.connect(model), message))
            except Untagged:
                found.append([])
        return found


def report(name: str, messages: Sequence[Labelled], model: str | None) -> None:
    tags_of(messages[0][0])  # So that loading is not timed.
    began = time.perf_counter()
    given = run(by_model(model, messages)) if model else [tags_of(it) for it, _ in messages]
    seconds = time.perf_counter() - began
    each = [[*zip(a, b, strict=True)] for a, (_, b) in zip(given, messages, strict=True) if a]
    pairs, draw = [it for message in each for it in message], random.Random(0)
    resampled = (draw.choices(each, k=len(each)) for _ in range(1000))
    cuts = statistics.quantiles((macro_f1([it for m in r for it in m]) for r in resampled), n=40)
    print(f"{name}: {len(pairs)} chunks, and {len(messages) - len(each)} messages that failed")
    print(f"  macro-F1 {macro_f1(pairs):.3f} ({cuts[0]:.3f} to {cuts[-1]:.3f})")
    print(f"  accuracy {statistics.fmean(a == b for a, b in pairs):.3f}")
    print(f"  {len(pairs) / seconds:,.2f} chunks a second")
    print("  F1", ", ".join(f"{tag} {it:.2f}" for tag, it in f1_by_tag(pairs).items()))
    for manner, tags in MANNERS.items():
        ours, theirs = (statistics.fmean(it[side] in tags for it in pairs) for side in (0, 1))
        print(f"  {manner}: {ours:.1%} by the tagger, {theirs:.1%} by the labels")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="has bridge.json, mathdial.jsonl, mrbench.json")
    parser.add_argument("--model", help="a language model, in place of the local tagger")
    parser.add_argument("--chunks", type=int, help="about this many of each set, drawn at random")
    asked = parser.parse_args()
    sets = {"written": written()} | ({"public": [*public(asked.data)]} if asked.data else {})
    for name, messages in sets.items():
        if asked.chunks:
            share = min(1, asked.chunks / sum(len(tags) for _, tags in messages))
            messages = random.Random(0).sample(messages, max(2, round(share * len(messages))))
        report(name, messages, asked.model)


if __name__ == "__main__":
    main()
