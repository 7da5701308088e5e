import re

import pytest
from playwright.sync_api import expect

from app.lab.harness.server import free_port
from tests.support.model_server import Says
from tests.support.proxy import tls_proxy
from tests.support.staff import PASSWORD

PREFIX = "/maths/tutor"


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"public_url": f"https://127.0.0.1:{free_port()}{PREFIX}"})


def addresses_in(page):
    return page.eval_on_selector_all(
        "*",
        """all => all.flatMap(it => [...it.attributes]
             .filter(({value}) => /^\\/\\w/.test(value)).map(({value}) => value))""",
    )


def test_over_tls_and_under_a_path(school, model, new_tablet):
    site = school.settings.public_url
    lead, tablet = (new_tablet(ignore_https_errors=True) for _ in range(2))
    with tls_proxy(int(re.search(r":(\d+)", site)[1]), PREFIX, school.url) as strays:
        lead.page.goto(site + school.first_link())
        lead.page.get_by_label("Username").fill("lead")
        lead.page.get_by_label("Password").fill(PASSWORD)
        lead.page.keyboard.press("Enter")
        lead.page.wait_for_url(lambda url: "/join/" not in url)

        tablet.log_in(f"{site}/", school.code_for("V1"))
        model.replies.append(held := Says("Is $x^2$ |it?"))
        tablet.send("Hello")
        expect(tablet.log.locator(".writing .katex")).to_be_visible()
        held.go_on()
        expect(tablet.replies).to_have_count(1)
        tablet.page.locator(".formula-button").click()
        expect(tablet.page.locator("math-field")).to_be_visible()

        # One page of each kind that the links lead to.
        seen, waiting = set(), [f"{PREFIX}/staff/studies/v1", f"{PREFIX}/staff/strategies"]
        while waiting:
            kind = re.sub(r"(?<=/)\w_\w+|\?.*|#.*", "", path := waiting.pop(0))
            kind = re.sub(r"(strategies|conditions|problems|studies)/[\w-]+$", r"\1/one", kind)
            kind = re.sub(r"(strategies|conditions|problems)/-/new$", r"\1/one", kind)
            left_out = "/file$|/demo|/static/|stream|updates|count|/manual/(?!scoring)"
            if kind in seen or re.search(left_out, path):
                continue
            seen.add(kind)
            assert lead.page.goto(site.removesuffix(PREFIX) + path).status == 200, path
            assert [it for it in addresses_in(lead.page) if not it.startswith(PREFIX)] == [], path
            if kind.endswith("/board"):
                expect(lead.page.locator(".tile").first).to_be_visible()
            if kind.endswith("strategies/one"):
                expect(lead.page.locator("svg .node").first).to_be_visible()
            waiting += lead.page.eval_on_selector_all(
                f"a[href^='{PREFIX}/staff']", "all => all.map(it => it.getAttribute('href'))"
            )
        assert {"board", "door", "design", "team"} <= {it.rpartition("/")[2] for it in seen}
        assert f"{PREFIX}/staff/manual/scoring" in seen

        tablet.page.reload()
        tablet.finish()
        cookies = lead.page.context.cookies()
    assert [it for it in strays if it != "/favicon.ico"] == []
    assert sorted((it["name"], it["secure"], it["path"]) for it in cookies) == [
        ("__Secure-stratl_staff", True, f"{PREFIX}/staff"),
        ("__Secure-stratl_staff_browser", True, f"{PREFIX}/staff"),
    ]
    assert school.export("v1").turns[0]["tutor_text"] == "Is $x^2$ it?"
