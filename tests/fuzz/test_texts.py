"""No text crashes a reader. One that may refuse does so with its own kind of error."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.readers import ODD, READERS
from tests.fuzz.damage import examples


def outcome(reader, text):
    try:
        return reader.read(text)
    except reader.refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("name", READERS)
@examples(25)
@given(data=st.data())
def test_any_text_is_read_or_refused_and_the_same_way_twice(name, data):
    reader = READERS[name]
    piece = st.sampled_from([*reader.pieces] * 3 + [*ODD])
    runs = data.draw(st.lists(st.tuples(piece, st.sampled_from([1] * 12 + [2, 40, 400]))))
    text = "".join(it * times for it, times in runs)[: reader.longest]
    # Several readers keep a cache, and none may change what it keeps.
    assert repr(outcome(reader, text)) == repr(outcome(reader, text))
