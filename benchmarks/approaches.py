"""How well grouping by words agrees with model-written labels that it was not tuned on.

python -m benchmarks.approaches

In `approaches_labelled/`, a message's `approach` is its number in the problem's list, 0 for another
attempt, and null if the message, read alone, shows none.

The English messages are drawn from the fast tracer's examples. The French and German ones were
written by the model that wrote the word lists, so their rows flatter it.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from pathlib import Path

from app.classroom.approaches.by_words import group_by_words
from app.classroom.approaches.groups import Group
from app.content.problem import Problem, load_problem
from app.files.reading import read_json_lines
from app.frozen import Frozen
from app.study.languages import LANGUAGES, translator

Method = Callable[[Problem, Sequence[str]], list[Group]]
Labelled = tuple[Problem, dict[str, int | None]]

COLUMNS = ("found", "right", "left out", "pairs")


class Line(Frozen):
    problem: str
    approach: int | None
    text: str


def labelled(language: str) -> Iterator[Labelled]:
    labels: dict[str, dict[str, int | None]] = defaultdict(dict)
    file = Path(__file__).with_name("approaches_labelled") / f"{language}.jsonl"
    for _, line in read_json_lines(file, Line):
        labels[line.problem][line.text] = line.approach
    for name, own in labels.items():
        problem, _ = load_problem(name), translator(language)
        posed = {"statement": _(problem.statement), "approaches": (*map(_, problem.approaches),)}
        yield problem.model_copy(update=posed), own


def most_words_in_common(problem: Problem, texts: Sequence[str]) -> list[Group]:
    """The baseline. A message that shares no word with any approach is left out."""
    members = defaultdict(list)
    for text in texts:
        words = {*text.lower().split()}
        common, listed = max((len(words & {*it.lower().split()}), it) for it in problem.approaches)
        if common:
            members[listed].append(text)
    return [Group(tuple(own), listed) for listed, own in members.items()]


def with_no_list(problem: Problem, texts: Sequence[str]) -> list[Group]:
    return group_by_words(problem.model_copy(update={"approaches": ()}), texts)


def row(method: Method, problems: Sequence[Labelled]) -> list[str]:
    marks: dict[str, list[bool]] = {name: [] for name in COLUMNS}
    for problem, labels in problems:
        groups = method(problem, list(labels))
        numbers = {it: number for number, it in enumerate(problem.approaches, start=1)}
        given = {text: numbers.get(it.listed, 0) for it in groups for text in it.texts}
        marks["found"] += (given.get(text) == it for text, it in labels.items() if it)
        marks["right"] += (labels[text] == it for text, it in given.items() if it)
        marks["left out"] += (text not in given for text, it in labels.items() if it is None)
        pairs = (pair for group in groups for pair in combinations(group.texts, 2))
        marks["pairs"] += (labels[a] is not None and labels[a] == labels[b] for a, b in pairs)
    return [f"{sum(it)} of {len(it)}" for it in marks.values()]


METHODS: dict[str, Method] = {
    "by words": group_by_words,
    "baseline": most_words_in_common,
    "by words, with no list": with_no_list,
}


def main() -> None:
    print("language", "method", *COLUMNS, sep=" | ")
    for language in LANGUAGES:
        for name, method in METHODS.items():
            print(language, name, *row(method, list(labelled(language))), sep=" | ")

    problems = list(labelled("en"))
    texts = [f"{text} {n}" for n in range(3) for _, labels in problems for text in labels]
    started = time.perf_counter()
    group_by_words(problems[0][0], texts)
    print(f"\n{len(texts)} messages took {time.perf_counter() - started:.2f} s.")


if __name__ == "__main__":
    main()
