"""A message's chunks hold all of it, and no formula is cut."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.acts.chunks import chunks_of
from app.text.formulas import Formula, scan

# ¦ is where a chunk ends.
SPLIT = [
    "Great job!¦ Now try 2.5, e.g. with a table.¦ What is 5! + 1?",
    "ok.¦ so idk... maybe 4",
    "Is it $a. B? c$ or $ d. E $?¦ Say \\(x! Y\\) again.",
    "We have $x = 3.$ Then $y = 2x = 6$.¦ Does that make sense?",
    "### Step 1\n\nWe get:\n\\[ a. B = c\n\n+ d \\]\nwhere a is big.¦\n\nYour turn.",
    "2x + 4 = 10\n2x = 6\nx = 3¦\nis that right",
    "1. First add.¦\n2. Then stop! 😊",
    "It costs $5.¦ The other costs $6.",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "Run `a. B` now.¦ Write \\text{Yes. No} here.",
    "Très bien !¦ Pourquoi ?",
]


@pytest.mark.parametrize("marked", SPLIT)
def test_a_chunk_is_a_sentence_or_a_whole_derivation(marked):
    assert chunks_of(marked.replace("¦", "")) == [it.strip() for it in marked.split("¦")]


PIECES = ["$", "$$", "\\(", "\\)", "\\[", "\\]", ". ", "? ", "!", "\n", "\n\n", " ", ":", "=", "`"]
WORDS = ["So ", "x", "Word", "3", "\\frac{a. B}{c}", "\\begin{align}", "\\end{align}", "\ue000"]


@settings(max_examples=500, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES + WORDS), max_size=25).map("".join))
def test_nothing_is_lost_and_no_formula_is_cut(message):
    chunks = chunks_of(message)
    assert "".join("".join(chunks).split()) == "".join(message.split())
    assert all(it and it == it.strip() for it in chunks)
    for formula in (it for it in scan(message) if isinstance(it, Formula)):
        assert any(formula.source in it for it in chunks)
