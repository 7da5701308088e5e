import re
from datetime import UTC, datetime

from playwright.sync_api import expect
from sqlalchemy import select, update

from app.content.problem import load_problem
from app.db.events import Kind, record_for
from app.db.tables import Session, Turn
from tests.classroom.approaches.lessons import RANGE, SQUARES, Lesson
from tests.support.browser import signed_in
from tests.support.school import on_sqlite


@on_sqlite
def test_a_teacher_picks_on_a_tablet_and_the_projector_follows(school, new_tablet):
    lesson = Lesson(school, [RANGE, SQUARES], [RANGE, "a picture"], language="fr")
    small = {"viewport": {"width": 390, "height": 844}}
    tablet = signed_in(new_tablet, school, f"{lesson.home}/approaches", **small)
    page, cards = tablet.page, tablet.page.get_by_role("article")
    tablet.button("Gather the approaches").click()
    expect(cards.first).to_contain_text("2 students")

    page.get_by_text("1 message in no group").click()
    page.get_by_role("listitem").filter(has_text="a picture").get_by_role("button").click()
    tablet.button("A new group").click()
    own = cards.filter(has_text="a picture")
    own.get_by_role("button", name="Rename").click()
    page.get_by_label("Title").fill("Un dessin de $x^2$")
    tablet.button("Save").click()
    expect(own.get_by_role("heading")).to_contain_text("Un dessin")
    own.get_by_role("button", name="Rename").click()
    expect(page.get_by_label("Title")).to_have_value("Un dessin de $x^2$")
    tablet.button("Cancel").click()
    own.get_by_role("button", name="Project").dblclick(delay=120)
    expect(tablet.button("Take off")).to_be_visible()

    page.get_by_role("link", name="Projector").click()
    tablet.button("Make a projector link").click()
    wall = new_tablet().page
    wall.goto(page.get_by_label("Or open this link there").input_value())
    wall.get_by_role("button", name="Show").click()
    wall.get_by_role("link", name="Nos idées").click()
    page.get_by_role("link", name="Approaches", exact=True).click()
    shown = wall.get_by_role("article")
    expect(shown.locator("h2 .katex")).to_be_visible()
    cards.filter(has_text="square the").get_by_role("button", name="Project").click()
    expect(shown.locator("blockquote .katex")).to_be_visible()
    wall.keyboard.press("ArrowLeft")
    expect(shown).to_contain_text("Un dessin")
    wall.keyboard.press("s")
    expect(shown).to_have_count(2)
    source = wall.request.get(wall.url).text()
    assert '<html lang="fr">' in source
    assert not re.search(r"Altair|Antares|\b[acpqs]_\w{12}|9B|token|notice|best minus", source)
    lesson.teacher.submit(f"{lesson.home}/projector", end="yes")
    expect(wall.get_by_label("Projector code")).to_be_visible()

    late = update(Turn).values(sent_at=datetime(2026, 3, 2, 22, 30, tzinfo=UTC))
    school.in_database(lambda db: db.execute(late))
    summary = signed_in(new_tablet, school, f"{lesson.home}/summary", timezone_id="Asia/Tokyo").page
    expect(summary.locator("time")).to_have_text("3 March 2026")
    expect(summary.locator("h3 .katex")).to_be_visible()


@on_sqlite
def test_the_summary_of_three_problems_and_long_messages_prints_on_one_page(school, new_tablet):
    problems = ["consistency", "country", "fudge"]
    lesson = Lesson(school, *[[]] * 3, problems=problems)
    tall = r"$$\begin{matrix}1\\2\\3\\4\\5\\6\end{matrix}$$"

    async def write_at_length(db):
        for session, problem in zip(await db.scalars(select(Session)), problems, strict=True):
            session.problem = problem  # The draws may give two of them the same.
            record_for(db, session, Kind.HAND_RAISED, now := school.clock())
            for number, it in enumerate(load_problem(problem).approaches * 4, start=1):
                text = f"{it}\n{tall} {number} {'WWW ' * 400}"
                turn = Turn(session_id=session.id, number=number, send_id=str(number), revision=0)
                turn.student_text, turn.reply_status = text, "complete"
                turn.sent_at = turn.asked_at = now
                db.add(turn)

    school.in_database(write_at_length)
    lesson.do("gather")
    page = signed_in(new_tablet, school, f"{lesson.home}/summary").page
    expect(page.get_by_role("listitem")).to_have_text(
        ["3 used the tutor", "76 turns", "3 calls for the teacher"]
    )
    expect(page.get_by_role("heading", level=2)).to_have_count(3)
    assert page.get_by_role("blockquote").count() >= 6
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
