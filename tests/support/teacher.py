"""A teacher with a class, speaking HTTP as the board does."""

import contextlib
import html
import json
import re
from dataclasses import dataclass

from tests.support.study import Study


@dataclass
class Tile:
    id: str
    words: str
    flag: str | None


class Lesson:
    """A study, a class of it, and that class's teacher."""

    def __init__(self, school, size=3, study=None, name="9B", **keys):
        self.school, self.study = school, study or Study(school, **keys)
        self.codes = self.study.codes(size, name)
        self.home = self.study.class_page(name)
        self.username = f"teacher-{self.study.slug}-{name}".lower()
        self.teacher = school.staff("teacher", self.username)
        self.token = self.teacher.token
        page = school.lead.get(self.home).text
        self.teacher_id = re.search(rf'value="(\w+)"[^>]*> {self.username}<', page)[1]
        self.name = name
        self.taught_by(self.teacher_id)
        slips = self.teacher.get(f"{self.home}/slips").text
        self.ids = dict(re.findall(r"<code>(\w{4}-\w{4})</code></td><td><code>(p_\w+)", slips))

    def taught_by(self, *ids):
        self.school.lead.save(self.home, f"{self.home}/settings", teacher=list(ids))

    def student(self, number=0):
        student = self.study.student(self.codes[number])
        student.id = self.ids[self.codes[number]]
        return student

    def post(self, path, key="", url="", **fields):
        form, headers = {"form_token": self.token, **fields}, {"HX-Request": "true"}
        if key:
            headers["Idempotency-Key"] = key
        return self.teacher.post(f"{url}{self.home}/{path}", data=form, headers=headers)

    def step(self, name):
        answer = self.post("lesson", step=name)
        assert answer.status_code == 204, answer.text

    def do_for(self, student, action, **fields):
        return self.post(f"students/{student.id}/{action}", **fields)

    def panel(self, student):
        return self.teacher.get(f"{self.home}/students/{student.id}")

    def board(self):
        return self.teacher.get(f"{self.home}/board/updates").json()

    def part(self, name):
        return _words(self.board()["parts"][name])

    def tiles(self):
        board = self.board()
        return [_tile(each, board["parts"][each]) for each in board["order"]]

    def tile(self, student):
        return next(tile for tile in self.tiles() if tile.id == student.id)

    def events(self, *kinds):
        return [it for it in self.study.export().events if it["kind"] in kinds]

    @contextlib.contextmanager
    def stream(self, url=""):
        cookie = {"Cookie": f"stratl_staff={self.teacher.cookies['stratl_staff']}"}
        with self.teacher.stream("GET", f"{url}{self.home}/board/stream", headers=cookie) as it:
            yield (json.loads(line[5:]) for line in it.iter_lines() if line.startswith("data:"))


def _tile(participant_id, source):
    flag = re.search(r"flagged (\w+)", source)
    return Tile(participant_id, _words(source), flag and flag[1])


def _words(source):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", source)).split())
