"""The sessions as SPSS and Stata users analyse them: each item and question is a variable."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from app.export.columns import OPTION, SCALE, SESSIONS, TEXT, Column, ExportTable, flag
from app.export.versions import Versions
from app.study.amendments.pooling import item_forms
from app.study.questions import SITTINGS, Question

_LONGEST_NAME = 32  # Stata's limit. SPSS allows 64.
# Each variable has a prefix, so that none is a reserved word or another column's name.
ITEM = "q"
MARK = {"pretest": "pre", "posttest": "post"}
ANSWER = {"pretest": "preans", "posttest": "postans"}


class _Variable(NamedTuple):
    prefix: str
    id: str
    design_ids: list[int]
    column: Column


class WideSessions:
    def __init__(self, versions: Versions) -> None:
        self._versions = versions
        self.sessions = ExportTable(SESSIONS.name, SESSIONS.one_row, tuple(self._own_columns()))
        variables = [*self._items(), *self._questions()]
        self.variables = tuple(self._named(variables))
        self.table = replace(self.sessions, columns=self.sessions.columns + self.variables)
        self._places = {
            (variable.prefix, design_id, variable.id): place
            for place, variable in enumerate(variables)
            for design_id in variable.design_ids
        }

    def place(self, prefix: str, design_id: int, item: str) -> int:
        """Of an answer, among the variables."""
        return self._places[prefix, design_id, item]

    def _own_columns(self) -> Iterator[Column]:
        designs = self._versions.exported.values()
        drawn = {
            "condition": {it.name: "" for design in designs for it in design.conditions},
            "problem": {it.id: it.title for design in designs for it in design.problems},
        }
        for column in SESSIONS.columns:
            yield replace(column, values=drawn.get(column.name, column.values))

    def _items(self) -> Iterator[_Variable]:
        for asked in item_forms(self._versions.exported):
            item = next(iter(asked.values()))
            note = f"Item {item.id} of the questionnaire, {self._in_versions(list(asked))}."
            kind = SCALE if item.scale else OPTION if item.options else TEXT
            column = Column("", kind, item.text, note, item.choices)
            yield _Variable(ITEM, item.id, list(asked), column)

    def _questions(self) -> Iterator[_Variable]:
        for sitting in SITTINGS:
            alike: dict[object, dict[int, Question]] = defaultdict(dict)
            for design_id, design in self._versions.exported.items():
                for it in design.questions(sitting):
                    alike[it.id, it.text][design_id] = self._versions.question(
                        design_id, sitting, it.id
                    )
            for asked in alike.values():
                ids, question = list(asked), next(iter(asked.values()))
                where = f"Question {question.id} of the {sitting}, {self._in_versions(ids)}."
                keys = " or ".join(dict.fromkeys(map(_key, asked.values())))
                mark = flag("", f"Right: {question.text}", f"{where} Key: {keys}.")
                yield _Variable(MARK[sitting], question.id, ids, mark)
                answer = Column("", TEXT, f"Answer: {question.text}", where)
                yield _Variable(ANSWER[sitting], question.id, ids, answer)

    def _named(self, variables: list[_Variable]) -> Iterator[Column]:
        meanings, taken = Counter((it.prefix, it.id) for it in variables), set()
        for prefix, item, design_ids, column in variables:
            # If it is split, no part has the plain name, which would pass for the whole.
            split = meanings[prefix, item] > 1
            version = f"_v{self._versions.numbers[design_ids[0]]}" if split else ""
            ends = (f"{version}_{n}" if n > 1 else version for n in itertools.count(1))
            names = (f"{prefix}_{item}"[: _LONGEST_NAME - len(end)] + end for end in ends)
            name = next(it for it in names if it not in taken)
            taken.add(name)
            yield replace(column, name=name)

    def _in_versions(self, design_ids: list[int]) -> str:
        numbers = ", ".join(str(self._versions.numbers[it]) for it in design_ids)
        return f"in version{'s' * (len(design_ids) > 1)} {numbers}"


def _key(question: Question) -> str:
    within = f", within {question.tolerance:g}" if question.tolerance else ""
    return question.answer + within
