import html
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from app.classroom.entry.link import places_left
from app.content.problem import load_problem
from app.db.studies import find_study
from app.staff.studies.store import design_now
from app.text.figures import figures_within
from tests.support.lessons import EXAM, PAGE, RATINGS, lessons, press, shown, where
from tests.support.online import CHAT, OnlineStudy
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.stored import all_stored
from tests.support.study import Study

ID = "5f8a9b2c3d4e5f6a7b8c9d0e"
ONWARD = f"https://survey.example/end?cc=SECRET&id={ID}"
FIGURED = ("logo", "aquarium")


def to_the_end(participant):
    assert press(participant) == "/questionnaire"
    press(participant, effort="2")
    return html.unescape(participant.page.text)


def places_in(study):
    async def count(db):
        stored = await find_study(db, study.slug)
        return await places_left(db, stored, await design_now(db, stored, study.school.settings))

    return study.school.in_database(count)


def test_a_participant_comes_with_an_id_and_is_sent_on_with_it(school, stratl, tmp_path):
    study = OnlineStudy(school, assent="May we?")
    before = all_stored(school)
    invited = study.visit(ID)
    assert "May we?" in words(invited.page)
    assert "SECRET" not in invited.page.text
    assert all_stored(school) == before

    participant = study.join(ID, invited, agree="yes")
    participant.say("My idea")
    assert [(row["outside_id"], row["finished"]) for row in study.key()] == [(ID, "0")]
    assert f'content="0; url={ONWARD}"' in to_the_end(participant)

    (row,), (session,) = study.key(), study.export().sessions
    assert (row["participant_id"], row["finished"]) == (session["participant_id"], "1")
    assert stratl("study", "key", study.slug).stdout.splitlines()[1].startswith(f"{ID},p_")
    assert words(school.lead.get(f"{study.home}/log")).count("Outside ids read") == 3
    school.export_to(tmp_path / "out", study.slug, formats=["csv", "jsonl"])
    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    for secret in (ID.encode(), b"SECRET"):
        assert [path.name for path in files if secret in path.read_bytes()] == []
    assert "SECRET" not in school.lead.get(f"{study.home}/ethics").text

    # Whatever has closed since, and without a jump that a survey could turn into a loop.
    study.become("closed")
    again = html.unescape(study.visit(ID, participant).page.text)
    assert f'href="{ONWARD}"' in again
    assert "refresh" not in again


def test_the_same_id_resumes_only_in_the_same_browser(school):
    study = OnlineStudy(school)
    participant = study.join(ID)
    participant.say("My private idea")
    for name in [name for name in participant.cookies if name != "stratl_joined"]:
        participant.cookies.delete(name)  # As when the browser is closed.
    assert "My private idea" in study.visit(ID, participant).page.text
    assert "moved_device" not in {event["kind"] for event in study.export().events}

    for stranger in (study.join(ID), study.join(ID, study.join("another"))):
        assert stranger.page.status_code == 403
        assert "another browser" in words(stranger.page)
        assert "My private idea" not in stranger.page.text + stranger.get("/chat").text
    to_the_end(participant)
    assert "SECRET" not in study.visit(ID).page.text
    assert [row["outside_id"] for row in study.key()] == [ID, "another"]


def test_a_researcher_lets_one_carry_on_in_another_browser(school):
    study = OnlineStudy(school)
    lost = study.join(ID)
    lost.say("My idea")
    (address,) = fields_of(study.submit("/carry-on", outside_id=f" {ID} "))["carry_on"]
    new = school.device()
    assert "My idea" in new.log_in(address.partition("#")[2]).text
    assert "Back to the study" in words(lost.get("/chat"))
    assert "another browser" in words(study.visit(ID, lost).page)
    assert ONWARD in to_the_end(new)
    assert ONWARD in html.unescape(school.device().log_in(new.code).text)  # Once they are done too.
    assert "slip" not in words(school.device().get(address))


