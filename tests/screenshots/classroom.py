"""A made-up class takes the paper's study, and is scored."""

import html
import itertools
from datetime import timedelta

from playwright.sync_api import expect

from app.study.protocol import paper_study
from tests.screenshots.camera import leave_out
from tests.screenshots.script import CONVERSATIONS, STUCK, steps_found
from tests.support.scoring import ScoredStudy
from tests.support.study import answer_assent
from tests.support.teacher import Lesson
from tests.support.waiting import at_once, until

SIZE = 28
# How far each student of an arm gets through their conversation.
LENGTHS = {"V1": (6, 5, 6, 4, 6, 3, 5, 6, 2, 5), "V2": (3, 2, 4, 1, 5, 2, 3, 6, 1, 4)}
ABSENT, ON_PAPER, ASKING, ALSO_ASKING, IS_STUCK, SILENT = 16, 22, 7, 19, 3, 12
EARLY = (1, 10, 14, 25)


def lesson(school, camera):
    keys = {"slug": "year-9", "problems": ["consistency"], "waiting_room": True}
    keys |= {"conditions": ["V1", "V2"], "token_budget": 2_000_000, "price_in": 1, "price_out": 4}
    study = ScoredStudy(school, **paper_study("en").written() | keys)
    room = Lesson(school, SIZE, study)
    students = _teach(room)
    _board(room, students, camera)
    page = camera.researcher(school, f"{study.home}/progress")
    camera.save(
        "progress",
        page,
        top=page.locator("h1"),
        bottom=page.locator("#figures .card:has(table)").last,
    )
    camera.close_pages()

    for number, student in students.items():
        if number not in EARLY:
            student.finish()
    study.become("closed")
    _score(study, camera)
    _results(study, camera)


def _teach(room):
    students = {number: room.student(number) for number in range(SIZE) if number != ABSENT}
    answer_assent(students.pop(ON_PAPER), "no")
    for student in students.values():
        answer_assent(student, "yes")
    room.step("start")
    room.school.ahead += timedelta(minutes=6)
    arms = {row["participant_id"]: row["condition"] for row in room.study.export().sessions}
    lengths = {arm: itertools.cycle(each) for arm, each in LENGTHS.items()}
    chats = {
        number: CONVERSATIONS[number % len(CONVERSATIONS)][: next(lengths[arms[student.id]])]
        for number, student in students.items()
    } | {IS_STUCK: [STUCK] * 3, SILENT: []}
    at_once(lambda number: [students[number].say(turn["student"]) for turn in chats[number]], chats)
    for number in EARLY:
        students[number].finish()
    return students


def _board(room, students, camera):
    for number in (ASKING, ALSO_ASKING):
        students[number].post("/chat/hand")
    for student in students.values():
        student.post("/chat/here")
    until(lambda: room.tile(students[SILENT]).flag == "idle")
    page = camera.researcher(room.school, f"{room.home}/board", width=1180, height=820)
    page.locator(".flagged").first.wait_for()
    camera.save("board", page, bottom=page.locator(".tile").last)


def _score(study, camera):
    rater, is_taken = study.rater("lead"), False
    study.appoint("lead")
    while transcript := rater.next():
        turns = _turns_on(html.unescape(transcript.text))
        found = steps_found(turns)
        if 3 in found and not is_taken:
            _half_scored(study.school, rater, found, camera)
            is_taken = True
        for step in range(1, 5):
            verdict = "found" if step in found else "not_reached"
            rater.mark("step", step, verdict, turn=found.get(step, 1))
        rsms = (len(turns) + 1) // 3
        for number in range(1, rsms + 1):
            rater.mark("rsm", number)
        rater.finish(" ".join(map(str, found)), rsms).raise_for_status()
        rater.mark("guess", 0)


def _turns_on(page):
    for conversation in CONVERSATIONS:
        if conversation[0]["tutor"] in page:
            return conversation[: page.count('<article class="turn"')]
    return []


def _half_scored(school, rater, found, camera):
    for step in (1, 2):
        rater.mark("step", step, "found", turn=found[step])
    page = camera.researcher(school, rater.path, height=606)
    page.locator(f"[data-turn='{found[3]}']").click()
    above = page.locator(f"[data-turn='{found[3] - 2}']")
    page.evaluate("pixels => scrollBy(0, pixels)", above.bounding_box()["y"])
    camera.save("scoring", page)
    camera.close_pages()


def _results(study, camera):
    page = camera.researcher(study.school, f"{study.home}/results", width=960, height=2000)
    result, scores = page.locator("#report-primary"), page.locator("#report-scores")
    expect(result).to_contain_text("Confirmatory result", timeout=120_000)
    leave_out(page, "#report section:not(#report-primary, #report-scores)")
    page.locator("#report img").evaluate_all("all => Promise.all(all.map(each => each.decode()))")
    camera.save("results", page, top=result, bottom=scores)
