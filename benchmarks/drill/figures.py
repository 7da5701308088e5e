"""Waits and lost time, from the students' stopwatches, and how they stand against the targets."""

from collections.abc import Iterator
from statistics import mean, median, quantiles
from typing import Any

from benchmarks.drill.audit import STEERED, untraced_replies
from benchmarks.drill.evidence import Evidence, seconds
from benchmarks.drill.student import Student

ARMS = (STEERED, "V2")
MOST_GAP_PERCENT = 5
MOST_RISE_PERCENT = 20

Figures = dict[str, dict[str, float]]


def waits_by_arm(evidence: Evidence) -> Figures:
    """In seconds, without the flooder. Lost time is the part of a wait that was not given back."""
    groups: dict[str, list[Student]] = {arm: [] for arm in (*ARMS, "both")}
    for student in evidence.students:
        for session in evidence.export.of(student).sessions if not student.floods else ():
            groups[session["condition"]].append(student)
            groups["both"].append(student)
    figures = {arm: _of_group(evidence, students) for arm, students in groups.items() if students}
    if STEERED in figures:
        untraced = (untraced_replies(student, evidence.provider) for student in groups[STEERED])
        figures[STEERED]["untraced"] = sum(map(len, untraced))
    return figures


def gaps_between_arms(waits: Figures) -> dict[str, float]:
    """In percent of the smaller."""
    if not all(arm in waits for arm in ARMS):
        return {}
    pairs = {
        name: sorted(waits[arm][name] for arm in ARMS) for name in ("lost_a_turn", "lost_a_student")
    }
    return {name: _percent_more(more, less) for name, (less, more) in pairs.items()}


def rises_in_median_wait(waits: Figures, without_flooder: Figures) -> dict[str, float]:
    return {
        arm: _percent_more(waits[arm]["median_wait"], without_flooder[arm]["median_wait"])
        for arm in waits
        if arm in without_flooder
    }


def missed_targets(report: dict[str, Any]) -> Iterator[str]:
    for name, gap in report.get("gap_percent", {}).items():
        if gap >= MOST_GAP_PERCENT:
            yield f"{name} differs by {gap}% between the arms"
    for arm, rise in report.get("rise_percent", {}).items():
        if rise >= MOST_RISE_PERCENT:
            yield f"beside the flooder, the median wait rose by {rise}% ({arm})"


def _of_group(evidence: Evidence, students: list[Student]) -> dict[str, float]:
    waits, lost = [], []
    for student in students:
        for turn in evidence.export.of(student).turns:
            waits.append(student.waited(int(turn["turn"])))
            lost.append(max(0, waits[-1] - seconds(turn, "given_back_ms")))
    figures = {
        "students": len(students),
        "turns": len(waits),
        "median_wait": median(waits),
        "mean_wait": mean(waits),
        "p95_wait": quantiles(waits, n=20, method="inclusive")[-1] if waits[1:] else waits[0],
        "longest_wait": max(waits),
        "lost_a_turn": mean(lost),
        "lost_a_student": sum(lost) / len(students),
    }
    return {name: round(figure, 3) for name, figure in figures.items()}


def _percent_more(figure: float, base: float) -> float:
    return round(100 * (figure / base - 1), 1)
