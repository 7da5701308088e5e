"""The cases of what is a formula, which the server's scanner and the browser's share."""

import random
import re
from html import unescape

from app.text.formulas import MAX_ENVIRONMENTS, MAX_PRICES
from app.text.markdown import render_student
from tests.support.cases import STUDENT_TEXTS, cases

RENDERING = cases("rendering") + cases("rendering-2")
EDGES = [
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
]
IN_CODE = ["~~~\n$x$\n~~~", "- ```\n  $x$\n  ```", "```\n$x$", "``a ` $x$``"]
MEANT_AS_FORMULAS = [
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
]
PRICES_AND_PLAIN_MATHEMATICS = [
    *["5 $ + 3 $ = 8 $", "5$+3$=8$", "5 $ x 3 = 15 $", "de 5 $ à 7 $", "5 $, 7 $ et 9 $"],
    *["$ 5 + $ 3 = $ 8", "$ 5 or $ 6", "US$5 or A$7", "$5 and 6$", "in $/kg or $/g"],
    *["Use $ or $ signs", "a [$] and b [$]", "$5-$6", "5 $\n7 $", r"C:\pictures\times.txt"],
    *["x**2 + y**2", "(a+b)**2 - (a-b)**2", "2*-3*-4", "π*r*r", "½*4*½", "50%*80 + 20*.5"],
    *["___", "(__, __)", "_5 + 3_ = 50", "__:__", "3_ and _4", "# = 5", "# Goals = 13"],
    *["- 5 + 3 = -2", "12 apples\n- 5 apples\n= 7 apples", "3x\n- x", "12\n* 3", "+ 4"],
    *["x + 1\n> 5", ">= 5", "12\n==", "-", "8\n-\n3"],
]
MARKDOWN = [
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
]
HALF_FINISHED = [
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
]
AT_THE_LIMITS = [
    *(r"\begin{a}" + r"\begin{b}" * (MAX_ENVIRONMENTS + more) + r"\end{a}" for more in (-1, 0)),
    *("$x^2" + "+$5" * (MAX_PRICES + more) + "$" for more in (0, 1)),
    *(r"\boxed" + "{" * depth + "1" + "}" * depth for depth in (5, 6)),
]
# JavaScript counts a bold nine, or an italic x, as two characters.
WIDE_CHARACTERS = [
    text.replace("9", "\U0001d7d7").replace("x", "\U0001d465")
    for text in ["2$cm9 $", "9 $ 1 $", "$5 or9$", "$ 1 = 9 $ 2", "$a^x$5", "$a$9"]
]
TEXTS = [
    *(case["text"] for case in RENDERING),
    *(row[0] for row in EDGES + MEANT_AS_FORMULAS + MARKDOWN + HALF_FINISHED),
    *IN_CODE + PRICES_AND_PLAIN_MATHEMATICS + AT_THE_LIMITS + WIDE_CHARACTERS + STUDENT_TEXTS,
]
KEY_BY_KEY = sorted({text[:end] for text in TEXTS for end in range(len(text) + 1)})

_SPACES = [*"     \n\n\t\r\x1c\x85\xa0\u2028\u3000\ufeff", "\n\n", "\n \n", "\r\n"]
# With Arabic, raised, circled and bold digits, a half and a Roman numeral.
_NUMBERS = [*"35\u0663\u00b2\u2460\U0001d7d7\u00bd\u2167", "12", "2.50", "1,000", "-.5"]
_WORDS = [*"xxyAé\u00e0\u0301\u5143\U0001d465😀", "or", "de", "cm", "sin", "ABC", "and", "été"]
_SIGNS = [*"=+-*/|()[]{}.,;:?!%#&_^<>\u00b0\u00d7\\", "__", " = ", " - ", ". ", "|\n|"]
_LATEX = [
    *r"\frac \frac{1}{2} \sqrt \sqrt[3] \times \pi \le \boxed{ \text{ \textbf{ ^\circ _{".split(),  # noqa: SIM905
    *r"\def \color{#f00} \begin \end \\ \$ \% \( \) \[ \] \begin{a} \end{a} \begin{b*}".split(),  # noqa: SIM905
]
_MARKS = ["$", "$", "$", "$$", "`", "``", "```", "~~~", "\n> ", "\n- ", "\n\u0663. "]
_PAIRS = [
    *[("$", "$")] * 6,
    *[("$ ", " $"), ("$$", "$$"), (r"\(", r"\)"), (r"\[", r"\]"), (r"\begin{a}", r"\end{a}")],
    *[(r"\text{", "}"), (r"\frac{", "}{2}"), ("`", "`"), ("\n```", "\n```"), ("\n~~~", "\n~~~~")],
]


def generated(count, seed=0):
    """Most rules are about what stands just inside and outside a pair of delimiters."""
    chance = random.Random(seed)
    kinds = [_SPACES, _NUMBERS, _WORDS, _SIGNS, _LATEX, _MARKS]

    def text(depth):
        parts = []
        for _ in range(chance.randint(1, 5)):
            if chance.random() < depth * 0.2:
                opener, closer = chance.choice(_PAIRS)
                parts += [opener, text(depth - 1), closer]
            else:
                parts.append(chance.choice(chance.choices(kinds, [4, 4, 4, 3, 2, 1])[0]))
        return "".join(parts)

    return [text(2) for _ in range(count)]


def in_the_chat(text):
    """What the server renders, in the shape that the browser's `findFormulas` gives."""
    html = render_student(text).removeprefix('<p class="typed">').removesuffix("</p>")
    parts = re.findall(r'<span class="math"( data-display)?>([^<]*)</span>|([^<]+)', html)
    return [
        {"latex": unescape(latex), "display": bool(display)} if latex else unescape(words)
        for display, latex, words in parts
    ]


def differences(texts, find_all):
    """`find_all` maps the browser's scanner over a list of texts."""
    found = zip(texts, find_all(texts), strict=True)
    return [(text, pieces) for text, pieces in found if pieces != in_the_chat(text)]


def _filled(start, piece, end=""):
    return start + piece * ((4000 - len(start + end)) // len(piece)) + end


# Each makes some search fail late, or start again and again.
HOSTILE = [
    *(_filled("", piece) for piece in ["$", "$x$ ", "$5 ", "`", "\\``", "~", "> ", "\n ", "\\"]),
    *(_filled("", piece) for piece in [r"\frac{", r"\begin{a}", r"\begin{a}{{{{{{", "$^ $5"]),
    *(_filled("$ ", piece, "x $a") for piece in [" ", "1", "1.", "abc", "A", "{", "| ", "é "]),
    *(_filled("$1", piece, "+x$a") for piece in [" ", "1", "1.", ",", "😀"]),
    *(_filled(r"\frac{{{{{", piece) for piece in ["a", r"\a", "{}"]),
    *(_filled(r"\[\text{", piece, r"}\]") for piece in [r"\(", "$a ", "_"]),
    _filled("`" * 2000 + "a`", "a"),
    _filled("```\n", " "),
    "".join("`" * count + "a" for count in range(1, 88)),
]
