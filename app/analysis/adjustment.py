"""The model that suits these data: what was assigned, and which covariates can be used."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from app.analysis.linear_model import ModelChoice
from app.analysis.observations import Covariate, OutcomeData
from app.analysis.reading.covariates import MAX_CATEGORIES, Unusable, read_choices, read_columns_of
from app.analysis.reading.export import Export
from app.analysis.reading.folder import Folder
from app.analysis.reading.shape import BY_LIST, orders_in
from app.errors import UserError
from app.files import cells
from app.render.wording import counted, listed
from app.study.measured import baselines
from app.study.plan import MAX_COVARIATES
from app.study.subscales import measured_names

_CONSTANT = "has only one value"
_AFTERWARDS = "was measured after the conditions had begun to differ, and could hide their effect"


class Adjustment:
    """`assign_by` and `typed` are what the user says. A covariate of theirs must be usable."""

    def __init__(
        self,
        export: Export,
        folder: Folder,
        data: Sequence[OutcomeData],
        measured: Sequence[Covariate],
        assign_by: str | None,
        typed: Sequence[str] | None,
    ) -> None:
        self._export, self._folder, self._data, self._measured = export, folder, data, measured
        self.warnings: list[str] = []
        self.departures: list[str] = []
        plan, design = export.designs.plan, export.designs.latest
        self._before = baselines(design.schedule, design.crossover) if design else {}
        planned = plan.covariates if plan else ()
        names = planned if typed is None else [*dict.fromkeys(map(cells.key, typed))]
        if len(names) > MAX_COVARIATES:
            raise UserError(f"--covariates: a model may have {MAX_COVARIATES} at most.")
        self.follows_plan = {*names} == {*planned}
        if plan and not self.follows_plan:
            cause = "--covariates differs from the plan's, so every result is exploratory."
            self.warnings.append(cause)

        found = self._found([*dict.fromkeys([*names, *(design.stratify_by if design else ())])])
        used = []
        for name in names:
            given = found[name]
            cause = given if isinstance(given, str) else self._fault_of(given)
            if isinstance(given, Covariate) and not cause:
                used.append(given)
            elif self.follows_plan or cause == _CONSTANT:
                self.departures.append(f"The covariate {name} {cause}, so it is left out.")
            else:
                raise UserError(f"The covariate {name[:80]!r} {cause}.")
        self.warnings += self.departures
        self.choice = ModelChoice(self._by_class(assign_by), export.shape.crossover, tuple(used))
        if self.choice.by_class and (
            lost := [each for each in export.tutored if not each.class_id]
        ):
            cause = "whole classes were assigned, so class_id must have a value"
            raise UserError(f"{folder.roster}, row {lost[0].row}: {cause}.")
        self.warnings += self._of_crossing()
        known = [each for each in found.values() if isinstance(each, Covariate)]
        single = [each for each in measured if self._forms_of(each.name) == 1]
        self.baselines = [*{each.name: each for each in (*single, *known)}.values()]

    def _forms_of(self, name: str) -> int:
        return sum(each.name == name for each in self._measured)

    def _found(self, names: Sequence[str]) -> dict[str, Covariate | Unusable]:
        export, design = self._export, self._export.designs.latest
        of_steps = measured_names(design.schedule) if design else set()
        columns = [name for name in names if name not in of_steps]
        found = read_columns_of(self._folder, export, columns, self.follows_plan)
        outcomes = {cells.key(each.outcome.measures) for each in self._data}
        for name in (name for name in names if not isinstance(found.get(name), Covariate)):
            if self._forms_of(name) > 1:
                found[name] = "was changed by an amendment, and its forms are no one measure"
            elif self._forms_of(name):
                found[name] = next(each for each in self._measured if each.name == name)
            elif name in self._before:
                found[name] = read_choices(self._folder, export, name, self._before[name])
            elif name in of_steps:
                found[name] = _AFTERWARDS
            elif name in outcomes:
                found[name] = (
                    "is an outcome, which may have been measured after assignment. If it came "
                    "before, give it a column of its own"
                )
        return found | {name: "is the outcome itself" for name in names if name == "value"}

    def _fault_of(self, covariate: Covariate) -> Unusable:
        """Empty if it has none."""
        met: dict[str, set[float | str]] = defaultdict(set)
        for data in self._data:
            for row, value in zip(data.rows, covariate.of(data.rows), strict=True):
                met[row.condition].update(() if value is None else [value])
        if not met:  # Nothing has been measured yet.
            return ""
        if lacking := sorted(name for name, values in met.items() if not values):
            whose = "" if len(lacking) == len(met) else f" in {listed(lacking, 'or')}"
            return f"is missing for every student{whose}"
        if len(every := set[float | str]().union(*met.values())) == 1:
            return _CONSTANT
        if not covariate.is_quantity and len(every) > MAX_CATEGORIES:
            return f"has {len(every):,} categories, and the limit is {MAX_CATEGORIES}"
        if (
            self.follows_plan
            and self._export.shape.crossover
            and not self._before.get(covariate.name, ())[1:]
        ):
            return "is the same in all of a student's lessons, which a crossover allows for anyway"
        pools = self._export.pools
        for one, other in _told_apart(met, covariate.is_quantity):
            if pools.offering(one, other) or not pools.designs:
                return f"tells {one} from {other} just as the condition does"
        return ""

    def _by_class(self, assign_by: str | None) -> bool:
        export = self._export
        if export.shape.by_class:
            self._warn_of_mixed_classes()
            return True
        if assign_by or (export.designs.latest and BY_LIST not in export.shape.misfits):
            return False
        classes = _conditions_by_class(export)
        whole = sum(own.total() for own in classes.values() if len(own) == 1 < own.total())
        if len({name for name, _ in classes}) < 2 or 2 * whole <= len(export.tutored):
            return False
        advice = "" if export.designs.latest else " --assign-by says which was assigned."
        self.warnings.append(
            "Most students are in a class that has only one condition, so the models take classes "
            f"as what was assigned.{advice}"
        )
        return True

    def _warn_of_mixed_classes(self) -> None:
        classes = _conditions_by_class(self._export)
        mixed = sorted({name for (name, _), own in classes.items() if len(own) > 1})
        if mixed and not self._export.designs.latest:
            which = f"{counted(len(mixed), 'class', 'classes')}, such as {mixed[0][:60]},"
            self.warnings.append(
                f"Whole classes were assigned, but the students of {which} differ in their "
                "condition. Each row is analysed as it says."
            )

    def _of_crossing(self) -> Iterator[str]:
        if self._export.designs.latest:
            return
        if self.choice.crossover:
            yield "Students meet several conditions, so each is compared with themselves."
        elif crossed := sum(len({*own}) > 1 for own in orders_in(self._export.tutored).values()):
            yield (
                f"The condition changes between lessons for {counted(crossed, 'student')}, who are "
                "too few for a crossover. Each row is analysed as it says."
            )


def _conditions_by_class(export: Export) -> dict[tuple[str, str], Counter[str]]:
    """In each lesson."""
    classes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for session in export.tutored:
        if session.class_id:
            classes[session.class_id, session.lesson][session.condition] += 1
    return classes


def _told_apart(met: dict[str, set[float | str]], is_quantity: bool) -> Iterator[tuple[str, str]]:
    """The pairs of conditions whose difference a covariate with these values would swallow."""
    if is_quantity and any(len(values) > 1 for values in met.values()):
        return
    linked = {name: {name} for name in met}
    for one, other in combinations(met, 2):
        if met[one] & met[other]:
            both = linked[one] | linked[other]
            linked |= dict.fromkeys(both, both)
    yield from (pair for pair in combinations(sorted(met), 2) if pair[1] not in linked[pair[0]])
