"""Every page, filled, has no axe-core violation, reflows, and can be gone through by Tab.

It does not check how a real screen reader speaks a page, forced colours, zoom of the text alone,
the contrast inside graphs and plots, downloads, printed slips, or most French and German pages. It
runs only in Chromium, and its zoom is a smaller window.
"""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.journeys.test_a_teacher_checks_a_solution import peers
from tests.support.answers import marked_study
from tests.support.audit import ROUTES, Audit
from tests.support.browser import signed_in
from tests.support.lab import invoked
from tests.support.lessons import EXAM, HINTS, PAGE, PRACTICE, RATINGS, TALK, lessons
from tests.support.model_server import Fails, Says
from tests.support.staff import PASSWORD
from tests.support.study import Study
from tests.support.teacher import Lesson
from tests.support.term import EVERY_STAGE, IDEAS, WORRYING, Term, rich_reply

RUNS = Path(__file__).parents[2] / "released/0.1/runs"
STUDENTS = [it for it in ROUTES if it.endpoint.__module__.startswith("app.web.student.")]
OF_STEPS = [route for route in STUDENTS if route.path in ("/page", "/problem", "/wait")]
# /step only sends a student on, and these have journeys of their own, which audit them.
ELSEWHERE = ("/step", "/join/{slug}", "/staff/code", "/staff/account/second-factor")
OF_A_CHAT = [route for route in STUDENTS if route not in OF_STEPS and route.path not in ELSEWHERE]


@pytest.fixture
def visitor(new_tablet):
    tablet = new_tablet()
    tablet.page.on("dialog", lambda dialog: dialog.accept())
    return tablet


@pytest.fixture
def audit(visitor):
    return Audit(visitor.page)


def test_the_pages_of_steps(school, visitor, new_tablet):
    steps = [PAGE, PRACTICE, TALK, EXAM, RATINGS]
    lesson, page = Lesson(school, 2, conditions=[HINTS], **lessons(steps, [EXAM])), visitor.page
    audit, board = Audit(page), signed_in(new_tablet, school, f"{lesson.home}/board")
    page.goto(school.url)
    page.get_by_label("Login code").fill(lesson.codes[0])
    visitor.button("Start").click()
    page.wait_for_url("**/page")
    audit.check("page")
    visitor.button("Continue").click()
    page.get_by_label("Your answer").fill("700")
    for name in ("Check", "Show a hint", "Ask my teacher"):
        visitor.button(name).click()
    lesson.post("notice", text="Look at $x^2$")
    for part in (".told.wrong", ".given-hint", ".from-teacher", "#asked"):
        expect(page.locator(part)).to_be_visible()
    audit.check("problem with a hint, a verdict, a notice and a hand")
    visitor.button("Next problem").click()
    visitor.button("Finish").click()
    visitor.button("Yes, finish").click()
    page.wait_for_url("**/wait")
    audit.check("with the teacher")

    teachers = Audit(board.page)
    expect(board.button("Let the class on")).to_be_visible()
    teachers.check("board of steps")
    board.button("Steps").click()
    teachers.check("the lesson's steps")
    lesson.post("lesson", step="end", of="day1/talk/1")
    page.wait_for_url("**/posttest")
    audit.check("timed test")
    assert (audit.faults, teachers.faults, audit.unvisited(OF_STEPS)) == ([], [], [])


def become(page, school, member):
    token = member.cookies["stratl_staff"]
    page.context.add_cookies([{"name": "stratl_staff", "value": token, "url": school.url}])


