from datetime import timedelta

from app.analysis.run import analyze
from tests.export.stored import NOW, START, StoredStudy

MINUTE = 60_000


def at(minutes):
    return START + timedelta(minutes=minutes)


def test_each_student_had_the_time_that_the_export_says(settings):
    study = StoredStudy(settings)
    study.version(minutes=15)
    over = {"status": "timed_out"}
    study.session("early", ended_at=at(10), deadline=at(17), given_back_ms=2 * MINUTE)
    study.session("more", **over, ended_at=at(20), deadline=at(20), added_ms=5 * MINUTE)
    study.session("ended", **over, ended_at=at(9), deadline=at(9), cut_short_ms=6 * MINUTE)
    outage = {"given_back_ms": 5 * MINUTE, "outage_ms": 5 * MINUTE, "lost_ms": 4 * MINUTE}
    study.session("outage", status="active", deadline=at(20), **outage)
    study.session("stepped", ended_at=at(-50), deadline=at(-45))
    study.session("pretest", status="active", begun_at=None, abandon_at=at(30))
    study.session("working", status="active", deadline=NOW + timedelta(minutes=1))
    study.session("paper", status="declined", condition="", problem="")
    study.export("csv", "jsonl")

    minutes = {"early": 8, "more": 20, "ended": 9, "outage": 11, "stepped": 10, "pretest": 0}
    had = {name: str(count * MINUTE) for name, count in minutes.items()}
    exported = dict(study.table("sessions.csv", "session_id chat_ms"))
    assert exported == had | {"working": "", "paper": ""}
    time = analyze(study.out).fidelity[0].time
    assert (time.in_outages, time.outage_ms, time.lost_ms) == (1, 5 * MINUTE, 4 * MINUTE)
    assert (time.mean_chat_ms, time.mean_given_back_ms) == (58 * MINUTE / 6, MINUTE)
