"""Look for texts that keep a reader busy: a few pieces, repeated up to its limit.

python -m benchmarks.slow_texts
"""

import contextlib
import random
import time

from benchmarks.readers import READERS, Reader

TRIES, TRIED_LENGTH, RETRIED = 400, 3000, 3

Text = tuple[str, str, str]  # Its start, what is repeated, and its end.


def seconds(reader: Reader, text: Text, length: int) -> float:
    start, repeated, end = text
    whole = start + (repeated * length)[: length - len(start) - len(end)] + end
    began = time.process_time()
    with contextlib.suppress(*reader.refusal):
        reader.read(whole)
    return time.process_time() - began


def slowest(reader: Reader) -> tuple[float, Text]:
    """Of many short texts, the slowest few are tried at full length."""
    chance = random.Random(0)

    def some(fewest: int) -> str:
        return "".join(chance.choices(reader.pieces, k=chance.randint(fewest, 3)))

    texts = [("", it, "x") for it in reader.pieces]
    texts += ((some(0), some(1), some(0)) for _ in range(TRIES - len(texts)))
    texts.sort(key=lambda it: -seconds(reader, it, min(TRIED_LENGTH, reader.longest)))
    return max((seconds(reader, it, reader.longest), it) for it in texts[:RETRIED])


def main() -> None:
    for name, reader in READERS.items():
        took, text = slowest(reader)
        print(f"{took:5.2f} s  {name}, {reader.longest:,} characters: {text!a}", flush=True)


if __name__ == "__main__":
    main()
