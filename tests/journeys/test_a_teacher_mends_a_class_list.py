from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.school import on_sqlite
from tests.support.study import Study


@on_sqlite
def test_an_empty_class_is_filled_mended_and_rid_of_a_code(school, new_tablet):
    tablet = signed_in(new_tablet, school, f"{Study(school).home}/classes")
    page = tablet.page
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Class name").fill("9B")
    tablet.button("Leave it empty, for its teacher to fill").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("9B")
    home = page.url

    def preview(names):
        page.goto(home)
        page.get_by_label("Paste the students' names").fill(names)
        tablet.button("Preview").click()

    preview("Zoe Quibble\nAl Turing")
    tablet.button("Make codes and slips").click()
    with page.expect_download() as key:
        page.get_by_role("link", name="Download key").click()
    codes = page.locator(".secret").all_inner_texts()

    preview("Zoë Quibble\nAl Turing\nAda Byron")
    page.get_by_label("This is the whole class").check()
    page.get_by_label("choose the class's key").set_input_files(key.value.path())
    tablet.button("Go on").click()
    tablet.button("Make codes and slips").click()
    expect(page.locator(".secret")).to_have_count(3)
    assert page.locator(".secret").all_inner_texts()[:2] == codes

    page.goto(f"{home}/board")
    page.locator(".tile").first.click()
    tablet.button("Remove this code").click()
    expect(page.locator(".tile")).to_have_count(2)
    expect(page.get_by_role("dialog")).to_be_hidden()
