"""Several runs side by side: the settings in which they differ, and their measures."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.lab.runs.differences import Difference, differences
from app.lab.runs.findings import Measure
from app.lab.runs.folder import RunFolder

MOST_DIFFERENCES = 20


@dataclass(frozen=True)
class Comparison:
    # Of each later run from the first. None if it is another experiment.
    differences: list[list[Difference] | None]
    # By a measure's name, then its group: each run's, or None where it has none.
    measures: dict[str, dict[str, list[Measure | None]]]
    most_differences: int = MOST_DIFFERENCES


def compared(folders: Sequence[RunFolder]) -> Comparison:
    first, *later = (it.settings() for it in folders)
    found = Comparison([], {})
    for it in later:
        alike = it["experiment"] == first["experiment"]
        found.differences.append(differences(first, it)[:MOST_DIFFERENCES] if alike else None)
    for place, folder in enumerate(folders):
        made = folder.stored_report()
        for measure in made.measures if made else ():
            groups = found.measures.setdefault(measure.name, {})
            row = groups.setdefault(", ".join(measure.group.values()), [None] * len(folders))
            row[place] = measure
    return found
