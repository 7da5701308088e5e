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
from app.text.figures import with_descriptions
from app.text.words import stems

_MAX_LENGTH = 3_000
_MAX_SERIES = 12
_BOLD = re.compile(r"(?<![\w)])\*\*(?=\S)([^*]{1,300})\*\*(?![\w(])")
_NUMBER = re.compile(NUMBER)
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
# A solution may also say where the tempting methods lead.
_TRAP = re.compile(r"\b(?:wrongly|picks?|ties|gives only|ignor\w+|mistake\w*|tempting)\b")
_CONCLUSION = re.compile(r"^(?:so|therefore|thus|hence|the answer)\b|\b(?:most|least|\w{3,}est)\b")


class Numbers:
    """A set of sizes, which a rounded number also matches."""

    def __init__(self, values: Iterable[float]) -> None:
        self.values = sorted({abs(value) for value in values})

    def has(self, number: str) -> bool:
        # Nearly any small whole number is some value rounded.
        if "." not in number and float(number) < 30:
            return any(abs(near - float(number)) < 1e-9 for near in self._around(float(number)))
        return any(rounds_to(near, number) for near in self._around(float(number)))

    def gap(self, number: str) -> float:
        """To the nearest, as a share of it."""
        value = float(number)
        return min((abs(near - value) / near for near in self._around(value) if near), default=1.0)

    def _around(self, value: float) -> list[float]:
        place = bisect_left(self.values, value)
        return self.values[max(place - 1, 0) : place + 1]


@dataclass(frozen=True)
class Reference:
    given: Numbers
    asked: Numbers  # Those in its question.
    question: frozenset[str]  # Its stems, without such additions as "Give your answer in cm".
    results: Numbers  # In the solution, and not in the statement.
    final: Numbers  # Those that end its lines.
    lines: list[list[float]]  # The results in each line that has any.
    traps: Numbers
    derived: Numbers  # Totals, means, differences and so on, of the statement's data.
    names: dict[str, Numbers]  # Each thing that is compared, and the numbers that are true of it.
    winner: str | None
    series: dict[str, list[float]]  # Each name's data.
    table: dict[str, list[float]]  # The longer rows and columns, by heading.
    labels: list[tuple[float, frozenset[str]]]  # Each result, and the words that lead up to it.
    working: list[Chain]  # The statement's algebra.
    steps: list[Chain]  # The solution's.
    solved: list[Chain]  # Those, and the likes of "x = 4".
    # The stems of each part of the problem, a set for each line.
    parts: dict[str, list[frozenset[str]]]


def numbers_in(signs: str) -> list[str]:
    return _NUMBER.findall(signs)


def without_bold(text: str) -> str:
    """Its stars would be read as a part of the sum beside them."""
    return _BOLD.sub(r"\1", text)


def sound_solution(problem: Problem) -> str:
    """Line by line, without the sentences that say where a tempting method leads."""
    lines = with_descriptions(problem.solution)[:_MAX_LENGTH].splitlines()
    return "\n".join(
        " ".join(text for text in SENTENCE_END.split(line) if not _TRAP.search(text))
        for line in lines
    )


