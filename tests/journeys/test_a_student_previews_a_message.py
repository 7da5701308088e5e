import time

import pytest
from playwright.sync_api import expect

from app.tutor.conversation import MAX_MESSAGE_LENGTH
from tests.support.formulas import HOSTILE, KEY_BY_KEY, TEXTS, differences, generated, in_the_chat
from tests.support.study import Study

MESSAGE = r"I pay $5, so the mean is $\frac{70}{5} = 14$, and <b>not</b>"
# What is drawn, in the shape that `findFormulas` gives.
_PIECES = """(preview) => {
  const pieces = [];
  function read(node) {
    if (node.matches?.(".together")) node.childNodes.forEach(read);
    else if (node.matches?.(".math")) {
      pieces.push({ latex: node.dataset.latex, display: "display" in node.dataset });
    } else if (typeof pieces.at(-1) === "string") pieces.push(pieces.pop() + node.data);
    else pieces.push(node.data);
  }
  preview.querySelector(".typed")?.childNodes.forEach(read);
  return pieces.filter((piece) => piece !== "");
}"""


@pytest.fixture
def database_url():
    return None


def previewed(tablet):
    return tablet.page.locator("#preview").evaluate(_PIECES)


def expected(text):
    pieces = in_the_chat(text)
    return pieces if dict in map(type, pieces) else []


@pytest.mark.parametrize("offline", [False, True], ids=["online", "offline"])
def test_it_follows_each_key_without_the_server(tablet, offline):
    page, requests = tablet.page, []
    # The page's clock stands still, so no timer draws the preview, and a slow test polls no more.
    page.clock.pause_at(time.time() + 60)
    with page.expect_response("**/chat/stream?*"):
        page.reload()
    page.context.set_offline(offline)
    page.on("request", lambda request: requests.append(request.url))
    assert len(MESSAGE) == 60
    for count, key in enumerate(MESSAGE, 1):
        tablet.box.press_sequentially(key)
        assert previewed(tablet) == expected(MESSAGE[:count])
    page.clock.run_for(1000)
    expect(page.locator("#preview .katex")).to_be_visible()
    assert len(requests) <= 3, requests


def test_it_is_what_the_chat_then_shows(tablet):
    text = "So $x^2$,  <i>for</i> \\$3:\n$$\\frac{1}{2}$$\nnot `$y$` or $\\nosuch$. \0"
    tablet.box.fill(text)
    drawn = tablet.page.locator("#preview .typed").inner_html()
    tablet.say(text)
    assert tablet.sent.locator(".typed").inner_html() == drawn
    expect(tablet.page.locator("#preview")).to_be_hidden()


def test_each_case_is_drawn_over_the_one_before(tablet):
    draw_each = f"""(preview, texts) => texts.map((text) => {{
      showPreview(text);
      return ({_PIECES})(preview);
    }})"""
    texts = [text for text in TEXTS if "\0" not in text]
    drawn = tablet.page.locator("#preview").evaluate(draw_each, texts)
    assert drawn == [*map(expected, texts)]


def test_chromium_finds_the_formulas_that_the_server_does(tablet):
    def find_all(texts):
        return tablet.page.evaluate("(texts) => texts.map(findFormulas)", texts)

    assert differences(KEY_BY_KEY + generated(2000) + HOSTILE, find_all) == []


def test_only_the_formula_that_changes_is_typeset_again(tablet):
    formulas = tablet.page.locator("#preview .katex")
    tablet.box.fill("$a$, $b$ and $c$")
    formulas.evaluate_all("(all) => all.forEach((formula) => (formula.isOld = true))")
    tablet.box.fill("$a$, $b+1$ and $c$")
    tablet.box.press_sequentially(" too")
    assert formulas.evaluate_all("(all) => all.map((one) => !one.isOld)") == [False, True, False]


def test_it_ends_at_the_limit_of_a_message(tablet):
    fits = "😀" * (MAX_MESSAGE_LENGTH - 3) + "$x$"
    tablet.box.fill(f"{fits} and $y$")
    assert previewed(tablet) == in_the_chat(fits)
    tablet.box.fill(f"a{fits}")
    expect(tablet.page.locator("#preview")).to_be_hidden()


def test_its_caption_is_translated_and_it_is_not_announced(new_tablet, school):
    page = new_tablet().page
    page.goto(school.url)
    page.get_by_label("Login code").fill(Study(school, language="fr").codes(1)[0])
    page.keyboard.press("Enter")
    page.wait_for_url("**/chat")
    page.locator("#text").fill("$x$")
    expect(page.locator("#preview .caption")).to_have_text("Aperçu")
    live = ":is([aria-live], [role=alert], [role=status], [role=log])"
    expect(page.locator(f"{live} #preview, #preview{live}, #preview {live}")).to_have_count(0)
