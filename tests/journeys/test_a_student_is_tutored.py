import re
from datetime import timedelta

from playwright.sync_api import expect

from tests.support.cases import STUDENT_TEXTS, cases
from tests.support.model_server import HAS_THOUGHT, Says
from tests.support.school import Export, on_sqlite
from tests.support.student import ANSWERS
from tests.support.study import Study


def test_from_the_printed_code_to_the_export(stratl, new_tablet, model, tmp_path):
    model.replies.append(reply := Says(HAS_THOUGHT + r"Good start. |What does $\bar{x}$ hide?"))
    tablet = new_tablet()
    page, addresses = tablet.page, []
    page.on("request", lambda request: addresses.append(request.url))
    with stratl.serving() as server:
        assert f"{stratl.url}/" in server.output
        tablet.log_in(stratl.url, server.codes[0].lower())
        expect(page.get_by_role("table")).to_be_in_viewport()
        assert 840 < tablet.seconds_left() <= 900

        tablet.box.fill(r"Try $\frac{70}{5}$")
        expect(page.locator("#preview .katex")).to_be_visible()
        tablet.button("Send").click()
        expect(tablet.log).to_contain_text("Good start.")
        expect(tablet.box).to_have_value("")
        expect(page.locator("#preview")).to_be_hidden()
        reply.go_on()
        expect(tablet.replies.locator(".katex")).to_be_visible()
        expect(tablet.sent.locator(".katex")).to_be_visible()

        tablet.finish()
        for _ in range(2):
            page.go_back()
            expect(page.get_by_label("Login code")).to_be_visible()
        assert stratl("export", "demo", "--out", tmp_path / "out").returncode == 0

    assert all(address.startswith(stratl.url) for address in addresses)
    export = Export(tmp_path / "out")
    (session,), (turn,) = export.sessions, export.turns
    assert session["condition"] in ("V1", "V2")
    assert session["status"] == "finished"
    assert turn["student_text"] == r"Try $\frac{70}{5}$"
    assert turn["tutor_text"] == r"Good start. What does $\bar{x}$ hide?"
    assert {row["item"]: row["value"] for row in export.responses} == ANSWERS


@on_sqlite
def test_by_keyboard_alone(school, new_tablet):
    tablet = new_tablet()
    page, keys = tablet.page, tablet.page.keyboard
    page.goto(school.url)
    expect(page.get_by_label("Login code")).to_be_focused()
    keys.type(school.code_for("V2") + "\n")
    expect(tablet.box).to_be_focused()
    keys.type("one")
    keys.press("Shift+Enter")
    keys.type("two")
    tablet.box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    keys.type("!\n")
    expect(tablet.replies).to_have_count(1)

    for key in ["Shift+Tab"] * 3 + ["Enter", "Tab", "Enter"]:
        keys.press(key)
    page.wait_for_url("**/questionnaire")
    for key in ["Tab", "Space"] * 3 + ["Tab", "Enter"]:
        keys.press(key)
    page.wait_for_url("**/thanks")
    assert [turn["student_text"] for turn in school.export("v2").turns] == ["one\ntwo!"]