@lru_cache(maxsize=64)
def reference_of(problem: Problem) -> Reference:
    statement = with_descriptions(problem.statement)[:_MAX_LENGTH]
    solution = with_descriptions(problem.solution)[:_MAX_LENGTH]
    sentences = [text for text in SENTENCE_END.split(solution) if text.strip()]
    sound = [text for text in sentences if not _TRAP.search(text)] or sentences
    errors = [error[:_MAX_LENGTH] for error in problem.common_errors[:20]]
    given = set(_values(statement))
    lines = [_values(sentence) for sentence in sound]
    results = {value for line in lines for value in line} - given
    mentioned = {value for text in [*sentences, *errors] for value in _values(text)}
    new_values = [[value for value in line if value not in given] for line in lines]
    series = dict(islice(_series(statement), _MAX_SERIES))
    derived = {name: list(_summaries(values)) for name, values in series.items()}
    names = _names(statement, solution, series)
    said = _said_of(names, sound)
    conclusions = [text for text in sound if _CONCLUSION.search(text.lower())] + sound[-1:]
    winners = [found[0] for text in conclusions if (found := _named(names, text))]
    asked = [text for text in SENTENCE_END.split(statement) if "?" in text or "**" in text]
    parts: dict[str, Sequence[str]] = {
        "statement": [statement],
        "question": [" ".join(asked)],
        "solution": [" ".join(sound)],
        "sentence": sound,
        "conclusion": conclusions,
        "trap": [text for text in sentences if text not in sound],
        "rubric": problem.rubric,
        "last_rubric": problem.rubric[-2:],
        "first_approach": problem.approaches[:2],
        "approach": problem.approaches[2:-2],
        "last_approach": problem.approaches[-2:],
        "error": problem.common_errors,
    }
    solving = _working(" ".join(sound))
    return Reference(
        given=Numbers(given),
        asked=Numbers(_values(" ".join(asked))),
        question=stems(re.sub(r"(?<=\?)[^?]*$", "", " ".join(asked))),
        results=Numbers(results),
        final=Numbers(line[-1] for line in lines if line and line[-1] not in given),
        lines=[line for line in new_values if line],
        traps=Numbers(mentioned - results - given),
        derived=Numbers(value for values in derived.values() for value in values),
        names={name.lower(): Numbers([*said[name], *derived.get(name, [])]) for name in names},
        winner=winners[0].lower() if winners else None,
        series={name.lower(): series[name] for name in names if len(series.get(name, ())) > 3},
        table={
            heading.lower(): values
            for heading, values in series.items()
            if len(values) > 3 and re.search(rf"\|[ *]*{re.escape(heading)}[ *]*\|", statement)
        },
        labels=[label for sentence in sound for label in _labels(in_signs(sentence))][:100],
        working=_algebra(_working(statement)),
        steps=_algebra(solving),
        solved=_algebra(solving, least_pieces=1),
        parts={
            name: [stems(text[:_MAX_LENGTH]) for text in part[:20]] for name, part in parts.items()
        },
    )


def _labels(sentence: str) -> Iterator[tuple[float, frozenset[str]]]:
    heading = stems(sentence.partition(":")[0]) if ":" in sentence[:30] else frozenset()
    for clause in re.split(r"[,;:] | and ", sentence):
        for number in numbers_in(clause)[-2:]:
            yield float(number), heading | stems(clause)


def _working(text: str) -> list[Chain]:
    return working_in(in_signs(without_bold(text)), 1_000).chains


def _algebra(chains: Sequence[Chain], least_pieces: int = 2) -> list[Chain]:
    return [
        chain
        for chain in chains
        if any(side.letters and len(side.pieces) >= least_pieces for side in chain)
    ][:10]


def _values(text: str) -> list[float]:
    return [float(number) for number in numbers_in(in_signs(text))]


def _series(statement: str) -> Iterator[tuple[str, list[float]]]:
    """The columns and rows of its table, and the lists in its sentences."""
    lines = [line.strip() for line in statement.split("\n")]
    rows = [line.strip("|") for line in lines if "|" in line]
    table = [[cell.strip(" *") for cell in row.split("|")] for row in rows]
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
    distances = [abs(value - mean) for value in values]
    changes = [abs(after - before) for before, after in pairwise(values)]
    for steps in filter(None, (distances, changes, [distance**2 for distance in distances])):
        yield from (*steps, sum(steps), statistics.fmean(steps))
    yield math.sqrt(statistics.fmean(distance**2 for distance in distances))
    if total:
        yield from (value / total * scale for value in values for scale in (1, 100))
    pairs = combinations(values, 2) if len(values) < 5 else pairwise(values)
    for one, other in pairs:
        if one and other:
            yield from (one + other, one - other, one * other, one / other, other / one)


def _names(statement: str, solution: str, series: Iterable[str]) -> list[str]:
    """Headings of the table, and names in both texts, that the solution speaks of."""
    within = re.findall(r"(?<=[a-z,] )[A-Z][a-z]*\b", statement + " " + solution)
    return [
        word
        for word in dict.fromkeys([*series, *within])
        if word.isalpha() and word[0].isupper() and word not in ("The", "I")
        if all(re.search(rf"\b{word}\b", text) for text in (statement, solution))
    ][:_MAX_SERIES]


def _named(names: list[str], sentence: str) -> list[str]:
    words = re.findall(r"(?!^A [a-z]{3})\b\w+", sentence)
    return [word for word in words if word in names]


def _said_of(names: list[str], sentences: list[str]) -> dict[str, list[float]]:
    if not names:
        return {}
    said: dict[str, list[float]] = {name: [] for name in names}
    for sentence in sentences:
        _, *rest = re.split(rf"\b({'|'.join(names)})\b", sentence)
        for name, text in zip(rest[::2], rest[1::2], strict=True):
            said[name] += _values(text)
    return said
