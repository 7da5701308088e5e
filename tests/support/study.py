"""A researcher's study, made from a file and run through its pages."""

import html
import re

from app.files.yaml_documents import write_yaml
from tests.support.staff import fields_of, words

PLAIN = {"slug": "mine", "title": "Mine", "conditions": ["V1", "V2"], "problems": ["consistency"]}
QUESTION = {"id": "half", "text": "What is half of $1$?", "answer": "1/2"}


class Study:
    def __init__(self, school, state="open", **keys):
        self.school, self.lead = school, school.lead
        page = self.lead.upload("studies", write_yaml(PLAIN | keys).encode())
        assert page.status_code == 200, words(page)
        self.home = page.url.path
        self.slug = self.home.rpartition("/")[2]
        if state != "draft":
            assert self.become(state).status_code == 204

    def submit(self, path, fields=None, **more):
        return self.lead.submit(self.home + path, fields, **more)

    def become(self, state):
        return self.submit("/state", hash=self.lead.fields(self.home).get("hash", ""), state=state)

    def edit(self, **changes):
        return self.submit("/design/save", self.lead.fields(f"{self.home}/design") | changes)

    def enrol(self, member=None, **fields):
        """The slips page."""
        member = member or self.lead
        preview = member.submit("/staff/classes/-/preview", {"study": self.slug} | fields)
        assert preview.status_code == 200, preview.text
        return member.post("/staff/classes/-/slips", data=fields_of(preview))

    def codes(self, count, name="9B"):
        return codes_on(self.enrol(count=count, name=name))

    def class_page(self, name="9B"):
        page = self.lead.get(f"{self.home}/classes").text
        return re.search(rf'href="([^"]*)">{html.escape(name)}<', page)[1]

    def student(self, code=None):
        student = self.school.device()
        student.page = student.log_in(code or self.codes(1)[0])
        return student

    def export(self, **options):
        return self.school.export(self.slug, **options)


def codes_on(page):
    return re.findall(r'class="secret">([^<]*)', page.text)


def answer_assent(student, agree):
    holder = fields_of(student.get("/assent"))["holder"]
    return student.post("/assent", data={"holder": holder, "agree": agree})
