import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.support.model_server import Says
from tests.support.staff import PASSWORD
from tests.support.teacher import Lesson


@pytest.fixture
def database_url():
    return None


def at_the_board(tablet, lesson):
    page = tablet.page
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{lesson.school.url}{lesson.home}/board")
    page.get_by_label("Username").fill(lesson.username)
    page.get_by_label("Password").fill(PASSWORD)
    tablet.button("Sign in").click()
    expect(page.locator("#liveness")).to_have_text("Live")
    return page


def test_a_teacher_and_three_students_go_through_a_lesson(reader, school, model, new_tablet):
    lesson = Lesson(school, 35, waiting_room=True)
    teacher = new_tablet(viewport={"width": 1024, "height": 700})
    board, students = at_the_board(teacher, lesson), [new_tablet() for _ in range(3)]
    # The last on the board, so that each has somewhere to move from.
    code_of = {participant: code for code, participant in lesson.ids.items()}
    tiles = [board.locator(f"#{it.id}") for it in lesson.tiles()[-3:]]
    for student, tile in zip(students, tiles, strict=True):
        student.log_in(school.url, code_of[tile.get_attribute("id")])
        expect(student.page.get_by_role("heading")).to_have_text("You're in!")
        expect(tile).to_contain_text("waiting")
    assert board.evaluate("document.documentElement.scrollHeight <= innerHeight")
    ana, ben, cem = students
    teacher.button("Start the class").click()
    for student in students:
        expect(student.box).to_be_visible()
        student.page.wait_for_load_state()

    # A tile under a finger says its news at once, and moves only afterwards.
    first, place = board.locator(".tile").first, tiles[1].bounding_box()
    tiles[0].hover()
    board.mouse.down()
    ben.button("Ask my teacher").click()
    expect(tiles[1]).to_contain_text("asked for you")
    assert tiles[1].bounding_box() == place
    board.mouse.up()
    panel = board.get_by_role("dialog", name="Student")
    expect(panel).to_contain_text("No messages yet")
    model.replies.append(Says(r"Why $\frac{1}{5}$?"))
    ana.say("<b>Range</b> is $17-12$")
    expect(panel.locator(".katex")).to_have_count(2)
    expect(panel).to_contain_text("<b>Range</b>")
    panel.get_by_role("button", name="Close").click()
    expect(first).to_contain_text("asked for you")
    first.click()
    panel.get_by_role("button", name="Clear").click()
    expect(ben.button("Never mind")).to_be_hidden()
    panel.get_by_role("button", name="Close").click()

    cem.box.fill("Half a thought")
    teacher.button("Pause").dblclick()
    expect(cem.box).not_to_be_editable()
    teacher.button("Notice").click()
    board.get_by_label("Notice", exact=True).fill("Look at $x^2$")
    teacher.button("Send notice").click()
    expect(ana.page.locator(".from-teacher .katex")).to_be_visible()
    school.ahead += timedelta(minutes=20)
    cem.page.reload()
    expect(cem.page.get_by_text("Paused.")).to_be_visible()
    expect(cem.box).to_have_value("Half a thought")
    teacher.button("Resume").click()
    cem.button("Send").click()
    expect(cem.replies).to_have_count(1)
    assert cem.seconds_left() > 12 * 60

    teacher.button("End").click()
    for student in students:
        student.page.wait_for_url("**/questionnaire")
    ana.button("Submit").click()
    expect(tiles[0]).to_contain_text("done")
    teacher.button("More time").click()
    teacher.button("+2 min").click()
    expect(board.get_by_role("dialog")).to_contain_text("for 2 students")
    expect(cem.sent).to_have_count(1)
    assert len(lesson.events("lesson_paused", "lesson_resumed")) == 2


def test_the_board_polls_says_when_it_is_stale_and_comes_back(school, new_tablet):
    lesson, teacher = Lesson(school), new_tablet()
    teacher.page.route("**/board/stream", lambda route: route.abort())
    teacher.page.clock.install()
    board, student = at_the_board(teacher, lesson), lesson.student()
    tile, liveness = board.locator(f"#{student.id}"), board.locator("#liveness")
    expect(tile).to_contain_text(re.compile(r"chatting 1[45]:\d\d"))

    board.context.set_offline(True)
    student.post("/chat/hand")
    board.clock.run_for(7000)
    expect(liveness).to_contain_text("Out of date")
    board.context.set_offline(False)
    expect(tile).to_contain_text("asked for you")
    expect(liveness).to_have_text("Live")

    board.context.clear_cookies()
    expect(liveness).to_contain_text("signed out")


def test_a_double_tap_and_a_retry_add_time_once_and_a_second_press_adds_more(school, new_tablet):
    lesson, teacher = Lesson(school), new_tablet()
    teacher.page.clock.install()
    board, student = at_the_board(teacher, lesson), lesson.student()
    result, five = board.locator("#time-result"), teacher.button("+5 min")
    teacher.button("More time").click()
    five.dblclick(delay=40)
    expect(result).to_have_text("Added 5 minutes for 1 student.")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    board.route("**/time", lose_the_answer, times=1)
    board.clock.run_for(1000)
    five.click()
    expect(teacher.alert).to_contain_text("did not answer")
    board.clock.run_for(1000)
    five.click()
    expect(result).to_contain_text("got through, and added 5 minutes for 1 student. That makes 10")
    board.clock.run_for(1000)
    five.click()
    expect(result).to_have_text("Added 5 minutes for 1 student. That makes 15 in all.")
    assert round(student.seconds_left() / 60) == 30


def test_with_the_key_tiles_are_in_order_of_names_that_fit_and_can_be_searched(school, new_tablet):
    lesson, teacher = Lesson(school, 35), new_tablet(viewport={"width": 820, "height": 1100})
    names = ["Zoë O'Neill", "Mohammed Al-Rashid", "Mohammed Abdulrahman", "Ana Li", "Ana Li"]
    names += ["Émile Roux", *(f"Maximiliane Featherstonehaugh-Whitby {n}" for n in range(29))]
    rows = [f"{name},{lesson.ids[code]}" for name, code in zip(names, lesson.codes, strict=True)]
    key = "\n".join(["name,participant_id", *rows]).encode()
    lesson.student(34).post("/chat/hand")
    teacher.page.clock.install()
    board = at_the_board(teacher, lesson)
    teacher.button("Menu").click()
    file = {"name": "key.csv", "mimeType": "text/csv", "buffer": key}
    board.get_by_label("The teacher's key").set_input_files(file)
    expect(board.locator("#key-status")).to_contain_text("35 of 35")
    teacher.button("Close").click()
    board.clock.run_for(2500)
    shown = board.locator(".tile:visible > strong")
    in_order = ["Ana Li", "Ana Li", "Émile Roux", *names[6:34], names[2], names[1], names[0]]
    expect(shown).to_have_text([names[34], *in_order])
    expect(board.locator(".namesake")).to_have_count(2)
    cut = "it => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 2"
    assert board.locator(".tile, .tile > strong").evaluate_all(f"all => all.filter({cut})") == []

    find = board.get_by_label("Find a student")
    find.fill("oneill zoe")
    expect(shown).to_have_text([names[0], names[34]])
    find.fill(lesson.tiles()[1].words.split()[0])
    expect(shown).to_have_count(2)
    find.fill("Quibble")
    expect(board.locator("#none-found")).to_contain_text("No student here")
