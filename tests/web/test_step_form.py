"""The form of lessons and steps, and what a study's other pages say of them."""

import re

import pytest
import yaml

from app.content.problem import load_problem
from app.study.gallery import TEMPLATES, load_template
from app.study.protocol import paper_study
from tests.support.items import BORED, EVEN, EVERY_KIND, KEEN
from tests.support.lessons import EXAM, lessons
from tests.support.staff import fields_of, words
from tests.support.study import QUESTION, Study

OWN = load_problem("country").model_dump(mode="json") | {"id": "own", "title": "Own"}
ITEM = {"id": "device", "text": "Which?", "options": ["A", "B"], "optional": True}
FREE = {"id": "b", "text": "B", "free_text": True}
EVERY_KEY = {
    "score_name": "Quality",
    "conditions": ["V1", {"name": "Alone", "tutor": "none", "description": "A note"}],
    "problems": ["sale"],
    "stratify_by": ["sex", "year"],
    "crossover": True,
    "analysis": {"primary_outcome": "exam", "covariates": ["prior_grade"]},
    "lessons": [
        {
            "id": "one",
            "steps": [
                {"id": "read", "title": "Read", "page": "\nA <b>\n\n$x$\n", "only": ["v1"]},
                {"id": "talk", "teacher": "Look up.", "only": ["Alone", "V1"]},
                {
                    "id": "work",
                    "problems": [OWN | {"rubric": ["Two\nlines", " b"]}, "Sale"],
                    "give": "all",
                    "feedback": False,
                    "minutes": 7,
                },
                {"id": "exam", "test": [QUESTION | {"tolerance": 0.1}, *EVERY_KIND], "minutes": 3},
                {"id": "ask", "questionnaire": [ITEM, FREE, KEEN, BORED]},
            ],
        },
        {"id": "two", "catch_up": True, "steps": [{"id": "work", "problems": ["own"]}]},
    ],
}


@pytest.fixture
def database_url():
    return None


class Form:
    """A study's design page, as a browser would send it."""

    def __init__(self, study):
        self.study, self.fields = study, study.lead.fields(f"{study.home}/design")

    def press(self, action="", at="", **more):
        page = self.study.submit("/design/rows", self.fields, action=action, at=at, **more)
        if page.is_success:
            outside = {key: value for key, value in self.fields.items() if key.startswith("opened")}
            self.fields = outside | fields_of(page)
        return page

    def checks(self):
        return words(self.study.submit("/design/check", self.fields))

    def save(self):
        saved = self.study.submit("/design/save", self.fields)
        assert saved.is_success, self.checks()
        self.fields |= fields_of(saved)
        return file_of(self.study)


def file_of(study):
    return yaml.safe_load(study.lead.get(f"{study.home}/file").text)


def hash_of(study):
    return study.lead.fields(study.home)["hash"]


def from_template(school, name, **keys):
    return Study(school, "draft", **load_template(name).written() | keys)


def ids(written):
    return {each["id"]: [step["id"] for step in each["steps"]] for each in written["lessons"]}


def test_a_file_comes_through_the_form_unchanged_whichever_steps_are_opened(school):
    study = Study(school, "draft", **EVERY_KEY)
    before, form = (file_of(study), hash_of(study)), Form(study)
    for at in ("0.0", "0.1", "0.2", "0.3", "0.4", "1.0"):
        assert "Step " in words(form.press("open", at))
        assert (form.save(), hash_of(study)) == before


def test_the_short_form_keeps_every_kind_of_question_and_so_do_its_steps(school):
    keys = {"pretest": EVERY_KIND, "questionnaire": [KEEN, BORED], "score_name": "Quality"}
    study = Study(school, "draft", **keys)
    before, form = file_of(study), Form(study)
    assert form.save() == before
    for _ in range(2):
        form.press(add="same_test")
    assert form.save()["posttest"] == before["pretest"]
    form.fields["posttest.0.kind"] = "open"
    assert "post-test question 1: Scoring guide: write the scoring guide" in form.checks()
    form.fields["posttest.0.kind"] = "choice"
    assert "post-test question 1: Options: give 2 to 20" in form.checks()
    form.press(add="lessons")
    assert "subscale: pretest_conceptual" in form.checks()
    form.press("remove", "0.3")
    first, _, ratings = form.save()["lessons"][0]["steps"]
    assert (first["test"], ratings["questionnaire"]) == (before["pretest"], before["questionnaire"])


