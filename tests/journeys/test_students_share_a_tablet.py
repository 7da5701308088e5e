import pytest
from playwright.sync_api import expect

from tests.support.browser import Tablet
from tests.support.study import Study


@pytest.fixture
def database_url():
    return None


def new_tab(tablet):
    return Tablet(tablet.page.context.new_page())


def drafts(tablet):
    return tablet.page.evaluate("Object.values(localStorage).join()")


def test_a_closed_tab_takes_the_code_and_each_student_keeps_their_own_draft(tablet, school):
    tablet.say("Secret idea")
    tablet.box.fill("Secret draft")
    tablet.page.reload()
    expect(tablet.box).to_have_value("Secret draft")
    other = new_tab(tablet)
    tablet.page.close()

    other.page.goto(school.url)
    expect(other.page.get_by_role("link", name="lesson")).to_have_count(0)
    for path in ("chat", "chat/updates", "chat/stream"):
        other.page.goto(f"{school.url}/{path}", wait_until="commit")
        expect(other.alert).to_contain_text("type your code again")
    other.log_in(school.url, school.codes(1)[0])
    expect(other.box).to_be_focused()
    expect(other.box).to_have_value("")
    other.box.fill("Another draft")

    other.button("Not me").click()
    expect(other.page.get_by_label("Login code")).to_be_visible()
    other.log_in(school.url, tablet.code)
    expect(other.log).to_contain_text("Secret idea")
    expect(other.box).to_have_value("Secret draft")


def test_anothers_page_stays_blank_while_its_script_is_on_its_way(tablet, school):
    tablet.say("Secret idea")
    other, held = new_tab(tablet), []
    other.page.route("**/site.js", lambda route: held.append(route))
    other.page.goto(f"{school.url}/chat", wait_until="commit")
    secret = other.page.get_by_text("Secret idea")
    expect(secret).to_be_attached()
    expect(secret).to_be_hidden()
    other.page.unroute_all(behavior="ignoreErrors")


def test_a_tab_that_is_opened_again_with_its_storage_takes_the_code(tablet, school):
    tablet.page.goto(f"{school.url}/healthz")
    tablet.page.evaluate("""() => {
        const mark = JSON.parse(sessionStorage["stratl-tab"]);
        sessionStorage["stratl-tab"] = JSON.stringify({ ...mark, leftAt: mark.leftAt - 20000 });
    }""")
    tablet.page.go_back()
    expect(tablet.alert).to_contain_text("type your code again")


def test_the_next_student_cannot_answer_an_assent_page_that_was_closed(new_tablet, school):
    tablet = new_tablet()
    tablet.page.goto(f"{school.url}/#{Study(school, assent='Will you?').codes(1)[0]}")
    tablet.button("Start").click()
    expect(tablet.button("I agree")).to_be_visible()
    other = new_tab(tablet)
    other.page.goto(f"{school.url}/assent")
    expect(other.page.get_by_label("Login code")).to_be_visible()


def test_not_me_hides_the_chat_at_once_with_no_wifi(tablet, school):
    tablet.say("Secret idea")
    tablet.page.context.set_offline(True)
    tablet.button("Not me").click()
    expect(tablet.page.get_by_text("Secret idea")).to_be_hidden()
    expect(tablet.page.get_by_role("status")).to_contain_text("connection is lost")
    tablet.page.context.set_offline(False)
    expect(tablet.page.get_by_label("Login code")).to_be_visible()
    assert "signed_out" in [event["kind"] for event in school.export("v1").events]


@pytest.mark.parametrize("tab", ["open", "closed"])
def test_a_withdrawn_students_draft_leaves_the_tablet(tablet, school, stratl, tab):
    tablet.box.fill("Secret draft")
    assert "Secret draft" in drafts(tablet)
    if tab == "closed":
        tablet.page.goto("about:blank")
    stratl("study", "withdraw", "v1", tablet.code)
    if tab == "closed":
        tablet = new_tab(tablet)
        tablet.page.goto(school.url)
    else:
        expect(tablet.alert).to_contain_text("has ended")
    expect(tablet.page.get_by_label("Login code")).to_be_visible()
    for _ in range(100):
        if not drafts(tablet):
            break
        tablet.page.wait_for_timeout(100)
    assert drafts(tablet) == ""


def test_a_lesson_works_where_storage_is_switched_off(new_tablet, school):
    tablet = new_tablet()
    tablet.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('off') }")
    tablet.log_in(school.url, school.code_for("V1"))
    tablet.say("My idea")
    tablet.finish()
