"""Fit the safety flag's head to its examples: `python -m app.safety.fitting`."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import yaml

from app.safety.distress import Distress, distress_in
from app.safety.encoder_files import encoder_files
from app.safety.meaning import HEAD, LAYERS, PROBE, SHARPNESS, meaning_of, unit
from app.safety.wording import passages, read_together, tidied
from app.settings import load_settings
from app.text.encoder import Floats
from app.text.multilingual import MultilingualEncoder
from app.text.words import folded

EXAMPLES = Path(__file__).with_name("examples")
AFTER = " >> "
PENALTY = 0.05
FOLDS = 10
# The shares of ordinary examples that may be flagged in cross-validation: alone, and after another.
# Many of them were written to be hard.
FALSE_ALARMS, FALSE_ALARMS_IN_PAIRS = 0.01, 0.005
MIXED = 0.3  # The share of examples that is also learnt beside an ordinary one.


@dataclass(frozen=True)
class DistressExample:
    language: str
    kind: Distress | None
    earlier: str
    text: str

    @property
    def whole(self) -> str:
        return f"{self.earlier} {self.text}".strip()


def labelled(language: str, by_label: dict[str, str]) -> Iterator[DistressExample]:
    for label, lines in by_label.items():
        for line in lines.splitlines():
            earlier, _, text = line.rpartition(AFTER)
            kind = None if label == "none" else Distress(label)
            yield DistressExample(language, kind, earlier, text)


def bundled_examples() -> list[DistressExample]:
    return [
        example
        for path in sorted(EXAMPLES.glob("*.yaml"))
        for example in labelled(path.stem[:2], yaml.safe_load(path.read_text("utf-8")))
    ]


def _wordings(example: DistressExample, fillers: Sequence[str]) -> list[str]:
    """What is learnt from it. Each clause of an ordinary message is ordinary too."""
    whole, chance = example.whole, random.Random(example.whole)
    wordings = [tidied(whole)] if example.kind else passages(tidied(whole)) or [tidied(whole)]
    if example.language == "fr":
        wordings.append(tidied(folded(whole).replace("'", "")))
    if chance.random() < MIXED:
        filler = chance.choice(fillers)
        wordings.append(
            tidied(f"{filler} {whole}" if chance.random() < 0.7 else f"{whole} {filler}")
        )
    return list(dict.fromkeys(wordings))


def fit(examples: Sequence[DistressExample], meaning: Callable[[str], Floats]) -> None:
    """Write the head, and print how it does in cross-validation."""
    chance = random.Random(0)
    folds = np.array([chance.randrange(FOLDS) for _ in examples])
    ordinary = [number for number, example in enumerate(examples) if not example.kind]
    fillers: dict[str, list[str]] = {example.language: [] for example in examples}
    for number in ordinary:
        if len(examples[number].whole.split()) < 9:
            fillers[examples[number].language].append(examples[number].whole)
    learnt = [
        (number, wording)
        for number, example in enumerate(examples)
        for wording in _wordings(example, fillers[example.language])
    ]
    meanings = np.array([meaning(wording) for _, wording in learnt])
    centre, spread = meanings.mean(axis=0), meanings.std(axis=0)
    points = (meanings - centre) / spread
    stored = np.round(points / np.abs(points).max(axis=1, keepdims=True) * 127).astype(np.int8)
    points = unit(stored.astype(np.float32))
    wanted = np.array(
        [[examples[number].kind is kind for kind in Distress] for number, _ in learnt]
    )
    kernel = np.exp(SHARPNESS * (points @ points.T - 1))
    inverse = np.linalg.inv(kernel + PENALTY * np.eye(len(points)))
    weights = inverse @ wanted

    @cache
    def without(fold: int) -> Floats:
        """The weights that leaving it out would give, with no new fit."""
        out, summed = (
            np.flatnonzero(folds[[number for number, _ in learnt]] == fold),
            weights.sum(1),
        )
        left = summed - inverse[:, out] @ np.linalg.solve(inverse[np.ix_(out, out)], summed[out])
        return np.asarray(left, np.float32)

    def held_out(number: int, read: Sequence[str]) -> float:
        found = (unit((meaning(passage) - centre) / spread) for passage in read if passage)
        scores = (
            np.exp(SHARPNESS * (points @ each - 1)) @ without(folds[number]) for each in found
        )
        return float(max(scores, default=0))

    def after(earlier: str, number: int) -> float:
        return held_out(number, [read_together(tidied(earlier), tidied(examples[number].text))])

    alone = np.array([held_out(n, passages(tidied(each.text))) for n, each in enumerate(examples)])
    paired = np.array([after(each.earlier, n) for n, each in enumerate(examples)])
    by_chance = []
    for number in ordinary:
        alike = (folds[number], examples[number].language)
        others = [other for other in ordinary if (folds[other], examples[other].language) == alike]
        by_chance.append(after(examples[chance.choice(others)].text, number))
    first = np.quantile(alone[ordinary], 1 - FALSE_ALARMS)
    thresholds = [first, max(first, np.quantile(by_chance, 1 - FALSE_ALARMS_IN_PAIRS))]
    arrays = {"centre": centre, "spread": spread, "weights": weights, "probe": meaning(PROBE)}
    floats = {name: values.astype(np.float32) for name, values in arrays.items()}
    np.savez_compressed(HEAD, allow_pickle=False, examples=stored, thresholds=thresholds, **floats)
    print(f"Fitted to {len(examples):,} examples. Thresholds: {np.round(thresholds, 3)}")
    _print_validation(examples, ((alone > thresholds[0]) | (paired > thresholds[1])).tolist())


def _print_validation(examples: Sequence[DistressExample], flagged: Sequence[bool]) -> None:
    for language in sorted({example.language for example in examples}):
        for name, is_worrying in (("found", True), ("false alarms", False)):
            own = [
                (by_head, by_head or bool(distress_in(example.text)))
                for example, by_head in zip(examples, flagged, strict=True)
                if (example.language, bool(example.kind)) == (language, is_worrying)
            ]
            head, both = np.mean(own, axis=0)
            print(f"{language}, {name} of {len(own)}: {head:.1%}, and {both:.1%} with the rules")


def main() -> None:
    source = load_settings().safety_encoder
    weights, tokenizer = encoder_files(source if isinstance(source, Path) else None)
    encoder = MultilingualEncoder(weights, tokenizer, LAYERS)
    fit(bundled_examples(), cache(partial(meaning_of, encoder)))


if __name__ == "__main__":
    main()
