from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.text.formulas import Formula, scan, without_unfinished_formula
from app.text.katex import why_not_drawn
from app.text.markdown import render_markdown, render_student
from tests.support.cases import STUDENT_TEXTS, cases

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


@pytest.mark.parametrize(
    "case", cases("rendering") + cases("rendering-2"), ids=lambda case: case["kind"]
)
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
@pytest.mark.parametrize(
    ("text", "math", "visible"),
    [
        ("$a$$b$", ["a", "b"], ""),
        ("$5 for $x$ apples", ["x"], "$5 for  apples"),
        ("$ x$ and $y $", ["x", "y"], " and "),
        ("$x$5", [], "$x$5"),
        ("$$ $$", [], "$$ $$"),
        (r"\(a $ b\)", [r"a \$ b"], ""),
        (r"open \(x and \[y", [], r"open \(x and \[y"),
        (r"\(a \(b\)", ["b"], r"\(a "),
        (r"\[a \\[2pt] b\]", [r"a \\[2pt] b"], ""),
        (r"\begin{m}\begin{m}1\end{m}\end{m}", [r"\begin{m}\begin{m}1\end{m}\end{m}"], ""),
        (r"$$\begin{cases}1\end{cases}$$", [r"\begin{cases}1\end{cases}"], ""),
        ("an odd ` then $x$", ["x"], "an odd ` then "),
        ("2*3*4 and (a)*(b)*c", [], "2*3*4 and (a)*(b)*c"),
        (
            "&lt;b&gt; [a](https://b.c) <https://b.c>",
            [],
            "&lt;b&gt; [a](https://b.c) <https://b.c>",
        ),
        ("\ue0000\ue001 $x$", ["x"], "\ue0000\ue001 "),
    ],
)
def test_edges_of_the_rules(role, text, math, visible):
    shown = Shown(RENDER[role](text))
    assert (shown.math, shown.text) == (math, visible)


@pytest.mark.parametrize(
    "text", ["~~~\n$x$\n~~~", "- ```\n  $x$\n  ```", "```\n$x$", "``a ` $x$``"]
)
def test_no_kind_of_code_holds_a_formula(text):
    shown = Shown(render_markdown(text))
    assert shown.math == []
    assert "$x$" in shown.text


@pytest.mark.parametrize(
    ("text", "math"),
    [
        (r"$\text{# of goals} = 5$", [r"\text{\# of goals} = 5"]),
        ("$#A & #B$", [r"\#A \& \#B"]),
        (r"$\text{Tom & Al: 5%}$", [r"\text{Tom \& Al: 5\%}"]),
        (r"$$\begin{matrix}5%&1\\%&2\end{matrix}$$", [r"\begin{matrix}5\%&1\\\%&2\end{matrix}"]),
        (r"$\color{#f00} 5 + __ = 8$", [r"\color{#f00} 5 + \_\_ = 8"]),
        (r"$$1 \text{ if $x_1>0$}$$", [r"1 \text{ if \(x_1>0\)}"]),
        (r"$$\text{cost in $} = 4$$", [r"\text{cost in \$} = 4"]),
        (r"\[\text{$5 and $6}\]", [r"\text{\$5 and \$6}"]),
        (r"So $3 \times $5 = $15$.", [r"3 \times \$5 = \$15"]),
        (r"\(5$ + 3$\)", [r"5\$ + 3\$"]),
        (r"$ Area = \pi r^2 $ or $ 5 cm $", [r"Area = \pi r^2", "5 cm"]),
        (r"$ \frac{distance}{time} $, $ ABC $", [r"\frac{distance}{time}", "ABC"]),
        ("Step 1 $ x + 1 = 2 $ and $ 14 $ and $ 3 + 4 = $ ?", ["x + 1 = 2", "14", "3 + 4 ="]),
        (r"2$x$, 3$\times$4, $5$th, $]0;1[$, $($", ["x", r"\times", "5", "]0;1[", "("]),
        ("**$5** for **$x$**", ["x"]),
        ("It is $12. $ x $ is less.", ["x"]),
        ("$5 + $x$", ["x"]),
        (r"5 $ for \(x\) and 7 $", ["x"]),
        (r"$5 for \frac{1}{2} of $x$", [r"\frac{1}{2}", "x"]),
        (
            r"\boxed{\frac{1}{\sqrt{2}}}, \sqrt[3]{8}",
            [r"\boxed{\frac{1}{\sqrt{2}}}", r"\sqrt[3]{8}"],
        ),
        (
            r"\frac12 \times 90^\circ = \boxed{45%}",
            [r"\frac12", r"\times", r"^\circ", r"\boxed{45\%}"],
        ),
    ],
)
@pytest.mark.parametrize("role", RENDER)
def test_what_is_meant_as_a_formula_can_be_drawn_whole(role, text, math):
    assert Shown(RENDER[role](text)).math == math
    assert not any(why_not_drawn(piece) for piece in scan(text) if isinstance(piece, Formula))


