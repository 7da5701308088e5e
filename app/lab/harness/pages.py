"""All that a simulated student knows of the pages: their addresses, requests and markup.

It sends nothing, so any HTTP client can use it. A new kind of step needs its page in `OF_STEPS`
and a form in `filled_in`.
"""

import math
import random
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from app.study.questions import Question
from app.study.steps import Step

LOGIN, ASSENT, LATER, THANKS = "/", "/assent", "/thanks?later", "/thanks"
PAGE, PROBLEM, CHAT, WAIT = "/page", "/problem", "/chat", "/wait"
PRETEST, POSTTEST, QUESTIONNAIRE = "/pretest", "/posttest", "/questionnaire"
OF_STEPS = (PAGE, PROBLEM, CHAT, WAIT, PRETEST, POSTTEST, QUESTIONNAIRE)

SEAT_COOKIE = "stratl_student"
HTMX = {"HX-Request": "true"}
HERE_EVERY_SECONDS = 15
KEY_SECONDS = 0.25  # Some 48 words a minute.
HEARTBEAT_OVERDUE_SECONDS = 20
STEP_ASKS_EVERY_SECONDS = 2
WRONG_ANSWER = "-999"
FREE_TEXT = "(simulated)"

ASSET = re.compile(r'(?:src|href)="([^"]*/static/[^"]*)"')
NOTICE = re.compile(r'role="alert">([^<]{1,300})<')
# The chat's revision, and where the teacher has put the lesson.
CHAT_STATE = re.compile(rb'data-revision="(\d+)"[^>]*data-lesson="(\w+)"')
# Of any other step: the number that its forms name, and where the teacher has put the lesson.
STEP_NUMBER = re.compile(r'/step/here\?session=\w+&(?:amp;)?step=(\d+)"')
STEP_STATE = re.compile(r'id="step"[^>]*data-lesson="(\w+)"')
# A reply's turn, its attempt, its state, and its length so far.
REPLY = re.compile(rb'id="reply-(\d+)".*?data-version="(\d+) (\w+) (\d+)"', re.DOTALL)


class PageRequest(NamedTuple):
    path: str
    form: Mapping[str, str] | None = None  # With one, even an empty one, it is a POST.


UPDATES, STREAM = PageRequest("/chat/updates"), PageRequest("/chat/stream")
RETRY, HERE = PageRequest("/chat/retry", {}), PageRequest("/chat/here", {})
FINISH = PageRequest("/chat/finish", {})
ONWARD, STEP_HERE = PageRequest("/step"), PageRequest("/step/here", {})


def login(code: str) -> PageRequest:
    return PageRequest(LOGIN, {"code": code})


def message(text: str, send_id: str | None = None, sketch: str = "") -> PageRequest:
    """To send it again under the same id never adds a message."""
    form = {"text": text, "send_id": send_id or secrets.token_hex(12)}
    return PageRequest("/chat/messages", form | ({"sketch": sketch} if sketch else {}))


def agreed(participant_id: str) -> PageRequest:
    return PageRequest(ASSENT, {"holder": participant_id, "agree": "yes"})


def hand(page: str, *, up: bool) -> PageRequest:
    return PageRequest(
        "/chat/hand" if page == CHAT else "/step/hand", {"down": "" if up else "yes"}
    )


def filled_in(page: str, step: Step, chance: random.Random) -> PageRequest:
    """A step's form, with answers by chance. It tries the page, and measures nothing."""
    form = {
        item.id: FREE_TEXT if item.free_text else chance.choice([*item.choices])
        for item in step.questionnaire
        if not item.optional or chance.random() < 0.5
    }
    for question in step.test:
        form[question.id] = chance.choice([*_answers_to(question, chance), ""])
    return PageRequest(page, form)


def _answers_to(question: Question, chance: random.Random) -> list[str]:
    if question.kind == "value":
        return [*question.answers, WRONG_ANSWER]
    if question.kind == "open":
        return [FREE_TEXT, FREE_TEXT]
    places = range(1, len(question.options) + 1)
    return [" ".join(map(str, chance.sample(places, len(question.answers)))) for _ in range(2)]


def typed_so_far(test: PageRequest) -> PageRequest:
    return PageRequest("/step/answers", test.form)


def tried(key: str, chance: random.Random) -> list[str]:
    """In a problem's answer box."""
    return chance.choice([[key], [WRONG_ANSWER, key], [WRONG_ANSWER]])


def work_on_a_problem(
    working: str | None, hints: int, answers: Sequence[str]
) -> Iterator[PageRequest]:
    if working:
        yield PageRequest(PROBLEM, {"working": working})
    for number in range(1, hints + 1):
        yield PageRequest(PROBLEM, {"hint": str(number)})
    for answer in answers:
        yield PageRequest(PROBLEM, {"answer": answer, "check": "yes"})


def seconds_between_polls(*, streaming: bool, awaits_reply: bool) -> float:
    """As in chat.js."""
    if awaits_reply:
        return 3 if streaming else 0.7
    return math.inf if streaming else 3