def test_simultaneous_starts_keep_to_the_cap_and_to_one_place_an_id(school):
    study = OnlineStudy(school, max_participants=4)
    assert places_in(study) == 4
    ids = ["same"] * 3 + [f"other{number}" for number in range(6)]
    visitors = [(study.visit(each), each) for each in ids]
    with ThreadPoolExecutor(len(ids)) as pool:
        pages = [*pool.map(lambda pair: pair[0].post(study.link(pair[1])), visitors)]
    assert sum(page.url.path == "/chat" for page in pages) == 4
    assert len({row["outside_id"] for row in study.key()}) == 4
    assert Counter(row["condition"] for row in study.export().sessions) == {"V1": 2, "V2": 2}
    assert places_in(study) == 0
    assert "All the places" in words(study.visit("late").page)
    inside = next(
        pair for pair, page in zip(visitors, pages, strict=True) if page.status_code == 200
    )
    assert study.visit(inside[1], inside[0]).page.url.path == "/chat"

    assert study.edit(max_participants="5", reason="One gave up.").status_code < 300
    assert study.join("late").page.url.path == "/chat"


def test_one_who_says_no_leaves_no_id_takes_no_place_and_may_think_again(school):
    study = OnlineStudy(school, assent="May we?", max_participants=1)
    unsure = study.join(ID, agree="no")
    study.join(ID, unsure, agree="no")
    assert "not taking part" in words(unsure.page)
    assert "SECRET" not in unsure.page.text
    assert ID not in str(all_stored(school))
    assert [row["status"] for row in study.export().sessions] == ["declined"]
    for number in range(11):
        study.join(f"no{number}", agree="no")
    assert len(study.export().sessions) == 10

    assert study.join(ID, unsure, agree="yes").page.url.path == "/chat"
    assert study.join(ID, unsure, agree="no").page.url.path == "/chat"  # From an older tab.
    assert len(study.export().sessions) == 10
    assert [row["outside_id"] for row in study.key()] == [ID]


@on_sqlite
def test_nobody_starts_without_an_id_a_cookie_or_consent(school):
    study = OnlineStudy(school, assent="May we?")
    before, browser = all_stored(school), study.visit(ID)
    for query in (
        *("", "?PROLIFIC_PID=", "?other=abc", "?PROLIFIC_PID={{%25PROLIFIC_PID%25}}"),
        *("?PROLIFIC_PID=${e://Field/id}", "?PROLIFIC_PID=undefined", "?PROLIFIC_PID=a%00b"),
        *("?PROLIFIC_PID=ada@example.org", "?PROLIFIC_PID==1%2B1", f"?PROLIFIC_PID={'a' * 101}"),
        "?PROLIFIC_PID=one&PROLIFIC_PID=two",
    ):
        address = f"/join/{study.slug}{query}"
        for page in (browser.get(address), browser.post(address, data={"agree": "yes"})):
            assert (page.status_code, "without your id" in words(page)) == (400, True), query
    assert "needs a cookie" in words(school.device().post(study.link(ID), data={"agree": "yes"}))
    assert "May we?" in words(browser.post(study.link(ID)))
    assert all_stored(school) == before
    twice = f"/join/MINE?prolific_pid={{{{x}}}}&PROLIFIC_PID=%20{ID}"
    assert browser.post(twice, data={"agree": "yes"}).url.path == "/chat"
    assert [row["outside_id"] for row in study.key()] == [ID]


