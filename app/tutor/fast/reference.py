"""What a problem's own text says, in a form that a message can be compared with."""

import math
import re
import statistics
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice, pairwise

from app.content.problem import Problem
from app.maths.comparing import rounds_to
from app.maths.prose import in_signs
from app.maths.working import NUMBER, Chain, working_in
from app.text.words import stems

_MAX_LENGTH = 3_000
_MAX_SERIES = 12
_NUMBER = re.compile(NUMBER)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
# A solution may also say where the tempting methods lead.
_TRAP = re.compile(r"\b(?:wrongly|picks?|ties|gives only|ignor\w+|mistake\w*|tempting)\b")
_CONCLUSION = re.compile(r"^(?:so|therefore|thus|hence|the answer)\b|\b(?:most|least|\w{3,}est)\b")


class Numbers:
    """A set of sizes, which a rounded number also matches."""

    def __init__(self, values: Iterable[float]) -> None:
        self.values = sorted({abs(it) for it in values})

    def has(self, number: str) -> bool:
        # Nearly any small whole number is some value rounded.
        if "." not in number and float(number) < 30:
            return any(abs(it - float(number)) < 1e-9 for it in self._around(float(number)))
        return any(rounds_to(it, number) for it in self._around(float(number)))

    def gap(self, number: str) -> float:
        """To the nearest, as a share of it."""
        value = float(number)
        return min((abs(it - value) / it for it in self._around(value) if it), default=1.0)

    def _around(self, value: float) -> list[float]:
        place = bisect_left(self.values, value)
        return self.values[max(place - 1, 0) : place + 1]


@dataclass(frozen=True)
class Reference:
    given: Numbers
    results: Numbers  # In the solution, and not in the statement.
    final: Numbers  # Those that end its lines.
    lines: list[list[float]]  # The results in each line that has any.
    traps: Numbers
    derived: Numbers  # Totals, means, differences and so on, of the statement's data.
    names: dict[str, Numbers]  # Each thing that is compared, and the numbers that are true of it.
    winner: str | None
    series: dict[str, list[float]]  # Each name's data.
    labels: list[tuple[float, frozenset[str]]]  # Each result, and the words that lead up to it.
    working: list[Chain]  # The statement's algebra.
    steps: list[Chain]  # The solution's.
    # The stems of each part of the problem, a set for each line.
    parts: dict[str, list[frozenset[str]]]


def numbers_in(signs: str) -> list[str]:
    return _NUMBER.findall(signs)


@lru_cache(maxsize=64)
def reference_of(problem: Problem) -> Reference:
    statement = problem.statement[:_MAX_LENGTH]
    sentences = [it for it in _SENTENCE_END.split(problem.solution[:_MAX_LENGTH]) if it.strip()]
    sound = [it for it in sentences if not _TRAP.search(it)] or sentences
    errors = [it[:_MAX_LENGTH] for it in problem.common_errors[:20]]
    given = set(_values(statement))
    lines = [_values(it) for it in sound]
    results = {value for line in lines for value in line} - given
    series = dict(islice(_series(statement), _MAX_SERIES))
    derived = {name: list(_summaries(values)) for name, values in series.items()}
    names = _names(statement, problem.solution[:_MAX_LENGTH], series)
    said = _said_of(names, sound)
    conclusions = [it for it in sound if _CONCLUSION.search(it.lower())] + sound[-1:]
    winners = [found[0] for it in conclusions if (found := _named(names, it))]
    asked = [it for it in _SENTENCE_END.split(statement) if "?" in it or "**" in it]
    parts: dict[str, Sequence[str]] = {
        "statement": [statement],
        "question": [" ".join(asked)],
        "solution": [" ".join(sound)],
        "sentence": sound,
        "conclusion": conclusions,
        "trap": [it for it in sentences if it not in sound],
        "rubric": problem.rubric,
        "last_rubric": problem.rubric[-2:],
        "first_approach": problem.approaches[:2],
        "approach": problem.approaches[2:-2],
        "last_approach": problem.approaches[-2:],
        "error": problem.common_errors,
    }
    return Reference(
        given=Numbers(given),
        results=Numbers(results),
        final=Numbers(it[-1] for it in lines if it and it[-1] not in given),
        lines=[new for line in lines if (new := [it for it in line if it not in given])],
        traps=Numbers({v for it in [*sentences, *errors] for v in _values(it)} - results - given),
        derived=Numbers(value for values in derived.values() for value in values),
        names={it.lower(): Numbers([*said[it], *derived.get(it, [])]) for it in names},
        winner=winners[0].lower() if winners else None,
        series={it.lower(): series[it] for it in names if len(series.get(it, ())) > 3},
        labels=[label for it in sound for label in _labels(in_signs(it))][:100],
        working=_algebra(statement),
        steps=_algebra(" ".join(sound)),
        parts={name: [stems(it[:_MAX_LENGTH]) for it in part[:20]] for name, part in parts.items()},
    )


