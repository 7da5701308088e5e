"""A small export, written a student at a time."""

from collections import defaultdict
from functools import cache

import pytest

from app.analysis.run import analyze
from app.errors import UserError
from app.study.design import Design
from benchmarks.made_up_export import made_up_design, write_export

HEADER = "session_id,condition,problem,status,n_turns,pf_score,n_rsms"


@cache
def _usual():
    return made_up_design().model_dump(mode="json") | {"pretest": [], "posttest": []}


def design(items=None, **changes):
    if items is not None:
        changes["questionnaire"] = {"items": items}
    return Design.model_validate(_usual() | changes)


def only(rows, **facts):
    [row] = [it for it in rows if all(getattr(it, name) == facts[name] for name in facts)]
    return row


class Written:
    def __init__(self, folder):
        self.folder, self.tables, self.designs = folder, defaultdict(list), []
        folder.mkdir()

    def student(self, condition="V1", turns=(), answers=None, **facts):
        """Returns the session's id. The first is s2, as its row is 2."""
        own = {"session_id": f"s{len(self.tables['sessions']) + 2}"}
        usual = {"problem": "consistency", "status": "finished", "class_id": "c1"}
        usual |= {"condition": condition, "n_turns": len(turns), "design_version": 1}
        self.tables["sessions"].append(own | usual | facts)
        for number, turn in enumerate(turns, start=1):
            self.tables["turns"].append(own | {"turn": number, "reply_status": "complete"} | turn)
        for item, value in (answers or {}).items():
            self.tables["responses"].append(own | {"item": item, "value": value})
        return own["session_id"]

    def students(self, condition, column, values, **facts):
        for value in values:
            self.student(condition, **{column: value}, **facts)

    def write(self, spreadsheets=False):
        write_export(self.folder, self.tables, *self.designs, spreadsheets=spreadsheets)
        self.tables = defaultdict(list)

    def file(self, name, *lines, encoding="utf-8"):
        (self.folder / name).write_bytes("\r\n".join([*lines, ""]).encode(encoding))

    def results(self, **choices):
        if self.tables:
            self.write()
        return analyze(self.folder, **choices)

    def mistake(self, **choices):
        with pytest.raises(UserError) as raised:
            self.results(**choices)
        return str(raised.value)