def test_tick_boxes_stay_when_the_key_is_mended_to_one_option(school):
    study = Study(school, "draft", posttest=[EVEN])
    form = Form(study)
    form.fields["posttest.0.answer"] = "two"
    saved = form.save()
    assert (saved["posttest"][0]["answer"], "several" in saved["posttest"][0]) == ("two", True)
    assert Form(study).save() == saved
    for answer, several in (("two", False), ("two\nfour", True)):
        form = Form(study)
        form.fields |= {"posttest.0.answer": answer, "posttest.0.several": ""}
        assert ("several" in form.save()["posttest"][0]) == several


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_is_started_from_the_gallery_and_saved_unchanged(school, name):
    study = Study(school, "draft")
    study.home = school.lead.submit("/staff/studies/-/new", template=name).headers["hx-redirect"]
    before = file_of(study)
    assert (before["title"], Form(study).save()) == (load_template(name).title, before)


def test_steps_and_lessons_are_added_moved_copied_and_removed(school):
    study = Study(school, "draft", **EVERY_KEY)
    form = Form(study)
    form.press("duplicate", "0")
    form.press("page", "1")
    assert "Mistake in lesson 2, step 6: The step 'page1' is empty" in form.checks()
    form.fields["lessons.1.steps.5.page"] = "New"
    form.press("earlier", "1.5")
    form.press("remove", "1.0")
    form.press("remove", "0")  # It is where the problem `own` was written out.
    form.press("open", "0.1")
    form.press("later", "0.1.0")
    form.fields |= {"problems.own.answer": "4", "conditions.1.name": "Solo"}
    written = form.save()
    assert ids(written) == {"lesson1": ["talk", "work", "exam", "page1", "ask"], "two": ["work"]}
    talk, work, _, page, _ = written["lessons"][0]["steps"]
    assert (talk["only"], page["page"]) == (["Solo", "V1"], "New")
    assert (work["problems"][0], work["problems"][1]["answer"]) == ("Sale", "4")


def test_a_mistake_points_at_its_step_even_when_that_is_closed(school):
    form = Form(from_template(school, "hints"))
    form.press("open", "0.2")
    form.fields["lessons.0.steps.2.test.1.answer"] = ""
    form.press("open", "0.1")
    form.fields["problems.bracket.statement"] = ""
    assert "in lesson 1, step 3: Question 2: Right answer: it is empty" in form.checks()
    assert "in lesson 1, step 2: Problem 3: Statement: it is empty" in form.checks()


def test_a_draft_becomes_steps_at_a_press_and_a_frozen_study_does_not(school):
    keys = paper_study().written() | {"pretest": [QUESTION], "posttest": [QUESTION]}
    form = Form(Study(school, "draft", **keys | {"posttest_later": True}))
    assert "lessons" not in form.save()
    form.press(add="lessons")
    written = form.save()
    assert ids(written) == {
        "lesson": ["pretest", "problems", "questionnaire"],
        "later": ["posttest"],
    }
    assert written["lessons"][0]["steps"][2]["questionnaire"] == keys["questionnaire"]

    frozen = Form(Study(school))
    assert "Edit as steps" not in words(frozen.press())
    frozen.press(add="lessons")
    assert "make a copy of the study" in frozen.checks()


def test_a_frozen_step_is_amended_only_if_it_is_changed(school):
    study = from_template(school, "hints")
    assert study.become("open").status_code == 204
    form = Form(study)
    form.press("open", "0.1")
    assert "This amendment" not in form.checks()
    form.fields |= {"lessons.0.steps.1.minutes": "25", "stratify_by": "year", "reason": "Why"}
    assert "This amendment" in form.checks()
    assert form.save()["lessons"][0]["steps"][1]["minutes"] == 25
    assert "for up to 25 minutes" in words(school.lead.get(f"{study.home}/ethics"))


def test_the_largest_study_fits_a_request_and_cannot_grow(school):
    steps = [{"id": f"s{number}", "page": "é" * 110} for number in range(30)]
    lessons = [{"id": f"l{number}", "steps": steps} for number in range(30)]
    study = Study(school, "draft", problems=[], lessons=yaml.safe_load(yaml.safe_dump(lessons)))
    form = Form(study)
    assert "A study may have 30 of these" in words(form.press("add"))
    assert "A lesson may have 30 of these" in words(form.press("page", "0"))
    assert form.save()["lessons"] == lessons


