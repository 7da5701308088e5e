"""The browser's scanner, which draws the preview, finds what the server's does."""

import json
import sys

import pytest
from quickjs import Context

from app.resources import STATIC
from app.text.formulas import MAX_FORMULA_LENGTH
from app.tutor.conversation import MAX_MESSAGE_LENGTH
from tests.support.formulas import HOSTILE, KEY_BY_KEY, differences, generated, in_the_chat


@pytest.fixture(scope="module")
def find_all():
    context = Context()
    context.eval((STATIC / "student/find-formulas.js").read_text("utf-8"))
    find = context.eval("(texts) => JSON.stringify(JSON.parse(texts).map(findFormulas))")
    return lambda texts: json.loads(find(json.dumps(texts)))


def test_every_case_at_every_key(find_all):
    assert differences(KEY_BY_KEY, find_all) == []


def test_generated_text(find_all):
    texts = generated(8000)
    assert differences(texts, find_all) == []
    with_formula = [text for text in texts if dict in map(type, in_the_chat(text))]
    assert 0.3 < len(with_formula) / len(texts) < 0.7


def test_every_digit_and_space_that_python_knows(find_all):
    characters = map(chr, range(sys.maxunicode + 1))
    known = [character for character in characters if character.isdigit() or character.isspace()]
    places = ["$x${}", "$$a$ {}$$", "{} $ x = 1 $", r"\frac1{}", r"\(x{}\)"]
    assert differences([place.format(each) for place in places for each in known], find_all) == []


def test_text_that_is_made_to_be_slow(find_all):
    assert differences(HOSTILE, find_all) == []


def test_no_message_reaches_the_limit_that_the_browser_leaves_out():
    assert MAX_MESSAGE_LENGTH <= MAX_FORMULA_LENGTH
