from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.text.formulas import Formula, scan, without_unfinished_formula
from app.text.katex import why_not_drawn
from app.text.markdown import render_markdown, render_student
from tests.support.cases import STUDENT_TEXTS
from tests.support.formulas import (
    EDGES,
    HALF_FINISHED,
    IN_CODE,
    MARKDOWN,
    MEANT_AS_FORMULAS,
    PRICES_AND_PLAIN_MATHEMATICS,
    RENDERING,
)

RENDER = {"tutor": render_markdown, "student": render_student}
HARMLESS_TAGS = {
    *"p br span em strong code pre ol ul li blockquote hr".split(),  # noqa: SIM905
    *"h1 h2 h3 h4 h5 h6 table thead tbody tr th td".split(),  # noqa: SIM905
}
AWKWARD = st.lists(
    st.sampled_from(
        [
            *'$`*_|<>&"\n #-1x\\\ue000\ue001\0',
            *["$$", r"\(", r"\)", r"\[", r"\]", r"\$", "```", "    ", "\n\n", "\ue0000\ue001"],
            *[r"\begin{a}", r"\end{a}", "<img src=x>", "[a](http://b)", "![a](b)", "|-:|", "&lt;"],
            *[r"\frac{", "}", "%", "<br>", "2. ", "+ ", "**", "|-|-|"],
        ]
    ),
    max_size=25,
).map("".join)


class Shown(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.math, self.text, self.tags, self.attributes = [], "", set(), set()
        self._in_math = False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)
        if ("class", "math") in attrs:
            self._in_math = True
            self.math.append("")

    def handle_endtag(self, tag):
        self._in_math = False

    def handle_data(self, data):
        if self._in_math:
            self.math[-1] += data
        else:
            self.text += data

    @property
    def harmless(self):
        return self.tags <= HARMLESS_TAGS and self.attributes <= {"class", "data-display", "start"}


@pytest.mark.parametrize("case", RENDERING, ids=lambda case: case["kind"])
def test_rendering_cases(case):
    html = RENDER[case["role"]](case["text"])
    shown = Shown(html)
    assert [piece for piece in case.get("has", []) if piece not in html] == []
    assert [piece for piece in case.get("hidden", []) if piece in shown.text] == []
    assert shown.math == case["math"]
    assert [piece for piece in case["visible"] if piece not in shown.text] == []
    assert shown.harmless


@pytest.mark.parametrize("text", [text for text in STUDENT_TEXTS if "$" not in text], ids=len)
def test_a_students_text_shows_as_typed(text):
    assert Shown(render_student(text)).text == text


@pytest.mark.parametrize("role", RENDER)
@pytest.mark.parametrize(("text", "math", "visible"), EDGES)
def test_edges_of_the_rules(role, text, math, visible):
    shown = Shown(RENDER[role](text))
    assert (shown.math, shown.text) == (math, visible)


@pytest.mark.parametrize("text", IN_CODE)
def test_no_kind_of_code_holds_a_formula(text):
    shown = Shown(render_markdown(text))
    assert shown.math == []
    assert "$x$" in shown.text


@pytest.mark.parametrize(("text", "math"), MEANT_AS_FORMULAS)
@pytest.mark.parametrize("role", RENDER)
def test_what_is_meant_as_a_formula_can_be_drawn_whole(role, text, math):
    assert Shown(RENDER[role](text)).math == math
    assert not any(why_not_drawn(piece) for piece in scan(text) if isinstance(piece, Formula))


@pytest.mark.parametrize("text", PRICES_AND_PLAIN_MATHEMATICS)
def test_prices_and_plain_mathematics_show_as_written(text):
    assert Shown(render_markdown(text)).text == text


@pytest.mark.parametrize(("text", "has"), MARKDOWN)
def test_markdown_still_does_its_work(text, has):
    assert has in render_markdown(text)


def test_an_inline_formula_ends_with_its_paragraph():
    assert Shown(render_markdown("$a\n\nb$")).math == []


def test_a_formula_in_a_quotation_has_no_quotation_marks():
    assert Shown(render_markdown("> $$\n> a\n> > b\n> $$")).math == ["a\n> b"]


def test_only_display_formulas_are_marked_so():
    html = render_markdown(r"$a$ \(b\) $$c$$ \[d\] \begin{e}\end{e}")
    assert html.count('class="math">') == 2
    assert html.count("data-display") == 3


@pytest.mark.parametrize(("so_far", "ready"), HALF_FINISHED)
def test_a_half_finished_formula_is_held_back(so_far, ready):
    assert without_unfinished_formula(so_far) == ready


@given(AWKWARD)
def test_the_scanner_loses_nothing(text):
    pieces = list(scan(text))
    assert "".join(piece.source for piece in pieces) == text
    assert all(piece.latex.strip() for piece in pieces if isinstance(piece, Formula))
    assert text.startswith(without_unfinished_formula(text))


@given(AWKWARD, st.sampled_from(list(RENDER)))
def test_no_message_makes_an_element_that_acts(text, role):
    assert Shown(RENDER[role](text)).harmless
