"""Every route, on a study that is in use, as everyone who could try it."""

import re

import pytest

from app.web.access import (
    anyone,
    author,
    monitor,
    projector,
    rater,
    researcher,
    signed_in,
    staff,
    student,
)
from tests.support.staff import Staff
from tests.support.stored import all_stored
from tests.support.study import Study, answer_assent
from tests.support.teacher import Lesson
from tests.support.term import IDEAS, Term
from tests.web.test_protection import ROUTES, rules_of

ROLES = {
    signed_in: {"teacher", "researcher", "rater"},
    staff: {"teacher", "researcher", "rater"},
    author: {"teacher", "researcher"},
    researcher: {"researcher"},
    rater: {"rater", "researcher"},
}
# Those that name one study's things, in their path or in their form.
OWNED = re.compile(r"{(slug|class_id|session_id|rating_id)}|/classes/-/")


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def term(school, model):
    term = Term(school, model)
    term.names = {
        "slug": term.study.slug,
        "class_id": term.lesson.home.rpartition("/")[2],
        "participant_id": term.worried.id,
        "session_id": term.study.export().sessions[0]["session_id"],
        "rating_id": term.raters[0].path.rpartition("/")[2],
        "name": "ours",
        "action": "merge",
    }
    # Enough for any of the forms to act on, were it let in.
    term.form = {
        **{"study": term.study.slug, "class": term.names["class_id"], "count": "1"},
        **{
            "pupils": '[{"row": 1, "name": "", "group": "9B"}]',
            "step": "end",
            "minutes": "5",
        },
        **{"text": "Hello", "state": "closed", "kind": "rsm", "number": "2", "turn": "1"},
        **{"need": "rigor", "why": "Because.", "name": "Other", "send_id": "1"},
    }
    return term


def status(browser, route, term, **names):
    """401 stands for any way of being sent to sign in."""
    path = re.sub(r"{(\w+).*?}", lambda it: (term.names | names).get(it[1], "x"), route.path)
    method = "GET" if "GET" in route.methods else "POST"
    form = term.form | {"form_token": getattr(browser, "own_token", "")}
    with browser.stream(method, path, data=form, follow_redirects=False) as answer:
        to = answer.headers.get("location", "")
        if to in ("/", "/projector") or to.startswith("/staff?next="):
            return 401
        if rules_of(route) == {student} and route.name == "stream":
            return 401 if next(answer.iter_lines()) == "event: ended" else 200
        return answer.status_code


def test_every_route_as_every_role_and_as_a_member_of_something_else(school, term):
    other_class = Lesson(school, 1, term.study, "9C")
    other_study = Lesson(school, 1, Study(school, slug="other"))
    outsider = school.staff("researcher", "outsider")
    outsider.upload("studies", b"{slug: own, title: Own, conditions: [V2], problems: [country]}")
    answer_assent(pupil := other_class.student(), "yes")
    everyone = {
        "a stranger": (school.device(), None),
        "a student": (pupil, None),
        "another class's teacher": (other_class.teacher, "teacher"),
        "another study's teacher": (other_study.teacher, "teacher"),
        "another study's researcher": (outsider, "researcher"),
        "a rater of no study": (school.staff("rater", "idle"), "rater"),
    }
    for browser in (it for it, _ in everyone.values() if isinstance(it, Staff)):
        browser.own_token = browser.token
    before, wrong = all_stored(school), []

    for route in ROUTES:
        (rule,) = rules_of(route)
        for who, (browser, role) in everyone.items():
            if rule is anyone or (rule is student and browser is pupil):
                continue
            if rule is monitor:
                expected = 404
            elif rule in (student, projector) or role is None:
                expected = 401
            elif role not in ROLES[rule]:
                expected = 403
            elif OWNED.search(route.path):
                expected = 404
            else:
                continue
            if (found := status(browser, route, term)) != expected:
                wrong.append(f"{who}: {route.methods} {route.path} gave {found}, not {expected}")

    # Their own class's address, with another class's student.
    own_class = other_class.home.rpartition("/")[2]
    for route in (it for it in ROUTES if "{participant_id}" in it.path):
        if (found := status(other_class.teacher, route, term, class_id=own_class)) != 404:
            wrong.append(f"a borrowed student: {route.methods} {route.path} gave {found}")
    # A tab that names another student's session.
    for path in ("/chat", "/chat/updates"):
        assert pupil.get(path, params={"session": term.names["session_id"]}).url.path == "/"
    # The study's other rater.
    colleague = term.raters[1].browser
    colleague.own_token = colleague.token
    for route in (it for it in ROUTES if "{rating_id}" in it.path):
        assert status(colleague, route, term) == 404

    assert wrong == []
    assert all_stored(school) == before
    for browser, role in everyone.values():
        for path in ("/staff/sessions", "/staff/studies", "/staff/classes", "/staff/scoring"):
            page = browser.get(path).text if role else ""
            assert not any(it in page for it in (term.names["session_id"], IDEAS[1][:12]))
            assert term.names["class_id"] not in page

    # So that none of the refusals above comes from a wrong address.
    for owner, rules in ((school.lead, {researcher, author}), (term.lesson.teacher, {author})):
        for route in (it for it in ROUTES if OWNED.search(it.path) and rules_of(it) <= rules):
            if "GET" in route.methods:
                assert status(owner, route, term) == 200, route.path
    assert term.raters[0].browser.get(term.raters[0].path).is_success
