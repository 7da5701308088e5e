"""The staff pages' order, and the addresses that people have kept."""

import re

import pytest

from tests.support.answers import marked_study
from tests.support.scoring import ScoredStudy
from tests.support.staff import menu, words
from tests.support.study import Study
from tests.support.teacher import Lesson

STAGES = {
    "Overview": [],
    "Design": ["Design", "Ethics pack"],
    "Classes": [],
    "Run": ["Progress", "Checkup", "Sessions"],
    "Score": ["Scoring", "Review answers", "Moments"],
    "Results": ["Results", "Export", "Audit log"],
}
OF_THE_STAFF = (
    "/account /account/second-factor /team /studies /sessions /classes /scoring /lab /lab/-/new "
    "/compare /strategies /strategies/-/new /strategies/productive-failure /problems "
    "/problems/-/new /problems/country /conditions /conditions/-/new /conditions/V1"
)
OF_A_STUDY = (
    "/design /classes /checkup /progress /scoring /moments /results /export /ethics /log /file"
)
OF_A_CLASS = "/slips /board /approaches /summary /moments /projector /door /approaches/projector"


@pytest.fixture
def database_url():
    return None


def current(page):
    """The links that say where the page belongs."""
    return re.findall(r'aria-current="\w+">(.*?)</a>', page.text)


def test_each_role_has_its_own_bar(school):
    def bar(member):
        return [*menu(member.get("/staff"), "Staff pages")]

    assert bar(school.staff("teacher")) == ["Classes", "Materials"]
    assert bar(school.staff("rater")) == ["Scoring"]
    study, other = ScoredStudy(school), school.staff("researcher", "other")
    assert bar(school.lead) == ["Studies", "Materials", "Lab", "Team"]
    study.appoint("lead")
    assert bar(school.lead) == ["Studies", "Materials", "Lab", "Team", "Scoring"]
    assert "Scoring" not in bar(other)


def test_the_materials_are_in_one_place(school):
    teacher = school.staff("teacher")
    tabs = menu(teacher.get("/staff/materials"), "Materials")
    assert [*tabs] == ["Strategies", "Problems", "Conditions", "Compare"]
    for label, address in tabs.items():
        assert current(teacher.get(address)) == ["Materials", label]
    assert current(teacher.get("/staff/problems/country")) == ["Materials", "Problems"]


@pytest.mark.parametrize("state", ["draft", "open"])
def test_a_studys_pages_follow_its_life(school, state):
    stages = menu(school.lead.get(Study(school, state).home), "This study")
    assert [*stages] == [*STAGES]
    for stage, address in stages.items():
        first = school.lead.get(address)
        pages = menu(first, "This stage")
        assert ([*pages], current(first)[:2]) == (STAGES[stage], ["Studies", stage])
        for label, below in pages.items():
            assert current(school.lead.get(below)) == ["Studies", stage, label]


def test_a_class_and_a_session_show_where_they_belong(school):
    lesson, other = Lesson(school, 1), Lesson(school, 1, Study(school, slug="other"))
    lesson.student().say("The range")
    other.student().say("The range too")
    own, others = (each.study.export().sessions[0]["session_id"] for each in (lesson, other))
    found = school.lead.get(f"{lesson.study.home}/sessions?words=range").text
    assert (own in found, others in found, "<mark>range</mark>" in found) == (True, False, True)
    assert current(school.lead.get(f"/staff/sessions/{own}")) == ["Studies", "Run", "Sessions"]
    for path in (lesson.home, f"{lesson.home}/slips"):
        assert current(school.lead.get(path)) == ["Studies", "Classes"]
        assert current(lesson.teacher.get(path)) == ["Classes"]


def test_a_rater_reviews_answers_outside_the_studys_frame(school):
    study, scorer = marked_study(school)
    page = scorer.browser.get(study.review_page)
    assert (current(page), study.home in page.text) == (["Scoring"], False)


def test_every_earlier_address_still_answers(school):
    lesson = Lesson(school, 1)
    student = lesson.student()
    student.say("The range")
    session = lesson.study.export().sessions[0]["session_id"]
    paths = ["/staff", f"/staff/sessions/{session}", f"{lesson.home}/students/{student.id}/moments"]
    for home, parts in (
        ("/staff", OF_THE_STAFF),
        (lesson.study.home, OF_A_STUDY),
        (lesson.home, OF_A_CLASS),
    ):
        paths += [home, *(home + part for part in parts.split())]
    for path in paths:
        assert school.lead.get(path, follow_redirects=False).status_code == 200, path
    assert session in words(school.lead.get(f"/staff/sessions?study={lesson.study.slug}"))