@pytest.mark.parametrize(
    "text",
    [
        *["5 $ + 3 $ = 8 $", "5$+3$=8$", "5 $ x 3 = 15 $", "de 5 $ à 7 $", "5 $, 7 $ et 9 $"],
        *["$ 5 + $ 3 = $ 8", "$ 5 or $ 6", "US$5 or A$7", "$5 and 6$", "in $/kg or $/g"],
        *["Use $ or $ signs", "a [$] and b [$]", "$5-$6", "5 $\n7 $", r"C:\pictures\times.txt"],
        *["x**2 + y**2", "(a+b)**2 - (a-b)**2", "2*-3*-4", "π*r*r", "½*4*½", "50%*80 + 20*.5"],
        *["___", "(__, __)", "_5 + 3_ = 50", "__:__", "3_ and _4", "# = 5", "# Goals = 13"],
        *["- 5 + 3 = -2", "12 apples\n- 5 apples\n= 7 apples", "3x\n- x", "12\n* 3", "+ 4"],
        *["x + 1\n> 5", ">= 5", "12\n==", "-", "8\n-\n3"],
    ],
)
def test_prices_and_plain_mathematics_show_as_written(text):
    assert Shown(render_markdown(text)).text == text


@pytest.mark.parametrize(
    ("text", "has"),
    [
        ("_so_ and __this__", "<em>so</em> and <strong>this</strong>"),
        ("**2*3** is ***6***", "<strong>2*3</strong> is <em><strong>6</strong></em>"),
        ("**M**ean, **3**45", "<strong>M</strong>ean, <strong>3</strong>45"),
        ("这是**重点**吗", "<strong>重点</strong>"),
        ("Scores:\n- 13\n- 14", "<li>13</li>"),
        ("In 2019\n- 13 goals\n- 14 games", "<li>13 goals</li>"),
        ("1. Add\n2. Divide", "<ol>\n<li>Add</li>"),
        ("1. Add\n1. Divide", '<span class="number">1.</span> Divide'),
        ("- - 5\n- # of goals", "<li>- 5</li>\n<li># of goals</li>"),
        ("# Step 1\n## step 2", "<h1>Step 1</h1>\n<h2>step 2</h2>"),
        ("> 3 apples cost more than pears", "<blockquote>"),
        ("`<br>` a<BR />b", "<code>&lt;br&gt;</code> a<br>b"),
        ("| x | |x - 1| | y |\n|-|-|-|\n| 1 | |0| | 2 |", "<td>|0|</td>\n<td>2</td>"),
        ("|a|b|\n|-|-|\n|1|2|3|4|", "<td>2|3|4</td>"),
        ("| a $ | b $ |\n|-|-|\n| 5 $ | 7 $ |\n| $ 5 | $ 7 |", "<td>5 $</td>\n<td>7 $</td>"),
    ],
)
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


@pytest.mark.parametrize(
    ("so_far", "ready"),
    [
        (r"Try $\frac{1}{", "Try "),
        ("Try $", "Try "),
        ("Try $$x$", "Try "),
        (r"Try $a$ and \(b", "Try $a$ and "),
        ("Try \\", "Try "),
        (r"Try \begin{ali", "Try "),
        (r"Try \begin{aligned}a \end{al", "Try "),
        ("Try $5 + x", "Try "),
        ("It costs $5 and then", "It costs $5 and then"),
        ("Try $ 2x + ", "Try "),
        (r"It is \frac{3}{", "It is "),
        (r"It is \frac{3}", "It is "),
        (r"It is \box", "It is "),
        (r"So \(3 \times $5", "So "),
        ("It costs 5 $ or 7", "It costs 5 $ or 7"),
        ("The price ($) rose", "The price ($) rose"),
        ("Pay in $ or", "Pay in $ or"),
    ],
)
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
