"""A lesson whose staff mark moments."""

import io
import re
import zipfile

from tests.support.staff import words
from tests.support.teacher import Lesson


class Marking(Lesson):
    def __init__(self, school, size=2, **keys):
        super().__init__(school, size, **{"conditions": ["V2"]} | keys)
        self.lead, self.tab = school.lead, f"{self.study.home}/moments"

    def chat(self, number, *messages):
        student = self.student(number)
        for message in messages:
            student.say(message)
        student.path = f"{self.home}/students/{student.id}/moments"
        return student

    def download(self, **fields):
        answer = self.lead.submit(self.tab, fields)
        assert answer.status_code == 200, words(answer)
        with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}


def mark(member, student, turn, need, why="Because."):
    return member.submit(student.path, opened(member, student, turn), need=need, why=why)


def unmark(member, student, turn):
    return member.submit(student.path, opened(member, student, turn), remove="yes")


def opened(member, student, turn):
    """The hidden fields of that turn's form, as the page is now."""
    pattern = rf'name="turn" value="{turn}"><input type="hidden" name="opened" value="(\w+)"'
    return {"turn": turn, "opened": re.findall(pattern, member.get(student.path).text)}
