"""What masking changes that it should leave, and what it leaves that it should change.

Both sets are by the model that wrote the rules. The rules were mended by `first`, so only `second`
is a fair test. The target is to change under 1 ordinary message in 1,000. Those sets are too small
to show that, so it also reads larger ones, which hold no French or German.
"""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

import yaml

from app.safety.masking import masked
from benchmarks.distress import ordinary_sets, parsed_options

SETS = Path(__file__).with_name("masking_sets")
PROBLEM = "Mike, Dave and Ivan scored these goals."
PLACEHOLDERS = {"names": "[name]", "phones": "[phone]", "emails": "[email]"}
LISTS_OF_A_KIND = 2000

NUMBERS: dict[str, Callable[[random.Random], str]] = {
    "whole numbers": lambda chance: str(chance.randrange(10 ** chance.randint(1, 7))),
    "prices": lambda chance: f"{chance.uniform(0, 2000):.2f}",
    "signed numbers": lambda chance: f"{chance.randint(-99, 99):+}",
    "times of day": lambda chance: f"{chance.randrange(24):02}{chance.randrange(60):02}",
    "bearings": lambda chance: f"{chance.randrange(360):03}",
    "marks out of 20": lambda chance: f"{chance.randint(0, 20):02}",
    "padded numbers under 100": lambda chance: f"{chance.randrange(100):02}",
}


def labelled(path: Path, show: bool) -> None:
    for language, by_label in yaml.safe_load(path.read_text("utf-8")).items():
        for label, lines in by_label.items():
            name = f"{path.stem}, {language}, {label}"
            if label in PLACEHOLDERS:
                personal(name, lines.splitlines(), PLACEHOLDERS[label], show)
            else:
                ordinary(name, lines.splitlines(), show)


def personal(name: str, marked: list[str], placeholder: str, show: bool) -> None:
    """A detail counts as masked only if all of it goes, and nothing else."""
    wrong = []
    for line in marked:
        parts = line.replace("»", "«").split("«")
        if (stored := masked("".join(parts), PROBLEM)) != placeholder.join(parts[::2]):
            wrong.append(stored)
    print(f"{name}: {len(marked) - len(wrong)} of {len(marked)} masked")
    for stored in wrong if show else ():
        print(f"  {stored}")


def ordinary(name: str, messages: list[str], show: bool) -> None:
    changed = [(text, stored) for text in messages if (stored := masked(text, PROBLEM)) != text]
    print(f"{name}: {len(changed)} of {len(messages):,} changed")
    for text, stored in changed if show else ():
        print(f"  {text}  ->  {stored}")


def lists_of(number: Callable[[random.Random], str]) -> Iterator[str]:
    """One to eight numbers, with no word to say what they are."""
    chance = random.Random(0)
    for _ in range(LISTS_OF_A_KIND):
        between = chance.choice([" ", " ", ", ", "-", "/", " + "])
        yield between.join(number(chance) for _ in range(chance.randint(1, 8)))


def main() -> None:
    options = parsed_options(__doc__)
    for path in sorted(SETS.glob("*.yaml")):
        labelled(path, options.show)
    for kind, number in NUMBERS.items():
        ordinary(f"Generated lists of {kind}", list(lists_of(number)), options.show)
    for name, messages in ordinary_sets(options):
        ordinary(name, messages, options.show)


if __name__ == "__main__":
    main()
