"""A class that has written to its tutor, and its teacher at the page of approaches."""

import html
import json
import re
from dataclasses import dataclass

from sqlalchemy import select

from app.db.tables import Participant
from tests.support.model_server import Says
from tests.support.study import Study

RANGE, WORDY_RANGE = "the range, best minus worst", "I would take the range of each player"
SQUARES = "square the distances from the mean, like $(12-14)^2$"
GRAPH = "draw a graph and see which line is flattest"


@dataclass
class Group:
    id: str
    title: str
    students: int
    quotes: list[str]


class Lesson:
    def __init__(self, school, *chats, spare=0, **keys):
        self.study, self.teacher = Study(school, **{"conditions": ["V2"]} | keys), school.lead
        self.study.codes(len(chats) + spare)
        self.home = self.study.class_page()

        async def in_order_of_pseudonyms(db):
            own = select(Participant.code).filter_by(class_id=self.home.rpartition("/")[2])
            return (await db.scalars(own.order_by(Participant.number))).all()

        self.codes = school.in_database(in_order_of_pseudonyms)
        self.students = [self.study.student(code) for code in self.codes[: len(chats)]]
        for student, chat in zip(self.students, chats, strict=True):
            for text in chat:
                student.say(text)

    def hand_to(self, teacher):
        invited = re.search(r'name="teacher" value="(\w+)"', self.teacher.get(self.home).text)[1]
        self.teacher.save(self.home, f"{self.home}/settings", teacher=invited)
        self.teacher = teacher

    def page(self, path="approaches"):
        return self.teacher.get(f"{self.home}/{path}")

    def do(self, action, **fields):
        return self.teacher.submit(f"{self.home}/approaches/{action}", fields)

    def groups(self):
        cards = re.findall("<article.*?</article>", self.page().text, re.DOTALL)
        titles = [re.search(r'data-title="([^"]*)"[^>]* id="title-(\w+)"', card) for card in cards]
        return [
            Group(it[2], html.unescape(it[1]), int(re.search(r"g>(\d+)<", card)[1]), quotes(card))
            for it, card in zip(titles, cards, strict=True)
        ]

    def quote(self, text):
        found = re.findall(r'id="words-(q_\w+)">(.*?)</div>', self.page().text, re.DOTALL)
        return next(quote_id for quote_id, typed in found if quotes(typed) == [text])

    def projected(self):
        return quotes(self.page("approaches/projector").text)


def quotes(source):
    typed = re.findall('<p class="typed">(.*?)</p>', source, re.DOTALL)
    return [html.unescape(re.sub("</?span[^>]*>", "$", it)) for it in typed]


def is_grouping(body):
    return "Listed approaches" in body["messages"][0]["content"]


def grouping_calls(model):
    return [body for body in model.requests if is_grouping(body)]


def have_model_group(model, *groups, before=lambda: None):
    """Each is a listed approach's number, a title, and the texts that belong there."""

    def rule(body):
        if not is_grouping(body):
            return None
        before()
        numbers = {text: int(n) for n, text in json.loads(body["messages"][1]["content"]).items()}
        answer = [
            {"listed": listed, "title": title, "messages": [numbers.get(it, 999) for it in texts]}
            for listed, title, *texts in groups
        ]
        return Says(json.dumps({"groups": answer}))

    model.rule = rule
