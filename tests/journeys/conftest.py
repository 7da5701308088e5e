import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import chromium
from tests.browsers.oldest import make_oldest
from tests.support.browser import Tablet

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(playwright))


@pytest.fixture
def is_oldest(request):
    return request.config.getoption("oldest_browsers")


@pytest.fixture
def new_tablet(browser, is_oldest):
    tablets = []

    def make(**options):
        context = browser.new_context(**options)
        if is_oldest:
            make_oldest(context)
        tablets.append(Tablet(context.new_page()))
        return tablets[-1]

    yield make
    for tablet in tablets:
        tablet.page.context.close()
        assert tablet.errors == []


@pytest.fixture
def tablet(new_tablet, school):
    """A student who has just logged in, under V1."""
    tablet = new_tablet()
    tablet.log_in(school.url, school.code_for("V1"))
    return tablet
