"""Sound input with a few parts changed, which gets further into a reader than noise does.

`FUZZ_TIMES=25 scripts/test tests/fuzz` tries 25 times as many examples.
"""

import copy
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))  # More makes a campaign of the tests.
ODD_VALUES = (
    *(None, True, 0, -1, 1, 0.5, 10**9, 10**30, 1e308, float("inf"), float("nan")),
    *("", " ", "x", "0", "-1", "nan", "1e999", "9" * 5000, "any", "\0", "\ud800", "²", "{0}", "$"),
    *("a\nb", "../..", "0001-01-01T00:00:00", "[key]", [], [[]], [""], [None], ["x", "x"], [{}]),
    *({}, {"": ""}, {"x": {}}, {"x": []}),
)


def examples(count):
    return settings(max_examples=count * TIMES, suppress_health_check=list(HealthCheck))


def _places(value, place=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*place, key)
            yield from _places(value[key], (*place, key))


def changed(sound, changes):
    """Each change is a place, and a value to put there. `...` removes it, and a place copies."""
    whole = copy.deepcopy(sound)
    for (*path, last), value in changes:
        try:
            holder = _at(whole, path)
            if value is ...:
                del holder[last]
            else:
                holder[last] = copy.deepcopy(_at(sound, value) if type(value) is tuple else value)
        except (LookupError, TypeError):  # An earlier change took that place away.
            continue
    return whole


def _at(value, place):
    for key in place:
        value = value[key]
    return value


def changes_to(sound):
    places = st.sampled_from([*_places(sound)])
    values = st.sampled_from([..., *ODD_VALUES])
    return st.lists(st.tuples(places, values | places), min_size=1, max_size=2)


@st.composite
def spliced(draw, data, pieces):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        rest = data[start + draw(st.sampled_from([0, 1, 4, 30])) :]
        data = data[:start] + draw(st.sampled_from(pieces) | st.binary(max_size=2)) + rest
    return data