@on_sqlite
def test_a_link_that_is_not_open_says_so_kindly(school):
    study = OnlineStudy(school, "draft", keep_until=str(date.today() + timedelta(days=3)))  # noqa: DTZ011
    Study(school, slug="by-code")
    for path in (study.link(ID), "/join/by-code", "/join/nonesuch", "/join/a%00"):
        assert "This study is not open" in words(school.device().post(path))
    study.become("pilot")
    study.join("tester")
    study.become("open")
    at_work = study.join(ID)
    study.become("closed")
    assert "This study is not open" in words(study.visit("late").page)
    assert study.visit(ID, at_work).page.url.path == "/chat"
    study.become("open")
    school.ahead = timedelta(days=5)
    assert "This study is not open" in words(study.join("later").page)
    school.ahead = timedelta(0)
    assert [(row["outside_id"], row["pilot"]) for row in study.key()] == [
        ("tester", "1"),
        (ID, "0"),
    ]


@on_sqlite
def test_the_methods_tell_of_adults_and_a_link_and_of_no_paper(school, stratl, tmp_path):
    study = OnlineStudy(school, assent="May we?")
    for number, agree in enumerate(["yes", "yes", "no"]):
        study.join(f"id{number}", agree=agree)
    school.export_to(tmp_path / "out", study.slug, formats=["csv", "jsonl"])
    report = " ".join(stratl("analyze", tmp_path / "out", "--all").stdout.split())
    assert "2 adults who came by an open link took part" in report
    assert "Another 1 did not consent" in report
    assert "within their class" not in report


@on_sqlite
def test_a_spent_budget_uses_up_no_id(school):
    study = OnlineStudy(school, token_budget=1)
    study.join("first").say("My idea")
    assert "not available just now" in words(study.join(ID).page)
    study.edit(token_budget="")
    assert study.join(ID).page.url.path == "/chat"


def test_withdrawal_and_erasure_remove_the_id(school, stratl):
    study = OnlineStudy(school, keep_until=str(date.today() + timedelta(days=3)))  # noqa: DTZ011
    leaving = study.join(ID)
    study.join("stays")
    assert study.submit("/withdraw", code=ID).status_code == 204
    assert ID not in str(all_stored(school))
    assert [row["outside_id"] for row in study.key()] == ["stays"]
    assert "has been erased" in words(study.join(ID, leaving).page)
    school.ahead = timedelta(days=5)
    school.lead.sign_in("lead")
    assert study.submit("/erase").status_code == 204
    assert all_stored(school)["joiners"] == []


@on_sqlite
def test_an_outside_id_that_is_anothers_code_withdraws_nobody(school):
    study = OnlineStudy(school)
    study.join(ID)
    (row,) = study.key()
    study.join(row["participant_id"])
    assert "another way" in words(study.submit("/withdraw", code=row["participant_id"]))
    assert len(study.key()) == 2


@on_sqlite
def test_a_later_lesson_is_by_the_same_link_and_takes_no_newcomers(school, stratl):
    study = OnlineStudy(school, **lessons([CHAT, RATINGS], [EXAM]))
    participant = study.join(ID)
    between = to_the_end(participant)
    assert "When the next part is ready" in between
    assert "SECRET" not in between
    assert stratl("study", "release", study.slug, "Online").returncode == 0
    assert "This study is not open" in words(study.join("late").page)
    assert study.visit(ID, participant).page.url.path == "/posttest"
    press(participant, mean="6")
    assert ONWARD in html.unescape(participant.page.text)


@on_sqlite
def test_with_no_id_a_browser_takes_part_once(school):
    study = OnlineStudy(school, id_parameter="", finish_url="")
    adult = study.join("ignored")
    adult.say("My idea")
    assert "My idea" in study.visit("", adult).page.text
    assert "My idea" not in study.join("").page.text
    assert "You can close this page" in to_the_end(adult)
    assert "You have finished" in words(study.join("", adult).page)
    assert (len(study.export().sessions), study.key()) == (2, [])


@on_sqlite
def test_not_me_on_a_shared_tablet_locks_nobody_out(school):
    study = OnlineStudy(school, audience="students")
    tablet = study.join(ID)
    tablet.say("My idea")
    assert "Login code" in words(tablet.post("/not-me"))
    assert "My idea" not in study.join("next", tablet).page.text
    assert "My idea" in study.visit(ID, tablet).page.text


