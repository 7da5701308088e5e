"""The drill's short form, and proof that its audit can fail."""

import copy

import pytest

from benchmarks.drill.audit import audit
from benchmarks.drill.lesson import Drill
from tests.support.waiting import run


def spoilt(export):
    """Ways to damage an export, each with what the audit must then say."""

    def first_complete(it):
        return next(turn for turn in it.turns if turn["reply_status"] == "complete")

    def swap(column, one, other):
        return lambda it: [
            row.update({column: other if row[column] == one else one}) for row in it.sessions
        ]

    for finding, damage in (
        ("were acknowledged, and", lambda it: it.turns.pop()),
        ("once each and in order", lambda it: it.turns.append(it.turns[-1])),
        ("neither a reply", lambda it: it.turns[0].update(reply_status="pending")),
        ("reply is not the one shown", lambda it: first_complete(it).update(tutor_text="Other")),
        ("no such reply", lambda it: first_complete(it).update(tutor_text="Reply")),
        ("message is not the one shown", lambda it: it.turns[0].update(turn="199")),
        ("condition changed", swap("condition", "V1", "V2")),
        ("problem changed", swap("problem", "country", "consistency")),
        ("answers are not those given", lambda it: it.responses.pop()),
    ):
        damage(damaged := copy.deepcopy(export))
        yield finding, damaged


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_class_loses_nothing_while_everything_fails(database):
    run((drill := Drill(database, kills=2, seed=4)).run())
    assert drill.findings() == []
    assert drill.report()["acknowledged"] >= len(drill.students) == 30
    assert drill.faults["Postgres crashes"] == (database == "postgres")
    for finding, export in spoilt(drill.export):
        assert finding in " ".join(audit(export, drill.students, drill.provider))