def test_a_garbled_form_is_refused(school):
    form = Form(Study(school, "draft", **EVERY_KEY))
    for action, at in [("remove", "9"), ("later", ""), ("add", "0.0"), ("add", "0"), ("x", "0")]:
        assert "did not arrive properly" in words(form.press(action, at))
    form.fields["lessons"] = '[{"id": 1}]'
    assert "did not arrive properly" in form.checks()


def test_the_overview_draws_each_order_and_gives_the_power_of_a_crossover(school):
    study = from_template(school, "crossover")
    page = school.lead.get(study.home)
    rows = re.findall(r'<dt>(\w+ → \w+) <span class="hint">now (\w+)', page.text)
    assert rows == [
        *[("Tutor → Class", "Tutor"), ("Class → Tutor", "Class")],
        *[("Tutor → Class", "Class"), ("Class → Tutor", "Tutor")],
    ]
    for said in ("Students and teachers are not blind", "34 students in all", "within students"):
        assert said in words(page)
        assert said in words(school.lead.get(f"{study.home}/design"))


def test_a_preview_is_of_the_arm_that_was_chosen(school):
    study = from_template(school, "explore-first")
    study.edit(assent="")
    form = Form(study)
    form.press("remove", "0.0")
    form.save()
    for arm, first in [("TaughtFirst", "Measuring consistency"), ("ExploreFirst", "striker")] * 2:
        code = study.submit("/preview", arm=arm).headers["hx-redirect"].split("#")[1]
        assert first in words(study.student(code).page)


TOLD = {
    "tutor-or-none": (
        "Whole classes are assigned at random",
        "from a class list or a later file: prior_grade",
        "The study has 4 lessons. Students work on maths problems for up to 80 minutes in all.",
        "Some have an AI tutor, and some do not.",
        "Chance decides which one each class gets.",
        "about the student: prior grade.",
        "Nothing goes there from a lesson in which a student has no chat.",
    ),
    "crossover": ("an AI tutor in some lessons, and none in others", "Chance decides the order."),
    "hints": (
        "No student of this study chats with a model.",
        "written working, each answer tried, each hint taken",
        "No AI is used.",
    ),
}


@pytest.mark.parametrize("name", TOLD)
def test_the_ethics_pack_and_its_letters_tell_the_design(school, name):
    pack = words(school.lead.get(f"{from_template(school, name).home}/ethics"))
    assert [said for said in TOLD[name] if said not in pack] == []
    assert "one maths problem" not in pack
    assert ("is sent to the service" in pack) == (name != "hints")


def test_parents_are_not_told_that_a_list_is_chance(school):
    pack = words(school.lead.get(f"{Study(school, 'draft', assign_by='list').home}/ethics"))
    assert "The researchers decide which one each student gets." in pack
    assert ("hance decides" in pack, "at random" in pack) == (False, False)


def test_a_problem_that_a_step_names_is_in_use_and_a_chatless_arms_name_is_not(school):
    opened = fields_of(school.lead.upload("problems", yaml.safe_dump(OWN).encode()))
    school.lead.submit("/staff/problems/-/save", opened, id="own")
    school.lead.submit("/staff/conditions/-/save", name="Alone", opened="")
    lessons = [{"id": "one", "steps": [{"id": "work", "problems": ["own"]}]}]
    Study(school, "draft", problems=[], lessons=lessons, conditions=EVERY_KEY["conditions"])
    assert "used by the study 'mine'" in words(school.lead.submit("/staff/problems/own/delete"))
    assert school.lead.submit("/staff/conditions/Alone/delete").is_success


@pytest.mark.parametrize("halfway", ["B", ""])
def test_steps_follow_two_conditions_that_swap_names(school, halfway):
    steps = [{"id": name.lower(), "page": name, "only": [name]} for name in "AB"]
    arms = [{"name": name, "tutor": "none"} for name in "AB"]
    plan = lessons([*steps, EXAM]) | {"analysis": {"primary_outcome": "exam"}}
    form = Form(Study(school, "draft", conditions=arms, **plan))
    form.fields["conditions.0.name"] = halfway
    form.press("open", "0.0")
    form.fields |= {"conditions.0.name": "B", "conditions.1.name": "A"}
    assert [step.get("only") for step in form.save()["lessons"][0]["steps"]] == [["B"], ["A"], None]
