import json

import psycopg
import pytest

from app.lab.bench.figures import ProcessUse, TurnFacts, figures, report
from app.lab.bench.load import ARMS, Plan, Timings
from app.lab.harness.tablet import SentMessage
from tests.support.school import on_sqlite


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_it_drives_a_real_server_and_leaves_the_users_database_and_provider_alone(
    stratl, database_url, model
):
    result = stratl("bench", "--students", 40, "--seconds", 1, "--at-once", "--json")
    found = json.loads(result.stdout)
    assert (found["turns"], found["errors"]) == (40, {})
    assert {it["arm"].split()[0] for it in found["waits"]} == set(ARMS)
    assert (found["boards"]["students"], found["boards"]["never_shown"]) == (48, 0)
    assert min(it["wait"]["p50"] for it in found["waits"]) >= 400
    assert set(found["cpu_ms_a_turn"]) == {"server", "model", "postgres", "load"}
    assert model.requests == []
    with psycopg.connect(database_url) as connection:
        left = "SELECT count(*) FROM pg_tables WHERE schemaname !~ '^(pg_|information_schema)'"
        assert connection.execute(left).fetchone() == (0,)


@on_sqlite
def test_an_unknown_arm_is_named(stratl):
    assert "did you mean 'V1-fast'" in stratl.mistake("bench", "--arms", "v2,V1-fsat")


def test_overhead_is_beyond_the_calls_waited_for_and_a_lost_turn_is_an_error():
    plan = Plan(
        arms=tuple(ARMS), students=6, seconds=1, every=30, workers=1, at_once=True,
        earlier_turns=0, equal_waits=False,
    )  # fmt: skip
    turns = [
        (440, TurnFacts("V2", None, False, None, None)),
        (1530, TurnFacts("V1-full", "full", False, None, None)),
        (1120, TurnFacts("V1-early", "full", False, True, 0)),
        (1550, TurnFacts("V1-early", "full", False, False, 600)),
        (1560, TurnFacts("template V2", None, False, None, None, held_ms=1100)),
        (500, TurnFacts("V1-full", "full", True, None, None)),
        (450, None),
    ]
    heard = Timings(
        [SentMessage("s", n, 0, wait) for n, (wait, _) in enumerate(turns)], [400], [1100]
    )
    stored = {("s", n): turn for n, (_, turn) in enumerate(turns) if turn}
    found = figures(plan, heard, stored, ProcessUse(2, {"server": 0.14}, 200, "SQLite", 2))
    assert [it.overhead.p50 for it in found.waits] == [40, 30, 20, 50, 60]
    assert found.errors == {"tracing failed": 1, "message not stored": 1}
    text = "\n".join(report(found))
    for part in ("V2 / baseline: 1.10", "tracer's time: 1.02", "50% right, 300", "server 20.0 ms"):
        assert part in text


@on_sqlite
def test_students_past_the_limit_are_asked_to_wait(stratl):
    stratl.settings["STRATL_MAX_CHATS"] = "12"
    result = stratl(
        "bench", "--students", 40, "--seconds", 1, "--at-once", "--arms", "V2", "--json"
    )
    found = json.loads(result.stdout)
    assert (found["turns"], found["errors"]) == (found["students"], {})
    assert 4 <= found["turns"] < 30


@on_sqlite
def test_it_times_each_message_on_its_way_to_a_board(stratl):
    # The benchmark's own server is reached directly, whatever address a class would use.
    stratl.settings["STRATL_PUBLIC_URL"] = "https://localhost:1"
    (stratl.folder / ".env").write_text("STRATL_PUBLIC_URL=https://localhost:1")
    options = ("--students", 30, "--seconds", 1, "--at-once", "--arms", "V2", "--boards", 1)
    boards = json.loads(stratl("bench", *options, "--json").stdout)["boards"]
    # Eight of the class are the students who warm the server up.
    assert (boards["students"], boards["delay"]["n"], boards["never_shown"]) == (32, 24, 0)
    assert boards["queries_by_class_size"] == {"32": 4, "38": 4}
