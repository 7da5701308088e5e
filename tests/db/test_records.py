"""A record holds only what is new in its prompts, and each still comes back exactly."""

import json

from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select, text, update

from app.db.records import Unpacker, packed
from app.db.tables import Attempt, Session
from app.lab.bench.model import script
from app.llm.chat import Call, Ending, Message
from app.tutor.record import TurnRecord
from app.tutor.trace import Assessment
from tests.support.model_server import Fails, Says, traced
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study

MESSAGES = st.builds(
    Message, role=st.sampled_from(["user", "system"]), content=st.text("a'é", max_size=1)
)
# Each keeps some of the prompt before, and adds to it.
CHANGES = st.tuples(st.integers(0, 3), st.integers(0, 3), st.lists(MESSAGES, max_size=6))
COUNTS = ("error", "model", "prompt_tokens", "completion_tokens", "first_token_ms")


def call_with(prompt):
    usual = {"refused": (), "text": "", "prompt_cut": False, "requests": 1, "total_ms": 1}
    sent = {"stream": len(prompt) % 3 > 0}
    return Call(prompt=prompt, sent=sent, ending=Ending.COMPLETE, **usual, **dict.fromkeys(COUNTS))


@given(st.lists(st.tuples(st.lists(CHANGES, max_size=2), st.lists(CHANGES, max_size=3))))
def test_any_run_of_records_comes_back_as_it_was(turns):
    session, unpacker, prompts = Session(), Unpacker(), [[], []]
    for turn in turns:
        calls = [[], []]
        for whose, changes in enumerate(turn):
            for from_start, from_end, more in changes:
                last = prompts[whose]
                prompts[whose] = [*last[from_start // 3 : len(last) - from_end], *more]
                calls[whose].append(call_with(prompts[whose]))
        tracing, replying = calls
        record = TurnRecord(
            **dict.fromkeys(["selection", "select_ms", "placement"]),
            student_text="",
            tutor_text="",
            ending=Ending.COMPLETE,
            assessment=Assessment(tracer="full", earlier_calls=tracing) if tracing else None,
            reply=replying[-1] if replying else None,
            earlier_calls=replying[:-1],
        )
        stored = json.loads(json.dumps(packed(record, session)))
        assert json.dumps(unpacker.whole(stored)) == json.dumps(record.model_dump(mode="json"))


def prompts_in(records, *path):
    calls = [record["record"] for record in records]
    for key in path:
        calls = [call[key] for call in calls if call[key]]
    return [call["prompt"] for call in calls]


@on_sqlite
def test_a_hundred_turns_take_under_half_a_megabyte(school, model):
    def size():
        return school.in_database(lambda db: db.scalar(text("PRAGMA page_count"))) * 4096

    student, sizes = school.student("V1"), []
    for number in range(100):
        sizes += [size()] if number % 50 == 0 else []
        model.replies.append(Says(f"{number}. {script().reply}"))
        model.assessments.append(traced("d", script().justification))
        student.say(f"{number}: maybe the states with more people should get more of the seats")
    first_half, whole = sizes[1] - sizes[0], size() - sizes[0]
    assert whole < 500_000
    assert whole < 2.1 * first_half
    records = school.export("v1").records
    assert prompts_in(records, "reply") == [call["messages"] for call in model.tutor_calls]
    assert prompts_in(records, "assessment", "call") == [
        it["messages"] for it in model.tracer_calls
    ]


def test_a_chat_goes_on_after_whole_records_and_failed_ones(school, model):
    study = Study(school, conditions=["V1"])
    (student := study.student()).say("Zebra")
    (whole,) = study.export().records

    async def as_in_the_first_release(db):
        await db.execute(update(Attempt).values(record=whole["record"]))
        await db.execute(update(Session).values(last_prompts=None))

    school.in_database(as_in_the_first_release)
    student.say("Yak")
    model.assessments.append(Fails(401))
    student.say("Vole")
    student.try_again()
    records = study.export().records
    assert records[0] == whole
    assert prompts_in(records, "reply") == [call["messages"] for call in model.tutor_calls]
    assert prompts_in(records, "assessment", "call") == [
        it["messages"] for it in model.tracer_calls
    ]
    page = school.lead.get(f"/staff/sessions/{whole['session_id']}")
    assert words(page).count("Zebra") > len(records)

    assert study.submit("/withdraw", code=student.code).status_code == 204
    assert school.in_database(lambda db: db.scalar(select(Session.last_prompts))) is None
