"""Each staff page's Help leads to a part of the manual."""

import re

import pytest

from app.db.tables import Role
from app.resources import DOCS, TEMPLATES
from app.staff.manual import CONTENTS, Manual
from app.web.help import HELP
from tests.support.teacher import Lesson


@pytest.fixture
def database_url():
    return None


def test_every_part_that_help_leads_to_is_in_the_manual():
    manual, missing = Manual(DOCS, Role.RESEARCHER, ""), []
    for part in sorted({*HELP.values()}):
        name, _, anchor = (part or CONTENTS).partition("#")
        headings = manual.read(name).headings if name in manual.pages else []
        if not any(anchor in ("", heading.anchor) for heading in headings):
            missing.append(part)
    assert missing == []


def test_the_table_has_every_staff_page_and_no_other():
    parents = {
        file.relative_to(TEMPLATES).with_suffix("").as_posix(): found[1]
        for file in TEMPLATES.rglob("*.html")
        if (found := re.search(r'{% extends "(.*)\.html"', file.read_text("utf-8")))
    }

    def has_the_bar(name):
        return name == "staff/base" or (name in parents and has_the_bar(parents[name]))

    pages = {name for name in parents if has_the_bar(name)} - {*parents.values()}
    assert {key.partition(":")[0] for key in HELP} == pages


def test_it_depends_on_the_page_and_on_who_asks(school):
    lesson, rater = Lesson(school, 1), school.staff("rater")
    for member, path, part in [
        (school.lead, "/staff", "first-study"),
        (school.lead, f"{lesson.study.home}/design", "researcher#opening-and-amending"),
        (school.lead, f"{lesson.study.home}/results?acts=yes", "lab#dialogue-acts"),
        (school.lead, lesson.home, "researcher#classes"),
        (lesson.teacher, lesson.home, "teacher#before-the-lesson"),
        (lesson.teacher, f"{lesson.home}/board", "teacher#during-it"),
        (lesson.teacher, f"{lesson.home}/approaches", "teacher#after-it"),
        (rater, "/staff", "scoring"),
        (rater, "/staff/account", "scoring"),
    ]:
        found = re.findall(r'href="([^"]*)" target="?_blank"?>Help<', member.get(path).text)
        assert found == [f"/staff/manual/{part}"], path
