"""The drill's short forms, and proof that each of its checks can fail."""

import copy
import math
from dataclasses import replace

import pytest

from benchmarks.drill import figures
from benchmarks.drill.audit import audit
from benchmarks.drill.lesson import Drill
from benchmarks.drill.minute_limit import MinuteLimit
from benchmarks.drill.provider import FILTERED_WORD, REASONING_WORD
from benchmarks.drill.report import in_words, report_on
from benchmarks.drill.scenarios import SCENARIOS, Outage, Step
from benchmarks.drill.screen import Screen
from tests.support.waiting import run

pytestmark = pytest.mark.slow

# No busy machine is out by this much, and every step and damage below is far larger.
TOLERANCE = 120
HOUR_MS = "3600000"
SHORT = replace(SCENARIOS["kills"], tolerance_seconds=TOLERANCE)
BRIEF = replace(SHORT, kills=0, think_seconds=(0, 0.5))


def drilled(scenario, database):
    run((drill := Drill(scenario, database, seed=4)).run())
    assert drill.findings() == []
    return drill


def assert_found(drill, damages):
    """Each damage, with what the audit must then say."""
    for finding, damage in damages.items():
        evidence = copy.deepcopy(drill.evidence)
        damage(evidence)
        assert finding in " ".join(audit(evidence)), finding


def first_complete(evidence):
    return next(turn for turn in evidence.export.turns if turn["reply_status"] == "complete")


def set_all(table, **values):
    return lambda evidence: [row.update(values) for row in getattr(evidence.export, table)]


def swap(column, one, other):
    return lambda evidence: [
        row.update({column: other if row[column] == one else one})
        for row in evidence.export.sessions
    ]


def set_on_replies(**values):
    return lambda evidence: [
        vars(reply).update(values) for reply in evidence.provider.replies.values()
    ]


def with_student(change):
    return lambda evidence: [change(student) for student in evidence.students]


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_class_loses_nothing_while_everything_fails(database):
    drill = drilled(replace(SHORT, kills=2), database)
    assert report_on(drill)["acknowledged"] >= len(drill.students) == 30
    assert drill.faults["Postgres crashes"] == (database == "postgres")
    damages = {
        "were acknowledged, and": lambda notes: notes.export.turns.pop(),
        "once each and in order": lambda notes: notes.export.turns.append(notes.export.turns[-1]),
        "30 students have 29 sessions": lambda notes: notes.export.sessions.pop(),
        "neither a reply": lambda notes: notes.export.turns[0].update(reply_status="pending"),
        "reply is not the one shown": lambda notes: first_complete(notes).update(
            tutor_text="Other"
        ),
        "no such reply": set_on_replies(whole=False),
        "message is not the one shown": lambda notes: notes.export.turns[0].update(turn="199"),
        "condition changed": swap("condition", "V1", "V2"),
        "problem changed": swap("problem", "country", "consistency"),
        "the session is active": set_all("sessions", status="active"),
        "counts 0 turns": set_all("sessions", n_turns="0"),
        "answers are not those given": lambda notes: notes.export.responses.pop(),
        "as complete, and was not seen": with_student(lambda who: who.screen.replies_seen.clear()),
        "as unseen, and was seen": lambda notes: first_complete(notes).update(
            reply_status="unseen"
        ),
    }
    assert_found(drill, damages)


