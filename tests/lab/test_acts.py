"""`stratl acts`, on each kind of source and with each tagger."""

import json
import re

import pytest

from tests.support.duet import agents, briefing, problem, written
from tests.support.model_server import Fails, Says

SESSIONS = """session_id,condition,problem,status,pf_score,n_rsms
a,V1,country,finished,4,2
b,V2,country,finished,1,0
c,V2,country,withdrawn,,
"""
TURNS = """\
session_id,turn,student_text,tutor_text,features,intents,tracer_fallback,reply_status,wait_ms
a,2,12,Well done! What does that tell you?,,,0,complete,1
a,1,how do i start,What is the total?,,,0,complete,1
b,1,ok thanks,The total comes to 240 seats.,,,0,complete,1
b,2,is that right?,Half a rep,,,0,cut,1
c,1,Zebra,Zebra,,,0,complete,1
"""


@pytest.fixture
def export(tmp_path):
    (folder := tmp_path / "export").mkdir()
    (folder / "sessions.csv").write_text(SESSIONS)
    (folder / "turns.csv").write_text(TURNS)
    return folder


def counts(printed, group, speaker):
    own = (it for it in printed["shares"] if (it["group"], it["speaker"]) == (group, speaker))
    return {it["act"]: it["count"] for it in own if it["count"]}


def test_an_export_is_tagged_with_no_call_and_stays_private(lab, model, export):
    printed = lab.json("acts", export)
    assert counts(printed, "V1", "tutor") == {"Q": 2, "PF": 1}
    assert counts(printed, "V1", "student") == {"Q": 1, "A": 1}
    assert counts(printed, "V2", "all") == {"ACK": 1, "S": 1, "RF": 1}
    assert printed["groups"][0]["replies"]["Q"]["A"] == 1
    assert [it["shares"] for it in printed["contrasts"]] == [[2 / 3, 0], [0, 1]]
    assert model.requests == []
    assert not any("Zebra" in it.read_text() for it in lab.out.iterdir())
    assert json.loads(lab("runs", "list", "--json").stdout) == {"runs": []}


def test_a_duet_run_is_reported_by_mode_and_role(lab, model, tmp_path):
    model.rule = agents(
        lambda body: (
            Says("What is the first step?")
            if "You are a mathematics teacher" in briefing(body)
            else Says(r"The answer is $\boxed{1}$.")
        )
    )
    file = written(tmp_path / "two.jsonl", problem(2), problem(4))
    modes = ("--modes", "teacher-student,peer-to-peer", "--rounds", 2, "--runs", 1)
    assert lab("duet", file, *modes, "--out", "duets").exit_code == 0
    assert lab.json("acts", "duets", "--limit", 1)["done"] == 1
    printed = lab.json("acts", "duets")
    assert counts(printed, "teacher-student", "teacher") == {"Q": 4}
    assert sum(counts(printed, "peer-to-peer", "peer").values()) == 8
    assert printed["kendall"][0]["published"] == 0.99
    assert (lab.out / "report.html").read_text().count("<figure>") == 6


def test_a_simulated_run_is_found_by_its_name_and_reported_by_condition(lab):
    options = ("--conditions", "V1,V2", "--problems", "country", "--conversations", 1)
    assert lab("simulate", *options, "--turns", 2).exit_code == 0
    (run,) = json.loads(lab("runs", "list", "--json").stdout)["runs"]
    printed = lab.json("acts", run["name"])
    assert [counts(printed, it, "tutor") for it in ("V1", "V2")] == [{"Q": 2}] * 2
    assert "holds a run of acts" in lab.mistake("acts", lab.out)


def test_a_model_tags_blind_and_its_failures_count_as_no_act(lab, model, export):
    def tags(body):
        asked = body["messages"][-1]["content"]
        keys = re.findall(r"^chunk_\d+", asked, re.MULTILINE)
        if "chunk_1: ok" in asked or "chunk_1: is that" in asked:
            return Fails(500) if "chunk_1: ok" in asked else Says('{"chunk_1": "shrug"}')
        return Says(json.dumps(dict.fromkeys(keys, "Hint")))

    model.rule = tags
    printed = lab.json("acts", export, "--judge-model", "tagger")
    assert [counts(printed, it, "all") for it in ("V1", "V2")] == [{"H": 5}, {"H": 1}]
    assert [it["untagged"] for it in printed["groups"]] == [0, 2]
    assert {it["why"] for it in printed["failures"]} == {"provider_error", "invalid_answer"}
    assert not re.search("V1|V2|tutor", json.dumps(model.requests))


def test_a_source_that_will_not_do_is_named(lab, export):
    assert "no folder or run named" in lab.mistake("acts", "nowhere")
    assert "no known format" in lab.mistake("acts", export / "turns.csv")
    assert "no known format" in lab.mistake("acts", export.parent)
    assert "no conversation yet" in lab.mistake("acts", export, "--pilot")
    (export / "turns.csv").write_text(TURNS.replace("tutor_text", "other"))
    assert "tutor_text is missing" in lab.mistake("acts", export)
    assert not lab.out.exists()
