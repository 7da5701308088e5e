"""The tables of a run's report."""

from collections.abc import Iterator, Mapping

from app.lab.duet.published import ABOUT, BASELINE
from app.lab.duet.tally import Accuracy, Difference
from app.render.report import Table, table
from app.render.wording import ABSENT, counted, number, p_value
from app.stats.intervals import Interval


def accuracies(modes: Mapping[str, Accuracy], published: Mapping[str, float | None]) -> Table:
    found = modes.values()
    return table(
        "accuracy",
        "Accuracy, in percent: the mean of the cells of each subject and run.",
        {"Mode": [*modes]},
        {
            "Accuracy": [_share(it) for it in found],
            "SE of cells": [number(it.se_cells) for it in found],
            "SE of runs": [number(it.se_runs) for it in found],
            "The paper's": [number(published[mode]) for mode in modes],
        },
        [
            "Brackets hold Wilson's 95% interval, widened as far as a problem's runs are alike. "
            "The standard error of the cells is mostly how far the subjects differ, and is near "
            "the paper's kind. That of the runs is how far a repeat on the same problems differs.",
            ABOUT,
        ],
    )


def differences(found: Mapping[str, tuple[Difference, float | None]]) -> Iterator[Table]:
    if each := [it for it, _ in found.values()]:
        yield table(
            "paired",
            f"Each mode less {BASELINE}, problem by problem, in percentage points.",
            {"Mode": [*found]},
            {
                "Difference": [_spanned(it.difference, it.ci95) for it in each],
                "p": [p_value(it) for _, it in found.values()],
                "Problems": [f"{it.problems:,}" for it in each],
                "Better": [f"{it.better:,}" for it in each],
                "Worse": [f"{it.worse:,}" for it in each],
            },
            [
                "Here each problem weighs the same, and its runs count as one. The 95% interval is "
                "Newcombe's after one run, and Student's after more. p is from the exact test of "
                "flipped signs (McNemar's, after one run), with Holm's adjustment."
            ],
        )


def answers(modes: Mapping[str, Accuracy]) -> Table:
    found = modes.values()
    large = counted(sum(it.too_large for it in found), "wrong answer was", "wrong answers were")
    return table(
        "answers",
        "How the attempts ended, and the tokens that the agents read and wrote.",
        {"Mode": [*modes]},
        {
            "Right": [f"{it.right:,}" for it in found],
            "Wrong": [f"{it.wrong:,}" for it in found],
            "No answer": [f"{it.no_answer:,}" for it in found],
            "Failed": [f"{it.failed:,}" for it in found],
            "Tokens for a right answer": [_tokens(it) for it in found],
        },
        [
            "No answer counts against the accuracy. An attempt in which a call failed is left out."
            + f" {large} too long or too large to compare." * any(it.too_large for it in found)
        ],
    )


def subjects(modes: Mapping[str, Mapping[str, Accuracy]]) -> Iterator[Table]:
    if len(names := sorted({name for it in modes.values() for name in it})) > 1:
        yield Table(
            name="subjects",
            caption="Accuracy by subject, in percent, with 95% intervals.",
            header=("Subject", *modes),
            rows=tuple(
                (name, *(_share(it.get(name, Accuracy()), 0) for it in modes.values()))
                for name in names
            ),
        )


def _tokens(found: Accuracy) -> str:
    span = found.tokens_per_right_answer_ci95
    if span and span[1] > 1000 * span[0]:  # On a handful of problems, its end is in the billions.
        return f"{number(found.tokens_per_right_answer, 0)} [too few to tell]"
    return _spanned(found.tokens_per_right_answer, span, 0)


def _share(found: Accuracy, places: int = 1) -> str:
    if found.accuracy is None:
        return "failed" if found.failed else ABSENT
    return _spanned(found.accuracy, found.ci95, places)


def _spanned(value: float | None, span: Interval | None, places: int = 1) -> str:
    ends = f" [{number(span[0], places)}, {number(span[1], places)}]" if span else ""
    return number(value, places) + ends