def _labels(sentence: str) -> Iterator[tuple[float, frozenset[str]]]:
    heading = stems(sentence.partition(":")[0]) if ":" in sentence[:30] else frozenset()
    for clause in re.split(r"[,;:] | and ", sentence):
        for number in numbers_in(clause)[-2:]:
            yield float(number), heading | stems(clause)


def _algebra(text: str) -> list[Chain]:
    chains = working_in(in_signs(text), 1_000).chains
    return [it for it in chains if any(side.letters and len(side.pieces) > 1 for side in it)][:10]


def _values(text: str) -> list[float]:
    return [float(it) for it in numbers_in(in_signs(text))]


def _series(statement: str) -> Iterator[tuple[str, list[float]]]:
    """The columns and rows of its table, and the lists in its sentences."""
    lines = [it.strip() for it in statement.split("\n")]
    table = [[cell.strip(" *") for cell in it.strip("|").split("|")] for it in lines if "|" in it]
    table = [row[:_MAX_SERIES] for row in table[:_MAX_SERIES] if "--" not in row[0]]
    for name, *cells in [*list(zip(*table, strict=False))[1:], *table[1:]]:
        if not name.isdigit() and (values := _values(" ; ".join(cells))):
            yield name, values[:_MAX_SERIES]
    for line in lines:
        if "|" not in line and len(values := _values(line)) > 1:
            name = re.match(r"\W*(\w*)", line)
            yield name[1] if name else "", values[:_MAX_SERIES]


def _summaries(values: list[float]) -> Iterator[float]:
    """What students commonly work out from a list."""
    total, mean = sum(values), statistics.fmean(values)
    yield from (*values, total, mean, statistics.median(values), max(values) - min(values))
    distances = [abs(it - mean) for it in values]
    changes = [abs(b - a) for a, b in pairwise(values)]
    for steps in filter(None, (distances, changes, [it**2 for it in distances])):
        yield from (*steps, sum(steps), statistics.fmean(steps))
    yield math.sqrt(statistics.fmean(it**2 for it in distances))
    if total:
        yield from (it / total * scale for it in values for scale in (1, 100))
    for a, b in combinations(values, 2) if len(values) < 5 else pairwise(values):
        yield from (a + b, a - b, a * b, a / b, b / a) if a and b else ()


def _names(statement: str, solution: str, series: Iterable[str]) -> list[str]:
    """Headings of the table, and names in both texts, that the solution speaks of."""
    within = re.findall(r"(?<=[a-z,] )[A-Z][a-z]*\b", statement + " " + solution)
    found = dict.fromkeys(it for it in [*series, *within] if it.isalpha() and it[0].isupper())
    both = (it for it in found if all(re.search(rf"\b{it}\b", t) for t in (statement, solution)))
    return [it for it in both if it not in ("The", "I")][:_MAX_SERIES]


def _named(names: list[str], sentence: str) -> list[str]:
    words = re.findall(r"(?!^A [a-z]{3})\b\w+", sentence)
    return [it for it in words if it in names]


def _said_of(names: list[str], sentences: list[str]) -> dict[str, list[float]]:
    said: dict[str, list[float]] = {it: [] for it in names}
    for sentence in sentences if names else ():
        _, *rest = re.split(rf"\b({'|'.join(names)})\b", sentence)
        for name, text in zip(rest[::2], rest[1::2], strict=True):
            said[name] += _values(text)
    return said
