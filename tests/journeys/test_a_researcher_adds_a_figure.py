from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.browser import signed_in
from tests.support.lessons import ALONE, lessons
from tests.support.pictures import svg
from tests.support.school import on_sqlite
from tests.support.study import Study

RAMP = '<style>path { fill: #fbd98a; stroke: black }</style><path d="M5 95H295V5z"/>'


def choose(page, data):
    page.get_by_label("Picture").set_input_files(
        {"name": "ramp.svg", "mimeType": "image/svg+xml", "buffer": data}
    )
    page.get_by_role("button", name="Add", exact=True).click()


@on_sqlite
def test_it_is_uploaded_in_the_editor_and_a_student_enlarges_it(school, new_tablet):
    steps = [{"id": "intro", "page": "Look.\n\nRead [more](https://example.org/ramps)."}]
    steps.append({"id": "work", "problems": ["logo"]})
    study = Study(school, "draft", conditions=[ALONE], **lessons(steps))
    editor = signed_in(new_tablet, school, f"{study.home}/design?step=0.0#steps")
    page, box = editor.page, editor.page.get_by_label("What students read")
    box.focus()
    box.evaluate("(box) => box.setSelectionRange(5, 5)")
    editor.button("Add a figure").click()
    page.get_by_label("What it shows").fill("A ramp, 3 m long")
    choose(page, svg("<script>1</script>"))
    expect(page.get_by_role("dialog")).to_contain_text("ramp.svg holds a script")
    (editing := Audit(page)).check("adding a figure")
    choose(page, svg(RAMP, 'viewBox="0 0 300 100"'))
    expect(page.get_by_role("img", name="A ramp, 3 m long")).to_have_js_property(
        "naturalWidth", 300
    )
    assert box.input_value().startswith("Look.\n\n![A ramp, 3 m long](")
    with page.expect_response("**/design/save"):
        editor.button("Save").click()
    study.become("open")

    student = new_tablet(viewport={"width": 390, "height": 844}, color_scheme="dark")
    page = student.page
    page.route("**/figures/*", lambda route: route.abort(), times=1)  # As poor Wi-Fi may.
    page.goto(school.url)
    page.get_by_label("Login code").fill(study.codes(1)[0])
    student.button("Start").click()
    figure = page.get_by_role("img", name="A ramp, 3 m long")
    expect(figure).to_have_js_property("naturalWidth", 300)
    expect(figure).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_role("link", name="more")).to_have_attribute("target", "_blank")
    (audit := Audit(page)).check("page with a figure")
    student.button("Enlarge").click()
    audit.check("enlarged figure")
    enlarged = page.get_by_role("dialog").get_by_role("img")
    enlarged.click()
    assert enlarged.bounding_box()["width"] > 2 * 390
    student.button("Close").click()
    expect(student.button("Enlarge")).to_be_focused()
    assert (editing.faults, audit.faults) == ([], [])
