import re

import pytest
from playwright.sync_api import expect

from tests.support.model_server import Says, traced
from tests.support.staff import PASSWORD


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def teacher(new_tablet, school):
    """A teacher who has just taken up an invitation."""
    teacher = new_tablet(viewport={"width": 1366, "height": 800})
    teacher.page.goto(school.lead.link("invite", role="teacher"))
    teacher.page.get_by_label("Username").fill("teacher")
    teacher.page.get_by_label("Password").fill(PASSWORD)
    teacher.button("Create account").click()
    teacher.page.wait_for_url("**/staff")
    return teacher


def test_a_teacher_changes_a_strategy_and_sees_its_arrow_fire(teacher, model):
    page = teacher.page
    graph, checks = page.locator("#graph"), page.get_by_role("region", name="Checks", exact=True)
    page.get_by_role("link", name="See a strategy at work").click()
    expect(graph).to_contain_text("seek strategy")

    page.get_by_role("tab", name="Intents").click()
    page.get_by_label("New intent").fill("Use sport")
    teacher.button("Add the intent").click()
    page.get_by_role("group", name="use sport").get_by_label("Instruction").fill("Talk of tennis.")
    expect(checks).to_contain_text("'use_sport' is unreachable")

    page.get_by_role("tab", name="Arrows").click()
    teacher.button("Add an arrow").click()
    arrow = page.get_by_role("group", name="Arrow 15")
    expect(arrow.get_by_label("When")).to_be_focused()
    arrow.get_by_label("To", exact=True).select_option("use sport")
    arrow.get_by_label("When").fill("unmotivatd")
    expect(arrow).to_contain_text("did you mean 'unmotivated'?")
    arrow.get_by_label("When").fill("")
    arrow.get_by_role("button", name="unmotivated").click()
    expect(graph).to_contain_text("use sport")

    page.get_by_role("tab", name="Try it").click()
    model.assessments.append(traced("l", "Sounds bored."))
    teacher.say("this is boring")
    expect(graph.locator(".intent.lit")).to_have_text(["hint", "use sport"])
    expect(graph.locator(".edge.lit")).to_have_count(2)
    expect(teacher.log.get_by_role("blockquote")).to_have_text("Sounds bored.")
    page.get_by_text("The tutor's prompt").click()
    expect(teacher.log.locator("pre", has_text="Talk of tennis.")).to_be_visible()
    expect(teacher.box).to_be_empty()

    graph.locator(".intent", has_text="use sport").click()
    expect(page.get_by_role("group", name="use sport").get_by_label("Instruction")).to_be_focused()
    page.get_by_role("tab", name="Try it").click()
    expect(page.get_by_text("Not saved yet.", exact=True)).to_be_visible()
    teacher.button("Save as my own").click()
    page.wait_for_url("**/my-productive-failure?saved#try")
    expect(teacher.sent).to_contain_text("this is boring")
    expect(graph).to_contain_text("use sport")


def test_a_teacher_writes_a_problem_and_compares_two_tutors_on_it(teacher, school, model):
    page = teacher.page
    page.goto(f"{school.url}/staff/problems/-/new")
    page.get_by_label("Title").fill("Two rulers")
    page.get_by_label("Statement").fill(r"Is $\frac{3}{4}$ <b>more</b>?")
    preview = page.get_by_role("region", name="Preview", exact=True)
    expect(preview.locator(".katex")).to_be_visible()
    expect(preview).to_contain_text("<b>more</b>")

    # A lost connection loses nothing.
    page.get_by_role("textbox", name="Solution").fill("It is.")
    page.get_by_label("Rubric").fill("Draws both.\nCompares them.")
    expect(page.get_by_text("The checks found nothing wrong.")).to_be_visible()
    page.route("**/save", lambda route: route.abort(), times=1)
    teacher.button("Save").click()
    expect(teacher.alert).to_contain_text("Nothing on this page is lost")
    teacher.button("Save").click()
    page.wait_for_url("**/my-problem?saved")

    with page.expect_download() as download:
        page.get_by_role("link", name="Export file").click()
    exported = download.value.path().read_bytes().replace(b"my-problem", b"rulers")
    page.get_by_role("link", name="Problems").click()
    file = {"name": "rulers.yaml", "mimeType": "text/plain", "buffer": exported}
    page.wait_for_url("**/problems")
    page.get_by_label("Import a file").set_input_files(file)
    page.wait_for_url("**/rulers?saved&retitled")

    page.goto(f"{school.url}/staff/compare")
    page.get_by_label("Problem").select_option("rulers")
    expect(page.locator("summary")).to_have_text("Two rulers (2)")
    model.replies.extend([Says("Why?"), Says("Why?")])
    teacher.send("How do I start?")
    left, right = (page.get_by_role("article", name=f"{it}'s reply") for it in ("V1", "V2"))
    expect(left).to_contain_text("prompt intuition")
    expect(right).to_contain_text("Not steered")
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert all("It is." in call["messages"][0]["content"] for call in model.requests)
    left.locator("figure.graph").scroll_into_view_if_needed()
    expect(left.locator(".intent.lit")).to_have_count(1)


