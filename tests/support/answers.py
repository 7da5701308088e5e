"""A study of one test, and people who review and score its answers over HTTP as their pages do."""

import html
import itertools
import re
import secrets

from app.db.events import Act
from app.db.studies import find_study
from app.staff.studies import store
from app.study.protocol import Protocol
from tests.support.lessons import ALONE, HINTS, lessons, press
from tests.support.scoring import Rater, ScoredStudy
from tests.support.staff import fields_of, words

LENGTH = {"id": "length", "text": "How long is the rope?", "answer": "1.5 m", "points": 2}
SHAPES = {"id": "shapes", "text": "Which have corners?", "options": ["Square", "Disc", "Kite"]}
SHAPES |= {"answer": ["Square", "Kite"], "subscale": "recall"}
WHY = {"id": "why", "text": "Why is the range a poor measure?", "points": 3, "subscale": "transfer"}
WHY |= {"open": "1 for two values, 2 for outliers."}
VAGUE = "a bit over one, I guess"


class TestedStudy(ScoredStudy):
    __test__ = False

    def __init__(self, school, *steps, state="open", **keys):
        self._keys = {
            "conditions": [HINTS, ALONE],
            "analysis": {"primary_outcome": steps[-1]["id"]},
        }
        super().__init__(school, state, **self._keys, **lessons([*steps]), **keys)
        self.review_page = f"/staff/scoring/{self.key}/answers"

    def sit(self, *tests):
        student = self.student()
        for answers in tests:
            press(student, **answers)
        return student

    def amend(self, *steps):
        async def change(db):
            study = await find_study(db, self.slug)
            written = (await store.protocol_in(db, study)).written() | lessons([*steps])
            protocol = Protocol.model_validate(written)
            design = await store.design_for(db, protocol, self.school.settings, study)
            await store.change(
                db, study, protocol, design, Act(None, self.school.clock()), "Mended"
            )

        self.school.in_database(change)

    def review(self, browser=None, pilot=""):
        return Review(browser or self.lead, self.review_page, pilot)

    def scorer(self, name):
        return Scorer(self.school.staff("rater", name), self.key)

    def marks(self, columns="answer automatic marked_by points", **options):
        return cut(self.export(**options).tests, columns)


def exam(*questions, name="exam"):
    return {"id": name, "test": [*questions]}


def cut(rows, columns):
    return [tuple(row[name] for name in columns.split()) for row in rows]


def without_blind_name(page):
    """The study's is random, so it may hold a class's name, such as 9B, by chance."""
    return re.sub(r"\bStudy [0-9A-F]{6}\b", "Study", page.text)


class Review:
    """The page, as it was when it was opened."""

    def __init__(self, browser, path, pilot):
        self.browser, self.path, self.pilot = browser, path, pilot
        self.page = browser.get(path, params={"pilot": "yes"} if pilot else {})
        self._name, self._sent, self.rows = secrets.token_hex(8), itertools.count(1), {}
        for question, part in re.findall(
            r'data-question="(\w+)"(.*?)</section>', self.page.text, re.S
        ):
            for row in re.findall(r'<li class="alike".*?</li>', part, re.S):
                shown = re.findall(r'<p(?: class="typed")?>(.*?)</p>', row, re.S)
                text = html.unescape(re.sub("<[^>]*>", "", "+".join(shown)))
                self.rows[text] = dict(re.findall(r'data-(\w+)="([^"]*)"', row), question=question)

    def listed(self, *facts):
        return [(text, *(row[fact] for fact in facts)) for text, row in self.rows.items()]

    def fields(self, text, decision):
        sent = {"id": f"{self._name}-{next(self._sent)}", "decision": decision, "pilot": self.pilot}
        return self.rows[text] | sent

    def send(self, fields):
        return self.browser.submit(f"{self.path}/marks", fields)

    def decide(self, text, decision):
        answer = self.send(self.fields(text, decision))
        assert answer.status_code == 204, words(answer)


class Scorer(Rater):
    def next(self):
        """The next open answer's page, or None."""
        path = self.post(f"/staff/scoring/{self.key}/next-answer").headers["HX-Redirect"]
        self.path = path if "/open-answers/" in path else None
        self.page = self.path and self.browser.get(path)
        return self.page

    def give(self, points):
        return self.post(self.path, points=points, opened=fields_of(self.page)["opened"])

    def score_all(self, points_for):
        """Returns the pages. `points_for` is by some words of each answer."""
        pages = []
        while page := self.next():
            (points,) = (points for text, points in points_for.items() if text in page.text)
            assert self.give(points).status_code == 204
            pages.append(page)
        return pages


def marked_study(school):
    """With a decision, an answer that waits and a rating. The rater has another open."""
    study = TestedStudy(school, exam(LENGTH, SHAPES, WHY), slug="marked")
    study.sit({"length": VAGUE, "shapes": ["1", "3"], "why": "It uses only two values."})
    study.sit({"length": "maybe $\\frac32$ or so", "shapes": "2", "why": "One outlier moves it."})
    study.sit({"length": "150 cm"})
    scorer = study.scorer("scorer")
    study.appoint("scorer")
    study.review().decide(VAGUE, "half")
    scorer.next()
    scorer.give(2)
    scorer.next()
    return study, scorer
