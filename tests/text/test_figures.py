import pytest

from app.content.check import markup_warnings, picture_mistakes
from app.maths.marking import is_right
from app.render.templates import figure_html
from app.text.figures import figures_in, with_descriptions
from app.text.markdown import render_authored, render_markdown, render_student

ID = "12ab0796123456700c1d.png"
RAMPS = f"![Two ramps](ramps.{ID})"
NEW_TAB = 'target="_blank" rel="noopener noreferrer"'


def html(text):
    return render_authored(text, lambda mention: figure_html(mention, f"/at/{mention.figure}"))


@pytest.mark.parametrize(
    "description", ["Two ramps", "The interval [0, 1]", r"$f[x] = \frac{1}{2}$ (half)", "For $5"]
)
def test_a_figure_is_found_shown_and_described(description):
    text = f"Look: ![{description}](ramps.{ID}) and $x$."
    assert figures_in(text) == {ID: description}
    assert with_descriptions(text) == f"Look: [Figure: {description}] and $x$."
    assert f'<img data-figure="{ID}" src="/at/{ID}" alt="{description}">' in html(text)
    assert "ramps." not in html(text)


@pytest.mark.parametrize("text", [f"`{RAMPS}`", f"```\n{RAMPS}\n```", f"$${RAMPS}$$", f"\\{RAMPS}"])
def test_one_in_code_or_a_formula_is_no_figure(text):
    assert (figures_in(text), with_descriptions(text)) == ({}, text)
    assert "<img" not in html(text)


def test_a_description_is_never_markup_even_in_a_table():
    shown = html(f'| a | b |\n|---|---|\n| ![<b>" | *x*]({ID}) | 2 |')
    assert 'alt="&lt;b&gt;&#34; | *x*"' in shown
    assert "<td>2</td>" in shown


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (
            "[more](https://example.org/a_b_c?x=1*2&y=$z$)",
            "https://example.org/a_b_c?x=1*2&amp;y=$z$",
        ),
        ('[more](http://example.org "on<x>")', "http://example.org"),
        ("[write](mailto:ada@example.org)", "mailto:ada@example.org"),
        ("[call](tel:116111)", "tel:116111"),
        ("**https://example.org/_a_/E-_Xc_-d?e=a**", "https://example.org/_a_/E-_Xc_-d?e=a"),
        ("At https://example.org/_a_/b_ now", "https://example.org/_a_/b_"),
        ("<ada@example.org>", "mailto:ada@example.org"),
        ("(See https://example.org/a_(b).)", "https://example.org/a_(b)"),
    ],
)
def test_a_researchers_link_opens_a_new_tab_and_nobody_else_has_one(text, address):
    assert f'<a href="{address}" {NEW_TAB}' in html(text)
    for shown in (render_markdown(f"{text} {RAMPS}"), render_student(f"{text} {RAMPS}")):
        assert "<a" not in shown
        assert "<img" not in shown


@pytest.mark.parametrize(
    "address", ["javascript:alert", "data:text/html", "www.example.org", "info.pdf"]
)
def test_any_other_link_shows_as_typed_with_a_warning(address):
    assert html(f"[a]({address})") == f"<p>[a]({address})</p>"
    assert "will show as typed" in next(markup_warnings(f"[a]({address})", ("assent",))).text


def test_a_product_is_no_link_and_an_outside_picture_is_never_loaded():
    assert html("[x + 1](x - 1) and [2](3)") == "<p>[x + 1](x - 1) and [2](3)</p>"
    assert "<img" not in html(f"![a](https://example.org/{ID})")


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("page", f"![ ]({ID})", "needs a description"),
        ("page", f"![{'a' * 1001}]({ID})", "1,000 characters"),
        ("page", "![a](https://example.org/a.png)", "never loaded from an address"),
        ("page", "![a](ramps.png)", "there is no picture 'ramps.png'"),
        ("page", "![The interval [0, 1) on a line](ramp.svg)", "no lone ["),
        ("page", "![A ` sign](ramp.svg) and `x`", "no lone ["),
        ("page", "![[ramp.png]]", "write a picture as"),
        ("support_message", RAMPS, "cannot be shown here"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_its_cause(key, text, cause):
    assert cause in str(picture_mistakes(text, (key,))[0])
    assert picture_mistakes(RAMPS, ("page",)) == []


def test_a_files_name_is_no_part_of_the_question_that_is_marked():
    assert is_right("300 cm", "3m", question=f"How long? ![A ramp](m.{ID})") is True
