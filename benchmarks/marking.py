"""Mark each solution against its own answer, and against other answers.

python -m benchmarks.marking FILE

The rules were written with the answers to the 700 MATH problems of Zhang et al. (2025) in view.
"""

import contextlib
import re
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from app.lab.duet.marking.marker import Marker
from app.lab.duet.problem_files import Posed, read_problems
from app.loop import run


def trials(problems: Sequence[Posed]) -> Iterator[tuple[str, Posed, str, bool]]:
    """Each has its kind, its problem, the answer to mark, and whether that is right."""
    for number, it in enumerate(problems):
        # Wrapped, since the same text would be right without being read.
        yield "its own", it, f"${it.answer}$", True
        later = (*problems[number + 1 :], *problems[:number])
        other = next(each.answer for each in later if each.answer.split() != it.answer.split())
        yield "the next problem's", it, other, False
        raised = re.sub(r"\d", lambda digit: str(int(digit[0]) % 9 + 1), it.answer, count=1)
        if raised != it.answer:
            yield "its own with one digit changed", it, raised, False


async def measure(problems: Sequence[Posed]) -> None:
    results: dict[str, list[bool]] = {}
    began = time.perf_counter()
    async with contextlib.aclosing(Marker()) as marker:
        for kind, posed, answer, is_right in trials(problems):
            mark = await marker.mark(posed.answer, answer)
            results.setdefault(kind, []).append(mark == ("right" if is_right else "wrong"))
            if not results[kind][-1]:
                print(f"{posed.source}: {answer} is marked {mark} against {posed.answer}")
    for kind, each in results.items():
        print(f"Against {kind}: {sum(each):,} of {len(each):,} as they should be")
    print(f"{time.perf_counter() - began:.0f} s in all")


if __name__ == "__main__":
    run(measure([it.posed for it in read_problems(Path(sys.argv[1]))]))
