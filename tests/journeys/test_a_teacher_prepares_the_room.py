"""The check page, the projector page and the teacher's key, in a real browser."""

import io
from datetime import timedelta

import openpyxl
import pytest
from playwright.sync_api import expect

from app.resources import TEMPLATES
from app.staff.classes.enrolment import Slip, key_as_csv
from app.web.assets import asset_path
from tests.support.model_server import Fails
from tests.support.study import Study

ZOE, BEN, LATE = (f"p_{digit * 12}" for digit in "abc")


@pytest.fixture
def database_url():
    return None


def signed_in(new_tablet, school, **options):
    page = new_tablet(**options).page
    token = school.lead.cookies["stratl_staff"]
    page.context.add_cookies([{"name": "stratl_staff", "value": token, "url": school.url}])
    return page


def troubles(page, verdict):
    expect(page.get_by_role("status")).to_contain_text(verdict, use_inner_text=True)
    return page.evaluate(
        """Object.fromEntries([...document.querySelectorAll("li > div:not([hidden])")]
            .map((it) => [it.parentElement.id.replace("check-", ""), it.dataset.outcome])
            .filter(([, outcome]) => outcome !== "good"))"""
    )


def test_the_check_passes_a_good_device_and_names_each_fault_of_a_bad_one(
    new_tablet, school, model
):
    page = new_tablet().page
    page.goto(f"{school.url}/check")
    assert troubles(page, "This device is ready") == {}

    model.rule = lambda body: Fails(401)
    school.ahead = timedelta(seconds=61)
    page = new_tablet().page
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full') }")
    for blocked in ("**/*.woff2", "**/check/stream"):
        page.route(blocked, lambda route: route.abort())
    page.route("**/check/echo", lambda route: route.fulfill(json={"cookie": False}))
    page.route("**/chat.js", lambda route: route.fulfill(status=403))
    page.goto(f"{school.url}/check")
    assert troubles(page, "Not ready") == {
        "cookies": "refused",
        "storage": "refused",
        "script": "blocked",
        "stream": "held",
        "maths": "fonts",
        "tutor": "none",
    }

    page.route("**/check/*", lambda route: route.fulfill(body="<h1>Accept the Wi-Fi's terms</h1>"))
    page.reload()
    assert troubles(page, "Not ready")["connection"] == "portal"


def test_the_projector_page_fits_any_screen_and_counts_students_in(new_tablet, school):
    study = Study(school)
    codes = study.codes(3)
    page = signed_in(new_tablet, school)
    page.clock.install()
    page.goto(f"{school.url}{study.class_page()}/door")
    page.get_by_label("Address for students").fill("https://a-long-name.school.example:8443/maths")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("heading")).to_contain_text("a-long-name.school.example:8443/maths")
    for width, height in ((1920, 1080), (1024, 768), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        size = page.locator("html").evaluate("(it) => [it.scrollWidth, it.scrollHeight]")
        assert size == [width, height]

    study.student(codes[0])
    page.clock.run_for(3000)
    expect(page.get_by_role("status")).to_have_text("1 of 3 are in")


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_the_key_shows_names_that_never_leave_the_browser(new_tablet, school):
    page, sent = signed_in(new_tablet, school), []
    page.on("request", lambda request: sent.append((request.method, request.url)))
    people, status = page.locator("[data-participant]"), page.locator("#key-status")

    def add(html):
        page.locator("main").evaluate(
            "(it, html) => it.insertAdjacentHTML('beforeend', html)", html
        )

    def open_page():
        page.goto(f"{school.url}/staff/account")
        add((TEMPLATES / "teacher/key.html").read_text("utf-8").partition("#}")[2])
        add(f'<b data-participant="{ZOE}">Otter</b><b data-participant="{BEN}">Heron</b>')
        page.add_script_tag(url=asset_path("key.js"))

    def choose(data, says):
        file = {"name": "key", "mimeType": "application/octet-stream", "buffer": data}
        page.get_by_label("The teacher's key").set_input_files(file)
        expect(status).to_contain_text(says)

    open_page()
    sent.clear()
    slips = [Slip('Zoë "Z", <i>', "CODE-0001", ZOE, "9B"), Slip("-Ben", "CODE-0002", BEN, "9B")]
    choose(f"\ufeff{key_as_csv(slips)}".encode(), "2 of 2")
    expect(people).to_have_text(['Zoë "Z", <i>', "-Ben"])
    assert "CODE" not in page.evaluate("sessionStorage['stratl-key']")
    page.get_by_role("button", name="Forget names").click()
    expect(people).to_have_text(["Otter", "Heron"])
    assert page.evaluate("sessionStorage.length") == 0

    for data, cause in (
        (b"name,class\nAda,9B", "no participant_id column"),
        (f"name,participant_id\n,{ZOE}".encode(), "no names"),
        (f"name,participant_id\nAda,{LATE}".encode(), "none of the students"),
        (f"name,participant_id\nAda,{ZOE}\nEve,{ZOE}".encode(), "Row 3"),
        (b"PK\x03\x04 cut short", "cannot be read"),
        (b" " * 2_000_001, "limit of 2 MB"),
    ):
        choose(data, cause)
    expect(people).to_have_text(["Otter", "Heron"])

    saved = f"sep=;\r\nKey of 9B\r\n\r\n Participant ID ;NAME\r\n;\r\n {ZOE.upper()} ; Zoë \r\n"
    choose(saved.encode("cp1252"), "Names loaded: 1")
    choose(f"name\tparticipant_id\nBjörn\t{BEN}".encode("utf-16"), "Names loaded: 2")
    rows = ["9B"], [None, "Name", "participant_id"], [None, "Björn", BEN], [None, "Łucja", LATE]
    choose(workbook(*rows), "Names loaded: 3")
    assert sent == []

    open_page()
    add(f'<b data-participant="{LATE}">Lynx</b>')
    people.first.evaluate("(it) => (it.textContent = 'Otter')")
    expect(people).to_have_text(["Zoë", "Björn", "Łucja"])
    expect(people.last).to_have_attribute("data-pseudonym", "Lynx")
    assert all(method == "GET" and "?" not in url for method, url in sent)
    assert {it["name"] for it in page.context.cookies()} == {"stratl_staff", "stratl_staff_browser"}