def test_students_pages(school, model, visitor, audit):
    lesson, page = Lesson(school, **EVERY_STAGE), visitor.page

    def log_in(code):
        page.goto(school.url)
        page.get_by_label("Login code").fill(code)
        visitor.button("Start").click()

    def at(path, name=None):
        page.wait_for_url(f"**{path}")
        audit.check(name or path)

    page.goto(f"{school.url}/check?lang=de")
    expect(page.locator("#overall [data-level]:visible")).to_be_visible()
    audit.check("device check")
    page.goto(f"{school.url}/nowhere")
    audit.check("failure")
    log_in("wrong")
    expect(visitor.alert).to_be_visible()
    audit.check("login")
    log_in(lesson.codes[0])
    at("/assent")
    visitor.button("No, thanks").click()
    at("/paper")
    log_in(lesson.codes[1])
    visitor.button("I agree").click()
    at("/pretest")
    visitor.button("Submit").click()
    at("/chat", "waiting room")

    lesson.step("start")
    expect(visitor.box).to_be_visible()
    audit.check("new chat")
    model.replies.extend([rich_reply(), Fails(401), writing := Says("Half $x^2$ |more.")])
    visitor.say(IDEAS[0])
    visitor.send(WORRYING)
    visitor.button("Ask my teacher").click()
    lesson.post("notice", text="Look at $x^2$")
    expect(visitor.button("Try again")).to_be_visible()
    visitor.box.fill(IDEAS[1])
    for part in ("#preview .katex", ".from-teacher", "#asked"):
        expect(page.locator(part)).to_be_visible()
    audit.check("chat with a failed reply, a notice, a hand and a preview")
    for name in ("OK", "Never mind", "Try again", "Formula keyboard"):
        visitor.button(name).click()
    expect(page.locator("math-field")).to_be_focused()
    expect(visitor.log).to_contain_text("Half")
    audit.check("chat with the formula keyboard and half a reply")
    writing.go_on()
    lesson.step("pause")
    expect(visitor.box).not_to_be_editable()
    audit.check("paused chat")
    lesson.step("resume")
    visitor.button("Finish").click()
    audit.check("finish dialog")

    visitor.button("Yes, finish").click()
    at("/questionnaire")
    page.get_by_role("radio", name="Partly").check()
    page.get_by_label("Anything else?").fill(WORRYING)
    visitor.button("Submit").click()
    expect(page.get_by_role("link", name="Go on")).to_be_visible()
    audit.check("support")
    page.get_by_role("link", name="Go on").click()
    at("/posttest")
    visitor.button("Submit").click()
    at("/thanks")
    assert (audit.faults, audit.unvisited(OF_A_CHAT)) == ([], [])


@pytest.mark.timeout(400)
def test_staff_pages(school, model, stratl, visitor, audit):
    """In one test, since a term takes seconds to fill and the routes are counted at the end."""
    term = Term(school, model)
    for tour in (teacher, rater, researcher, editors):
        tour(school, term, visitor, audit)
    lab(school, stratl, visitor, audit)
    staffs = [route for route in ROUTES if route not in STUDENTS and route.path not in ELSEWHERE]
    assert (audit.faults, audit.unvisited(staffs)) == ([], [])


def teacher(school, term, visitor, audit):
    page = visitor.page
    home = school.url + term.lesson.home
    become(page, school, term.lesson.teacher)
    audit.visit(f"{school.url}/staff/classes")
    for part in ("moments", "summary", "board"):
        audit.visit(f"{home}/{part}")
    page.locator(f"#{term.worried.id}").click()
    visitor.button("Move to another device").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    audit.check("student's panel")
    for name in ("More time", "Notice", "Menu"):
        page.keyboard.press("Escape")
        visitor.button(name).click()
        audit.check(f"board's {name}")

    page.goto(school.url + term.marked)
    page.get_by_text("Mark turn 2").click()
    audit.check("chat to mark")
    page.goto(f"{home}/approaches")
    visitor.button("Project").first.click()
    expect(visitor.button("Take off")).to_be_visible()
    audit.check("approaches")
    for name in ("Move", "Rename"):
        visitor.button(name).first.click()
        audit.check(f"approaches' {name}")
        page.keyboard.press("Escape")
    # The link's pages are these two again, so once is enough.
    audit.paths |= {term.lesson.home + it for it in ("/door", "/approaches/projector")}
    page.goto(f"{home}/projector")
    link = page.get_by_label("Or open this link there").input_value()
    audit.check("projector link")
    page.goto(link)
    audit.check("projector's code")
    visitor.button("Show").click()
    page.wait_for_url("**/door")
    audit.check("door")
    audit.visit(f"{school.url}/projector/approaches")


def with_all_open(audit, url, name):
    audit.page.goto(url)
    audit.page.locator("details:not(.picker)").evaluate_all("all => all.map(it => it.open = true)")
    audit.check(name)


def rater(school, term, visitor, audit):
    page, staff = visitor.page, f"{school.url}/staff"
    page.context.clear_cookies()
    audit.visit(term.invitation)
    page.goto(staff)
    page.get_by_label("Username").fill("nobody")
    page.get_by_label("Password").fill(PASSWORD)
    visitor.button("Sign in").click()
    expect(visitor.alert).to_be_visible()
    audit.check("sign-in")

    first, _, third = term.raters
    become(page, school, first.browser)
    with_all_open(audit, f"{staff}/scoring", "rater's desk")
    audit.visit(f"{staff}/manual/scoring")
    become(page, school, third.browser)
    third.next()
    third.mark("rsm", 1)
    with_all_open(audit, school.url + third.path, "rating")

    study, scorer = marked_study(school)
    become(page, school, scorer.browser)
    with_all_open(audit, f"{staff}/scoring", "rater's desk, with answers")
    with_all_open(audit, school.url + study.review_page, "review of answers")
    with_all_open(audit, school.url + scorer.path, "open answer")


