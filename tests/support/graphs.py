"""Random conditions and strategies, for property-based tests."""

from hypothesis import strategies as st

from app.tutor.strategies.strategy import Strategy

LETTERS = "abc"
CONDITIONS = st.recursive(
    st.sampled_from(LETTERS),
    lambda part: st.one_of(
        part.map("not {}".format),
        part.map("({})".format),
        st.builds("{} {} {}".format, part, st.sampled_from(["and", "or"]), part),
    ),
    max_leaves=8,
)
INTENTS = ["ask", "tell", "wait", "praise"]


def small_strategies(text=st.just("Go.")):  # noqa: B008
    intent = st.sampled_from(INTENTS)
    some = st.lists(intent, max_size=2)
    rule = {"when": CONDITIONS | st.just("always"), "to": intent}
    sources = st.lists(st.sampled_from([*INTENTS, "any"]), min_size=1, max_size=2)
    described = st.fixed_dictionaries({"instruction": text, "contradicts": some})

    def rows(fields, most):
        return st.lists(st.fixed_dictionaries(fields), max_size=most)

    return st.builds(
        lambda **written: Strategy(**written),
        name=st.just("random"),
        start=some,
        intents=st.fixed_dictionaries(dict.fromkeys(INTENTS, described)),
        arrows=rows({"from": sources, "unless": some, **rule}, 6),
        fallbacks=rows(rule, 2),
        displacements=rows({"by": some, "drop": intent}, 2),
    )
