"""The go or no-go rules, on made-up visits."""

from datetime import timedelta

import pytest

from app.clock import utc_now
from app.lab.rehearse.experiment import Rehearsal
from app.lab.rehearse.findings import findings_on
from app.lab.rehearse.visit import Outlook, Seen, StoredTurn, Visit, Work
from app.lab.runs.providers import ModelAt
from app.lab.students.persona import bundled_personas
from app.lab.students.student import Acting
from app.llm.chat import Call
from app.settings import Settings
from app.study.demo import demo_design
from app.study.design import ChatlessCondition
from app.study.steps import LessonPlan
from app.tutor.record import TurnRecord
from app.tutor.trace import Assessment

SETTINGS = Settings(openai_base_url="https://provider.example/v1", model="m")
MODEL = ModelAt(name="m", host="provider.example")
OUTLOOK = Outlook(students=100, enrolled=True, class_size=8, turns=10, prices={"m": (1, 10)})
RUN = Rehearsal(
    seed=0,
    models={"tutor": MODEL, "student": MODEL},
    study="demo",
    url="",
    students=8,
    turns=3,
    pause=0,
    design=demo_design(SETTINGS),
    personas=tuple(bundled_personas()),
    student=Acting.under(SETTINGS),
    judge=None,
)
NOW = utc_now()


def attempt(read=100, ending="complete", rate_limited=0, fallback=None):
    empty = dict.fromkeys(("error", "model", "first_token_ms"))
    sent = {"model": "m", "max_completion_tokens": 800}
    call = Call(
        **empty,
        **{"prompt": (), "sent": sent, "refused": (), "text": "?", "ending": ending},
        **{"prompt_tokens": read, "completion_tokens": 10, "prompt_cut": False, "total_ms": 1},
        requests=1 + rate_limited,
        rate_limited=rate_limited,
    )
    return TurnRecord(
        **dict.fromkeys(("selection", "select_ms", "placement")),
        **{"student_text": "Hi", "tutor_text": "?", "reply": call, "ending": ending},
        assessment=Assessment(tracer="full", fallback=fallback),
    )


def turn(number, *attempts, status="complete", apart=timedelta(seconds=1)):
    sent_at = NOW + number * apart
    return StoredTurn(number=number, text="Hi", sent_at=sent_at, status=status, attempts=attempts)


def visit(number, turns=None, wait=1000, condition=None, problem=None, done=True, more=0, **seen):
    """Its tutor reads 100, 200 and 300 tokens."""
    turns = turns or [turn(n, attempt(100 * n + more)) for n in (1, 2, 3)]
    condition = condition or ("V1", "V2")[number % 2]
    problem = problem or ("consistency", "country")[number // 2 % 2]
    usual = {"sent": len(turns), "on_board": True, "hand_on_board": True, "own_requests": 3}
    return Visit(
        seen=Seen(student=number, waits_ms=dict.fromkeys((1, 2, 3), wait), **usual | seen),
        outlook=OUTLOOK,
        arm=condition,
        done=done,
        works=[Work(condition=condition, problem=problem, turns=turns)],
    )


def found(visits=None, run=RUN, first=None, **outlook):
    visits = [visit(n) for n in range(8)] if visits is None else visits
    visits = [first, *visits[1:]] if first else visits
    run = run.model_copy(update={"outlook": OUTLOOK.model_copy(update=outlook)})
    return findings_on(run, visits, {}).data


def named(data, verdict):
    return {it["name"]: it for it in data["checks"] if it["verdict"] == verdict}


def test_a_sound_class_is_a_go():
    data = found()
    assert (data["verdict"], len(named(data, "go"))) == ("go", 13)


def test_with_no_data_only_the_model_is_checked():
    data = found([])
    assert (data["verdict"], [*named(data, "go")]) == ("not checked", ["Model"])
    assert all(it["advice"] for it in named(data, "not checked").values())


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("Pages", visit(0, faults=("/chat: HTTP 502",))),
        ("Pages", visit(0, done=False)),
        ("Messages stored", visit(0, sent=4)),
        ("Replies", visit(0, [turn(1, status="pending")])),
        ("Replies", visit(0, [turn(1, attempt(ending="cut"), attempt())])),
        ("Tracer fallbacks", visit(0, [turn(n, attempt(fallback="timeout")) for n in (1, 2)])),
        ("Provider's rate limit", visit(0, [turn(1, attempt(rate_limited=1))])),
        ("Study's limits", visit(0, too_fast=1)),
        ("Waits", visit(0, wait=11_000)),
        ("Balance", visit(0, condition="V2", problem="country")),
        ("Board", visit(0, on_board=False)),
        ("Board", visit(0, hand_on_board=False)),
    ],
)
def test_one_student_can_make_a_no_go(name, first):
    data = found(first=first)
    assert (data["verdict"], [*named(data, "no-go")]) == ("no-go", [name])
    assert named(data, "no-go")[name]["advice"]


def test_the_students_own_rate_limit_is_not_the_lessons():
    assert found(first=visit(0, own_rate_limited=5))["verdict"] == "go"
    limited = visit(0, [turn(1, attempt(rate_limited=2))])
    apart = RUN.models | {"student": ModelAt(name="m", provider="other", host="other.example")}
    shared, alone = (
        named(found(run=run, first=limited), "no-go")["Provider's rate limit"]
        for run in (RUN, RUN.model_copy(update={"models": apart}))
    )
    assert "a retry hid 2" in alone["figure"]
    assert "made 24 more requests" in shared["advice"]
    assert "simulated" not in alone["advice"]


