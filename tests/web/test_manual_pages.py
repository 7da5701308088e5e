"""The manual as the server shows it."""

import re

import pytest

from tests.support.manual import use_small_manual
from tests.support.staff import PASSWORD, words


@pytest.fixture
def database_url():
    return None


@pytest.fixture(autouse=True)
def small_manual(tmp_path, monkeypatch):
    use_small_manual(tmp_path, monkeypatch)


def article(page):
    assert page.status_code == 200
    return re.search("<article>(.*)</article>", page.text, re.S)[1]


def addresses(page):
    return re.findall(r'(?:href|src)="(.*?)"', article(page))


def test_links_and_images_lead_to_what_is_served_and_the_rest_are_text(school):
    teacher = school.staff("teacher")
    assert addresses(teacher.get("/staff/manual")) == [
        "/staff/manual/teacher#during-it",
        "/staff/manual/reference/commands",
    ]
    board = "/staff/manual/images/board.png"
    assert addresses(teacher.get("/staff/manual/reference/commands")) == [
        "/staff/manual/teacher",
        board,
    ]
    page = teacher.get("/staff/manual/teacher")
    assert addresses(page) == ["/staff/manual/", "#during-it", "https://paper.test/1", board]
    assert "See the changes, a schema and a paper. A badge" in words(page)
    assert teacher.get(board).headers["content-type"] == "image/png"


def test_markdown_is_shown_as_github_shows_it_but_passes_no_html(school):
    html = article(school.lead.get("/staff/manual/teacher"))
    assert re.findall(r'<h\d id="(.*?)"', html) == [
        "teaching",
        "during-it",
        "during-it-1",
        "whats---out-über-all",
        "editor",
    ]
    for shown in ('<td class="align-right">3', "&lt;b&gt;Bold", "&lt;!-- kept", "&lt;script&gt;"):
        assert shown in html
    for hidden in ("editors", "unseen", "<b>", "<script", "style="):
        assert hidden not in html


def test_only_its_own_pages_and_images_are_served(school):
    for name in (
        *("nowhere", "teacher.md", "schema.json", "reference", "%2E%2E/CHANGELOG", "%00"),
        *("reference/%2E%2E/teacher", "images/none.png", "images/..%2Fteacher.md"),
    ):
        assert school.lead.get(f"/staff/manual/{name}").status_code == 404, name


def test_a_rater_reads_only_the_page_on_scoring(school):
    rater = school.staff("rater")
    page = rater.get("/staff/manual/")
    image = "/staff/manual/images/rating.png"
    assert addresses(page) == ["#answers", "/staff/manual/scoring#answers", image]
    assert "Contents" not in words(page)
    assert rater.get(image).status_code == 200
    assert rater.get("/staff/manual/images/board.png").status_code == 404
    for name in ("teacher", "README", "reference/commands"):
        assert rater.get(f"/staff/manual/{name}").status_code == 403


class TestUnderAPrefix:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"public_url": "https://school.test/stratl"})

    def test_every_address_has_it(self, school):
        lead, form = school.device(), {"username": "lead", "password": PASSWORD}
        joined = lead.post(school.first_link(), data=form, follow_redirects=False)
        lead.headers["Cookie"] = joined.headers["set-cookie"].partition(";")[0]
        page = lead.get("/stratl/staff/manual/reference/commands")
        found = re.findall(r'(?:href|src)="(.*?)"', page.text)
        assert "/stratl/staff/manual/images/board.png" in found
        assert [address for address in found if not address.startswith(("/stratl/", "#"))] == []
