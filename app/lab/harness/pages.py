"""All that a simulated student knows of the pages: their order, their requests and their markup.

It sends nothing, so any HTTP client can use it. A new step of the lesson needs a place in `STEPS`
and a form in `filled_in`.
"""

import math
import random
import re
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from app.study.design import Design
from app.study.questions import Sitting

LOGIN, ASSENT, PRETEST, CHAT = "/", "/assent", "/pretest", "/chat"
QUESTIONNAIRE, LATER, POSTTEST, THANKS = "/questionnaire", "/thanks?later", "/posttest", "/thanks"
# From the login to the thanks. A study may leave any of them out.
STEPS = (ASSENT, PRETEST, CHAT, QUESTIONNAIRE, LATER, POSTTEST)

SEAT_COOKIE = "stratl_student"
HTMX = {"HX-Request": "true"}
HERE_EVERY_SECONDS = 15
HEARTBEAT_OVERDUE_SECONDS = 12

ASSET = re.compile(r'(?:src|href)="([^"]*/static/[^"]*)"')
NOTICE = re.compile(r'role="alert">([^<]{1,300})<')
# The chat's revision, and where the teacher has put the lesson.
CHAT_STATE = re.compile(rb'data-revision="(\d+)"[^>]*data-lesson="(\w+)"')
# A reply's turn, its attempt, its state, and its length so far.
REPLY = re.compile(rb'id="reply-(\d+)".*?data-version="(\d+) (\w+) (\d+)"', re.DOTALL)


class PageRequest(NamedTuple):
    path: str
    form: Mapping[str, str] | None = None  # With one, even an empty one, it is a POST.


UPDATES, STREAM = PageRequest("/chat/updates"), PageRequest("/chat/stream")
RETRY, HERE = PageRequest("/chat/retry", {}), PageRequest("/chat/here", {})
FINISH = PageRequest("/chat/finish", {})


def login(code: str) -> PageRequest:
    return PageRequest(LOGIN, {"code": code})


def message(text: str, send_id: str | None = None) -> PageRequest:
    """To send it again under the same id never adds a message."""
    form = {"text": text, "send_id": send_id or secrets.token_hex(12)}
    return PageRequest("/chat/messages", form)


def hand(*, up: bool) -> PageRequest:
    return PageRequest("/chat/hand", {"down": "" if up else "yes"})


def filled_in(step: str, design: Design, participant_id: str, chance: random.Random) -> PageRequest:
    """A step's form, with answers by chance. It tries the page, and measures nothing."""
    if step == ASSENT:
        return PageRequest(step, {"holder": participant_id, "agree": "yes"})
    if step == QUESTIONNAIRE:
        form = {
            item.id: "(simulated)" if item.free_text else chance.choice([*item.choices])
            for item in design.questionnaire.items
            if not item.optional or chance.random() < 0.5
        }
        return PageRequest(step, form)
    sittings: dict[str, Sitting] = {PRETEST: "pretest", POSTTEST: "posttest"}
    form = {
        question.id: chance.choice([question.answer, "-999", ""])  # Right, wrong or blank.
        for question in design.questions(sittings[step])
    }
    return PageRequest(step, form)


def seconds_between_polls(*, streaming: bool, awaits_reply: bool) -> float:
    """As in chat.js."""
    if awaits_reply:
        return 3 if streaming else 0.7
    return math.inf if streaming else 3
