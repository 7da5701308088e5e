from datetime import timedelta

from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.lessons import ALONE, EXAM, HINTS, PAGE, PRACTICE, RATINGS, TALK, a_test, lessons
from tests.support.stored import all_stored
from tests.support.teacher import Lesson
from tests.support.waiting import until


def logged_in(new_tablet, school, code):
    tablet = new_tablet()
    tablet.page.goto(school.url)
    tablet.page.get_by_label("Login code").fill(code)
    tablet.button("Start").click()
    return tablet, tablet.page


def test_a_teacher_takes_a_student_with_hints_through_every_step(school, new_tablet):
    monday = [PAGE, PRACTICE, TALK, EXAM, RATINGS]
    lesson = Lesson(school, 1, conditions=[HINTS], **lessons(monday, [a_test("delayed")]))
    teacher = signed_in(new_tablet, school, f"{lesson.home}/board")
    teacher.page.on("dialog", lambda dialog: dialog.accept())
    student, page = logged_in(new_tablet, school, lesson.codes[0])
    student.button("Continue").click()

    page.get_by_label("Your working").fill("400 + 300")
    student.button("Show a hint").click()
    expect(page.get_by_text("Begin with the hundreds.")).to_be_visible()
    for typed, told in (("700", "not right yet"), ("717", "That is right.")):
        page.get_by_label("Your answer").fill(typed)
        student.button("Check").click()
        expect(page.get_by_text(told)).to_be_visible()
    page.reload()
    expect(page.get_by_label("Your working")).to_have_value("400 + 300")
    student.button("Next problem").click()
    expect(page.get_by_role("heading", name="A half")).to_be_visible()
    expect(page.get_by_label("Your working")).to_have_value("")
    student.button("Ask my teacher").click()
    expect(teacher.page.get_by_text("asked for you")).to_be_visible()
    teacher.button("Pause").click()
    expect(student.button("Check")).to_be_disabled()
    teacher.button("Resume").click()
    student.button("Finish").click()
    student.button("Yes, finish").click()

    expect(page.get_by_text("Look to the front.")).to_be_visible()
    teacher.page.locator("#plan").get_by_role("button", name="Let the class on").click()
    page.get_by_label("Mean exam?").fill("61")
    expect(teacher.page.locator("#plan .taken")).to_have_text("1 exam")
    teacher.button("End").click()
    page.get_by_role("radio", name="Very").check()
    student.button("Submit").click()
    expect(page.get_by_role("heading")).to_have_text("Thank you!")
    assert [row["answer"] for row in lesson.study.export().tests] == ["61"]

    teacher.page.locator("#plan").get_by_role("button", name="Open lesson 2").click()
    expect(teacher.page.get_by_text("Lesson 2 of 2")).to_be_visible()
    _, page = logged_in(new_tablet, school, lesson.codes[0])
    expect(page.get_by_label("Mean delayed?")).to_be_visible()


def test_words_typed_with_no_wifi_arrive_after_the_time_has_run_out(school, new_tablet):
    lesson = Lesson(school, 1, conditions=[ALONE], **lessons([PRACTICE, EXAM]))
    _, page = logged_in(new_tablet, school, lesson.codes[0])
    for label, typed, after in (
        ("Your working", "Typed offline", page.get_by_label("Mean exam?")),
        ("Mean exam?", "6.125", page.get_by_role("heading", name="Thank you!")),
    ):
        expect(page.get_by_label(label)).to_be_editable()
        page.wait_for_load_state()
        page.context.set_offline(True)
        page.get_by_label(label).fill(typed)
        school.ahead += timedelta(minutes=21)
        page.context.set_offline(False)
        expect(after).to_be_visible()
        until(lambda: typed in str(all_stored(school)))  # noqa: B023


def test_a_chat_has_an_answer_box_and_its_words_stay_with_their_problem(school, new_tablet):
    lesson = Lesson(school, 1, conditions=["V2"], **lessons([PRACTICE]))
    student, page = logged_in(new_tablet, school, lesson.codes[0])
    student.say("About the sum")
    page.get_by_label("Your answer").fill("717")
    student.button("Check").click()
    expect(page.get_by_text("That is right.")).to_be_visible()
    student.box.fill("Never sent")
    student.button("Next problem").click()
    student.button("Yes, go on").click()
    expect(page.get_by_role("heading", name="A half")).to_be_visible()
    expect(student.box).to_have_value("")
    lesson.step("pause")
    expect(page.get_by_label("Your answer")).not_to_be_editable()
    lesson.step("resume")
    student.say("About the half")
    expect(student.sent).to_have_count(1)
    page.get_by_label("Your answer").fill("1.4375")
    student.button("Finish").click()
    student.button("Yes, finish").click()
    expect(page.get_by_role("heading")).to_have_text("Thank you!")
    assert "1.4375" in str(all_stored(school))