@on_sqlite
def test_on_a_phone_the_problem_is_one_tap_away(school, new_tablet, model):
    model.replies.append(Says("$$" + "+".join("123456789" * 5) + "$$ " + "word " * 200 + "END"))
    tablet = new_tablet(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    tablet.log_in(school.url, school.code_for("V2"))
    table = tablet.page.get_by_role("table")
    expect(table).to_be_in_viewport()
    tablet.say("x" * 300)
    expect(table).to_be_hidden()
    tablet.page.wait_for_function(
        "log => log.scrollHeight - log.scrollTop - log.clientHeight < 5",
        arg=tablet.log.element_handle(),
    )
    tablet.page.get_by_role("heading").tap()
    expect(table).to_be_in_viewport()
    expect(tablet.button("Send")).to_be_in_viewport(ratio=1)
    assert tablet.page.evaluate("document.documentElement.scrollWidth") == 360


@on_sqlite
def test_a_formula_keeps_its_full_stop_at_any_width(tablet):
    tablet.say("Mike has $17-12=5$, and Dave has $16-12=4$.")
    last_line = """message => {
        const texts = document.createTreeWalker(message, NodeFilter.SHOW_TEXT);
        const stop = document.createRange();
        while (texts.nextNode()) if (texts.currentNode.data) stop.selectNode(texts.currentNode);
        const formula = [...message.querySelectorAll(".math")].pop().getBoundingClientRect();
        return [stop.toString(), stop.getBoundingClientRect().top < formula.bottom - 5];
    }"""
    for width in range(300, 460, 4):
        tablet.page.set_viewport_size({"width": width, "height": 640})
        assert tablet.sent.locator(".typed").evaluate(last_line) == [".", True], width


@on_sqlite
def test_with_no_javascript(school, new_tablet):
    tablet = new_tablet(java_script_enabled=False)
    tablet.log_in(school.url, school.code_for("V2"))
    tablet.send("x" * 2001)
    expect(tablet.alert).to_contain_text("too long")
    expect(tablet.box).to_have_value("x" * 2001)
    tablet.say("My idea")
    tablet.button("Finish").click()
    tablet.answer()


@on_sqlite
def test_text_shows_as_typed_and_formulas_are_typeset(tablet, model):
    for text in [text for text in STUDENT_TEXTS if "$" not in text]:
        tablet.say(text)
        assert tablet.sent.last.locator(".typed").inner_text() == text
    for case in cases("rendering") + cases("rendering-2"):
        if case["role"] == "tutor":
            model.replies.append(Says(case["text"].replace("|", "\u2223")))
        tablet.say(case["text"] if case["role"] == "student" else "Next")
        shown = tablet.sent.last if case["role"] == "student" else tablet.replies.last
        assert shown.locator(".katex").count() == len(case["math"]), case
        drawn = "".join(shown.locator(".katex-html").all_text_contents())
        written = "".join(case["math"])
        assert sorted(re.findall(r"[\d%$]", drawn)) == sorted(re.findall(r"[\d%$]", written)), case
    assert tablet.log.locator("img, script, iframe, a").count() == 0


@on_sqlite
def test_a_formula_that_katex_rejects_or_distrusts_does_no_harm(tablet):
    tablet.say(r"$\frac{1}{$ $\def\a{\a\a}\a$ $\href{https://example.org}{x}\includegraphics{/x}$")
    expect(tablet.sent.locator(".rejected")).to_have_text([r"\frac{1}{", r"\def\a{\a\a}\a"])
    multiplied = r"\def\a#1{#1#1#1#1#1#1#1#1}\a{\a{x}}"
    tablet.say(rf"${multiplied}$ $\def\arraystretch{{1.5}}\begin{{array}}{{c}}1\end{{array}}$")
    expect(tablet.sent.last.locator(".math")).to_have_count(2)
    expect(tablet.sent.last.locator(".rejected")).to_have_count(1)
    expect(tablet.sent.last.locator(".rejected")).to_contain_text(r"\def\a")
    assert tablet.log.locator("a, img").count() == 0


@on_sqlite
def test_a_researchers_formula_may_define_a_macro(school, new_tablet):
    study = Study(school, greeting=r"Start with $\newcommand{\half}{\frac12}\half$.")
    (tablet := new_tablet()).log_in(school.url, study.codes(1)[0])
    expect(tablet.log.locator(".katex .mfrac")).to_have_count(1)


@on_sqlite
def test_when_time_is_up_the_questionnaire_follows(tablet, school):
    tablet.box.fill("Never sent")
    school.ahead = timedelta(minutes=15)
    expect(tablet.page.get_by_role("heading")).to_contain_text("Time is up")
    tablet.answer()
    assert tablet.page.evaluate("localStorage.length") == 0
    assert school.export("v1").sessions[0]["status"] == "timed_out"