def researcher(school, term, visitor, audit):
    page, staff, home = visitor.page, f"{school.url}/staff", school.url + term.study.home
    become(page, school, school.lead)
    page.goto(f"{staff}/nowhere")
    audit.check("failure")
    for part in ("", "/account", "/studies", "/sessions?words=range", "/conditions", "/problems"):
        audit.visit(staff + part)
    audit.visit(f"{staff}/team")
    visitor.button("Make invitation link").click()
    expect(visitor.button("Copy")).to_be_visible()
    audit.check("invitation link")
    session = re.search(r"/sessions/s_\w+", school.lead.get(f"{home}/moments").text)[0]
    with_all_open(audit, staff + session, "session")

    for part in ("", "/progress", "/scoring", "/moments", "/export", "/ethics", "/log"):
        audit.visit(home + part)
    for part in ("/checkup", "/sessions"):
        audit.visit(home + part)
    for part in ("", "/slips"):
        audit.visit(school.url + term.lesson.home + part)
    audit.visit(school.url + Study(school, "draft", slug="draft").home)
    page.goto(f"{home}/classes")
    page.get_by_label("Paste the students' names").fill("Student One\nStudent Two")
    visitor.button("Preview").click()
    expect(visitor.button("Make codes and slips")).to_be_visible()
    audit.check("classes")
    # Failing the first analysis saves seconds, and shows the notice that all staff pages share.
    page.route("**/results", lambda it: it.abort() if it.request.post_data else it.fallback())
    page.goto(f"{home}/results")
    expect(visitor.alert).to_contain_text("The server did not answer")
    audit.check("results, with outcomes hidden and no answer")
    page.unroute("**/results")
    page.keyboard.press("Escape")
    expect(visitor.alert).to_be_empty()
    visitor.button("Show outcomes by condition").click()
    expect(page.locator("#report-primary")).to_be_visible(timeout=90_000)
    audit.check("results")


def editors(school, term, visitor, audit):
    page, staff = visitor.page, f"{school.url}/staff"

    def with_every_panel(name):
        page.locator("[role=tabpanel]:not(#panel-try)").evaluate_all(
            "all => all.map(it => it.hidden = false)"
        )
        # Each takes long to audit, and is like the two before it.
        page.locator("fieldset.row + fieldset.row + fieldset.row").evaluate_all(
            "all => all.map(it => it.remove())"
        )
        audit.check(name)

    page.goto(f"{school.url}{term.study.home}/design")
    with_every_panel("design")
    steps = school.lead.submit("/staff/studies/-/new", template="crossover").headers["hx-redirect"]
    page.goto(f"{school.url}{steps}/design?step=0.3")
    page.locator(".own-problem summary").first.click()
    audit.check("design of steps")
    page.goto(f"{staff}/materials")
    expect(page.locator(".graph svg").first).to_be_visible()
    audit.check("strategies")
    page.goto(f"{staff}/strategies/ours")
    expect(page.locator("#graph svg").first).to_be_visible()
    page.get_by_label("When").first.fill("unmotivatd")
    expect(page.locator(".finding.mistake")).to_be_visible()
    with_every_panel("strategy with a mistake")
    page.get_by_role("tab", name="Try it").click()
    audit.check("strategy's trial")
    with_all_open(audit, f"{staff}/compare", "comparison")
    with_all_open(audit, f"{staff}/conditions/ours", "condition")
    for kind in ("strategies", "conditions", "problems"):
        audit.visit(f"{staff}/{kind}/-/new")
    term.model.rule = peers
    page.goto(f"{staff}/problems/ours")
    visitor.button("Check my solution").click()
    page.get_by_text("Their conversation").click(timeout=90_000)
    audit.check("problem")


def lab(school, stratl, visitor, audit):
    page, home = visitor.page, f"{school.url}/staff/lab"
    runs = shutil.copytree(RUNS, school.settings.data_dir / "runs")
    for part in ("", "/-/compare?run=simulate&run=duet", "/simulate", "/acts"):
        audit.visit(home + part)
    page.locator(".listed-items a").first.click()
    page.wait_for_url("**/transcript?*")
    audit.check("tagged transcript")
    page.goto(f"{home}/-/new")
    visitor.button("Estimate the cost").click()
    expect(page.locator("#estimate table")).to_be_visible()
    audit.check("new run")
    assert invoked("runs", "report", runs / "simulate", env=stratl.settings).exit_code == 0
    with_all_open(audit, (runs / "simulate/report.html").as_uri(), "report.html")
