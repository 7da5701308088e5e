"""A study with finished chats, and raters who score them over HTTP as their page does."""

import json
import re

from app.db.studies import find_study
from tests.support.model_server import Says
from tests.support.staff import fields_of, words
from tests.support.study import Study


class ScoredStudy(Study):
    @property
    def key(self):
        return self.school.in_database(lambda db: find_study(db, self.slug)).key

    def chat(self, *messages, finish=True):
        student = self.student()
        for message in messages:
            student.say(message)
        if finish:
            student.finish()
        return student

    def appoint(self, *raters, twice=0, **ticks):
        page = self.lead.get(f"{self.home}/scoring")
        known = re.findall(r'name="rater" value="(\w+)"[^>]*> <span>(\S+)', page.text)
        ids = [account for account, name in known if name in raters]
        opened = fields_of(page)["opened"]
        answer = self.submit("/scoring", opened=opened, rater=ids, twice_percent=twice, **ticks)
        assert answer.status_code == 204, words(answer)

    def rater(self, name):
        return Rater(self.lead if name == "lead" else self.school.staff("rater", name), self.key)

    def scores(self, columns="pf_score n_rsms scoring"):
        return [tuple(row[it] for it in columns.split()) for row in self.export().sessions]


class Rater:
    def __init__(self, browser, key):
        self.browser, self.key, self.path = browser, key, None
        self._form = {"form_token": browser.token}

    def post(self, path, **fields):
        return self.browser.post(path, data=self._form | fields, headers={"HX-Request": "true"})

    def next(self):
        """The next transcript's page, or None."""
        path = self.post(f"/staff/scoring/{self.key}/next").headers["HX-Redirect"]
        self.path = path if "/ratings/" in path else None
        return self.path and self.browser.get(path)

    def mark(self, kind, number, value="", turn=1, **more):
        fields = {"kind": kind, "number": number, "value": value, "turn": turn}
        return self.post(f"{self.path}/marks", **fields, **more)

    def finish(self, found="", rsms=0):
        return self.post(f"{self.path}/finish", found=found, rsms=rsms)

    def score(self, verdicts, rsms=0, guess=""):
        """`verdicts` has f, r or n for each step."""
        named = {"f": "found", "r": "revealed", "n": "not_reached"}
        for step, letter in enumerate(verdicts, start=1):
            assert self.mark("step", step, named[letter]).status_code == 204
        for number in range(1, rsms + 1):
            assert self.mark("rsm", number).status_code == 204
        found = " ".join(str(step) for step, it in enumerate(verdicts, start=1) if it == "f")
        answer = self.finish(found, rsms)
        assert answer.status_code == 204, words(answer)
        if guess is not None:
            assert self.mark("guess", 0, guess).status_code == 204


def rated(*steps, rsms=()):
    """A model rater's answer. A step is a verdict, turn and quote; an RSM has a name first."""
    answer = {
        f"step_{number}": dict(zip(("verdict", "turn", "quote"), step, strict=True))
        for number, step in enumerate(steps, start=1)
    }
    answer["rsms"] = [dict(zip(("name", "turn", "quote"), it, strict=True)) for it in rsms]
    return Says(json.dumps(answer))


NOT_REACHED = ("not_reached", 0, "")