def test_a_reply_that_stopping_the_rehearsal_cut_off_is_no_failure():
    assert found(first=visit(0, [turn(1, status="interrupted")], cut_off=(1,)))["verdict"] == "go"


@pytest.mark.parametrize(("slower", "verdict"), [(1400, "go"), (1600, "no-go")])
def test_waits_that_tell_the_condition(slower, verdict):
    data = found([visit(n, wait=(slower, 1000)[n % 2]) for n in range(8)])
    assert "Equal waits" in named(data, verdict)


def test_waits_that_students_gave_up_on_are_not_known_to_be_equal():
    data = found([visit(n, wait=360_000) for n in range(8)])
    assert "median over 360 s" in named(data, "no-go")["Waits"]["figure"]
    assert "Equal waits" in named(data, "not checked")


def test_the_embedded_model_is_never_a_go():
    run = RUN.model_copy(update={"models": {"tutor": ModelAt(name="m", host="embedded")}})
    assert [*named(found(run=run), "no-go")] == ["Model"]


def test_less_than_a_class_proves_nothing():
    slow = [turn(n, attempt(), apart=timedelta(minutes=2)) for n in (1, 2, 3)]
    data = found([visit(n, slow) for n in range(8)], class_size=30)
    assert (data["verdict"], [*named(data, "not checked")]) == ("not checked", ["Load"])


def test_the_cost_carries_the_growth_of_the_chat_to_the_lessons_end():
    cost = found()["projection"]
    read, written = sum(range(100, 1001, 100)), 10 * 10
    assert cost["tokens"] == 100 * (read + written)
    assert cost["cost"] == pytest.approx(100 * (read + 10 * written) / 1e6)
    assert found(prices={"another": (1, 1)})["projection"]["cost"] is None


def test_tokens_a_minute_count_what_each_call_reserves():
    messages_a_minute = OUTLOOK.class_size * OUTLOOK.turns / RUN.design.minutes
    assert found()["projection"]["tokens_a_minute"] == round((1000 + 800) * messages_a_minute)


def test_a_reply_that_the_end_overtook_is_no_failure():
    turns = [turn(1, attempt()), turn(2, attempt(), status="unseen"), turn(3, status="unanswered")]
    assert "Replies" in named(found([visit(n, turns) for n in range(8)]), "go")


def test_the_budget_must_cover_the_top_of_the_interval():
    visits = [visit(n, more=10 * n) for n in range(8)]
    cost = found(visits)["projection"]
    low, high = cost["tokens_ci95"]
    # Each condition's four students have a standard deviation of 258.2 tokens; t(6) is 2.447.
    assert (high - low) / 2 == pytest.approx(100 * 2.447 * 258.2 / 8**0.5, rel=1e-3)
    assert "Cost" in named(found(visits, budget_left=high), "go")
    assert "Cost" in named(found(visits, budget_left=cost["tokens"]), "no-go")


def test_one_turn_shows_no_growth_to_scale():
    data = found([visit(n, [turn(1, attempt())]) for n in range(8)])
    assert data["projection"] is None
    assert "Cost" in named(data, "not checked")


@pytest.mark.parametrize(("assign_by", "chatting"), [("student", 0.5), ("class", 1)])
def test_several_chats_are_added_up_and_an_arm_with_none_costs_nothing(assign_by, chatting):
    step = {"id": "practice", "problems": ["consistency", "country"], "give": "all", "minutes": 20}
    changed = {
        "conditions": (RUN.design.conditions[1], ChatlessCondition(name="Alone", tutor="none")),
        "lessons": [LessonPlan(id=day, steps=[step]) for day in ("mon", "tue")],
        "assign_by": assign_by,
    }
    run = RUN.model_copy(update={"design": RUN.design.model_copy(update=changed)})

    def student(number, arm):
        turns = [turn(n, attempt(100 * n)) for n in (1, 2, 3)] if arm == "V2" else []
        works = [
            Work(lesson=day, step="practice", condition=arm, problem=problem, turns=turns)
            for day in ("mon", "tue")
            for problem in step["problems"]
        ]
        return visit(number, sent=4 * len(turns)).model_copy(update={"arm": arm, "works": works})

    visits = [student(n, ("V2", "Alone")[n % 2]) for n in range(8)]
    data = found(visits, run, turns=20)
    assert (data["verdict"], "Equal waits" in named(data, "go")) == ("go", False)
    # Four chats of ten turns each, for half of the students.
    assert data["projection"]["tokens"] == 50 * 4 * (sum(range(100, 1001, 100)) + 10 * 10)
    assert data["projection"]["tokens_a_minute"] == 8 * chatting * (1000 + 800)
    assert named(data, "go")["Load"]["threshold"].startswith(f"{8 * chatting:g} messages")
    assert {each.role: each.calls for each in run.items()[0].expected} == {"student": 6, "tutor": 6}
    skipped = visits[0].model_copy(update={"missed": ("tue/practice",)})
    assert [*named(found(visits, run, skipped, turns=20), "no-go")] == ["Pages"]