def test_a_conditions_form_sends_only_what_applies(teacher, school):
    page, summary = teacher.page, teacher.page.get_by_role("region", name="Summary")
    page.goto(f"{school.url}/staff/conditions/V1")
    hand_over = page.get_by_label("Unsure turns go to")
    expect(hand_over).to_be_hidden()
    page.get_by_label("Tracer", exact=True).select_option("fast")
    expect(summary).to_contain_text("unsure turns handed to the full tracer")
    hand_over.select_option("no")
    expect(summary).not_to_contain_text("unsure turns handed to the full tracer")
    page.get_by_label("Intents come from").select_option("nowhere")
    expect(summary).to_contain_text("not steered")
    with page.expect_request("**/save") as saving:
        teacher.button("Save as my own").click()
    assert not re.search("strategy|tracer|hand_over", saving.value.post_data)


@pytest.mark.parametrize("width", [390, 1280])
def test_a_teacher_tries_one_move_against_another(teacher, school, model, width):
    page, graph = teacher.page, teacher.page.locator("#graph")
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{school.url}/staff/strategies/-/new")
    teacher.button("Try this against…").click()
    trial = page.get_by_role("group", name="Trial on arrow 1")
    expect(trial.get_by_label("Otherwise")).to_be_focused()
    expect(graph).to_contain_text("nothing")
    trial.get_by_label("Chance").fill("1")
    expect(trial.locator(".finding")).to_contain_text("0.9")
    trial.get_by_label("Chance").fill("0.7")
    expect(graph).to_contain_text("30%")

    page.get_by_role("tab", name="Try it").click()
    menu = page.get_by_label("Trial “try guide self correction”")
    menu.select_option("Force: nothing")
    model.assessments.extend([traced("a"), traced("a")])
    teacher.say("Ivan")
    expect(teacher.log).to_contain_text("was forced to nothing rather than guide self correction")
    expect(graph.locator(".edge.lit text")).to_have_text("30%")

    # The side stays forced while its move is changed.
    page.get_by_role("tab", name="Arrows").click()
    trial.get_by_label("Otherwise").select_option("hint")
    expect(menu.locator(":checked")).to_have_text("Force: hint")
    page.get_by_role("tab", name="Try it").click()
    teacher.say("Still Ivan")
    expect(graph.locator(".intent.lit")).to_have_text("hint")
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.get_by_role("tab", name="Arrows").click()
    teacher.button("Remove the trial on arrow 1").click()
    expect(teacher.button("Try this against…")).to_be_focused()
    expect(menu).to_have_count(0)


def test_the_graph_stays_whole_at_the_end_of_a_practice_chat(teacher):
    page = teacher.page
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_role("link", name="See a strategy at work").click()
    expect(page.locator("#graph")).to_contain_text("seek strategy")
    page.get_by_role("tab", name="Try it").click()
    teacher.say("How do I start?")
    page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    assert page.get_by_role("region", name="Preview and checks").bounding_box()["y"] >= 0