@pytest.mark.parametrize("steps", [[CHAT, RATINGS], [CHAT, CHAT | {"id": "again"}]])
def test_end_on_the_board_is_only_for_those_who_are_there(school, steps):
    study = OnlineStudy(school, **lessons(steps))
    present = study.join(ID)
    ended = school.lead.submit(f"{study.class_page('Online')}/lesson", step="end")
    assert ended.status_code < 300
    assert "Step 2 of 2" in shown(present)
    assert "Step 1 of 2" in shown(study.join("later"))


@on_sqlite
def test_one_with_only_questions_left_reaches_the_end_of_a_closed_study(school):
    study = OnlineStudy(school)
    participant = study.join(ID)
    press(participant)
    study.become("closed")
    school.ahead = timedelta(minutes=80)
    assert study.visit(ID, participant).page.url.path == "/questionnaire"
    press(participant, effort="2")
    assert ONWARD in html.unescape(participant.page.text)


@on_sqlite
def test_it_takes_no_codes(school, stratl):
    assert "by its open link" in stratl.mistake(
        "study", "codes", OnlineStudy(school).slug, "--count", "1"
    )


@on_sqlite
@pytest.mark.parametrize("entry", ["link", "code"])
def test_adults_read_of_no_teacher_slip_or_guardian(school, entry):
    steps = lessons([PAGE, CHAT, EXAM, RATINGS])
    if entry == "link":
        study = OnlineStudy(school, assent="May we?", **steps)
        participant = study.join(ID, agree="yes")
    else:
        study = Study(school, audience="adults", **steps)
        participant = study.student()
    pages = [participant.page]
    press(participant)
    assert "emergency services" in participant.say("i want to kill myself")
    for fields in ({}, {"mean": "6"}, {"effort": "2"}):
        where(participant)
        pages.append(participant.page)
        press(participant, **fields)
    pages += [participant.page, participant.get("/"), participant.get("/nowhere")]
    ethics = school.lead.get(f"{study.home}/ethics")
    sheet = words(ethics).partition("Draft information sheet")[2]
    assert "Taking part is voluntary" in sheet
    assert ("PROLIFIC_PID" in words(ethics)) == (entry == "link")
    read = " ".join([*map(words, pages), sheet])
    assert re.findall(r"teacher|slip|guardian|parent|child", read, re.I) == []

    # The next pupil on that device has a teacher again.
    assert "Ask my teacher" in participant.log_in(school.codes(1)[0]).text


@on_sqlite
def test_an_open_study_keeps_its_way_in_and_can_mend_its_way_out(school):
    study = OnlineStudy(school)
    participant = study.join(ID)
    form = school.lead.fields(f"{study.home}/design")
    by_code = {"entry": "code", "id_parameter": "", "finish_url": ""}
    for change in (by_code, {"id_parameter": "pid"}):
        assert "fixed once a study is open" in words(study.submit("/design/check", form | change))
    assert study.edit(finish_url="https://survey.example/mended?{id}").status_code < 300
    assert "Edited finish_url" in words(school.lead.get(f"{study.home}/log"))
    assert study.edit(finish_url="https://other.example/").status_code == 422  # It needs a reason.
    assert f"https://survey.example/mended?{ID}" in to_the_end(participant)


@on_sqlite
def test_anyone_with_the_link_sees_the_consents_figure_and_no_other(school):
    shown, hidden = (figures_within(load_problem(name).statement)[0] for name in FIGURED)
    steps = lessons([CHAT | {"problems": [*FIGURED]}])
    study = OnlineStudy(school, assent=f"![A logo]({shown})", **steps)
    visitor = study.visit(ID)
    (address,) = re.findall(rf'src="([^"]*{shown})"', visitor.page.text)
    assert visitor.get(address).status_code == 200
    assert visitor.get(address.replace(shown, hidden)).status_code == 404