def test_a_school_day_leaks_nothing_and_keeps_the_arms_apart():
    school_day = replace(
        BRIEF,
        class_size=6,
        flooder=True,
        guessers=True,
        filters=True,
        reasons=True,
        requests_a_minute=6,
        tokens_a_minute=20_000,
        minute_seconds=2,
        troubles=(Step(0, -1800), Step(2, 6 * 3600), Step(2, -600)),
    )
    drill = drilled(school_day, "sqlite")
    assert {"provider filters with 400", "provider filters with 403"} <= set(drill.faults)
    assert drill.faults["provider sends bare reasoning"]
    assert len(drill.guessing.judged) == 4
    assert drill.guessing.sign_in_seconds
    assert "untraced 0" in in_words(report_on(drill))

    def take_long(student):
        student.screen.first_word_at = dict.fromkeys(student.sent_at, student.ended[1] + 3600)

    def get_stuck_on_the_filter(evidence):
        for turn in evidence.export.turns:
            if FILTERED_WORD not in turn["student_text"]:
                turn["reply_status"] = "content_filter"

    damages = {
        "was not traced": set_on_replies(traced_at=math.inf),
        "not traced and steered": set_on_replies(steered=False),
        "not the tracer's": set_all("turns", features=""),
        "reasoning was on the screen": with_student(lambda who: who.screen.show(REASONING_WORD)),
        "held an earlier message": lambda notes: notes.provider.after_filtered.add((1, 2)),
        "as content_filter and not as complete": get_stuck_on_the_filter,
        "right code was refused": with_student(
            lambda who: vars(who.tablet).update(refused_logins=1)
        ),
        "chat_ms says 3600.0 s": set_all("sessions", chat_ms=HOUR_MS),
        "lost_ms says 3600.0 s": set_all("sessions", lost_ms=HOUR_MS),
        "outage_ms says 3600.0 s": set_all("sessions", outage_ms=HOUR_MS),
        "sum of its parts": set_all("sessions", given_back_ms=HOUR_MS),
        "3600.0 s were given back": set_all("turns", given_back_ms=HOUR_MS),
        "its wait_ms is -992": set_all("turns", wait_ms="-992"),
        "were not given back": with_student(take_long),
        "their time ran out after": with_student(
            lambda who: vars(who).update(pressed_finish=False)
        ),
        "never got out of the chat": with_student(lambda who: vars(who).update(ended=(0, 0))),
        "the clock stepped, and no event": lambda notes: notes.export.events.clear(),
    }
    assert_found(drill, damages)
    drill.guessing.refused_sign_ins, drill.statuses[500], drill.log = 1, 1, "pupil1-1"
    for finding in ("right password was refused", "with status 500", "log holds a message"):
        assert finding in " ".join(drill.findings())


def test_an_outage_that_outlasts_the_lesson_is_in_the_export():
    overnight = Outage(after=1, seconds=0, class_leaves=True, skipped_seconds=12 * 3600)
    drill = drilled(replace(BRIEF, class_size=4, troubles=(overnight,)), "sqlite")
    assert all(student.walked_out for student in drill.students)
    damages = {
        "lost_ms says 0.0 s": set_all("sessions", lost_ms="0"),
        "chat_ms says 3600.0 s": set_all("sessions", chat_ms=HOUR_MS),
        "an outage, and no event": lambda notes: notes.export.events.clear(),
    }
    assert_found(drill, damages)


def test_a_screen_remembers_what_it_showed_in_mid_stream():
    def update(words):
        reply = f'<div id="reply-1" data-version="1 writing 9">{words}</div>'
        return f'<div data-revision="1" data-seconds-left="9">{reply}</div>'

    (screen := Screen()).show(update("Reply7 to"))
    assert ({*screen.replies_shown_at}, screen.showed_reasoning) == ({7}, False)
    screen.show(update(REASONING_WORD))
    screen.show(update("Reply7 to"))
    assert screen.showed_reasoning


def test_the_provider_counts_requests_and_reserved_tokens():
    scenario = replace(BRIEF, requests_a_minute=3, tokens_a_minute=1000, minute_seconds=3600)
    limit = MinuteLimit(scenario)
    refused = [limit.retry_after(tokens) > 0 for tokens in (600, 600, 300, 1, 1)]
    assert refused == [False, True, False, False, True]


def test_a_target_can_be_missed():
    waits = {
        "V1": {"median_wait": 1.3, "lost_a_turn": 1.06, "lost_a_student": 10},
        "V2": {"median_wait": 1.1, "lost_a_turn": 1, "lost_a_student": 10.4},
    }
    calm = {arm: {"median_wait": 1} for arm in waits}
    report = {
        "gap_percent": figures.gaps_between_arms(waits),
        "rise_percent": figures.rises_in_median_wait(waits, calm),
    }
    assert list(figures.missed_targets(report)) == [
        "lost_a_turn differs by 6.0% between the arms",
        "beside the flooder, the median wait rose by 30.0% (V1)",
    ]
