import math
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.paper.compose import compose
from app.paper.figures.panel import Panel, PanelColumn, axis_for
from app.paper.figures.panels import pages_of
from app.paper.traffic import traffic_section
from app.render.figures.drawing import INK, PAGE_HEIGHT, TWO_COLUMNS, Pen
from app.render.figures.lettering import width_of, wrapped
from tests.paper.made_up import study
from tests.paper.strategies import EVERY, traffic_of
from tests.support.graphs import small_strategies


def bounds(text):
    (x, y), length, half = text.at, width_of(text.words, text.size), text.size / 2
    before = length * {"left": 0, "center": 0.5, "right": 1}[text.align]
    if text.upright:
        return x - half, y + before - length, x + half, y + before
    return x - before, y - half, x - before + length, y + half


def assert_legible(drawing):
    assert drawing.width <= TWO_COLUMNS
    assert drawing.height <= PAGE_HEIGHT
    boxes = sorted(((bounds(text), text.words) for text in drawing.texts), key=lambda it: it[0][1])
    for place, ((left, top, right, bottom), words) in enumerate(boxes):
        assert 0 <= left <= right <= drawing.width, words
        assert 0 <= top <= bottom <= drawing.height, words
        for other, more in boxes[place + 1 :]:
            if other[1] >= bottom:
                break
            assert other[0] >= right or other[2] <= left, (words, more)


def words_in(drawing):
    return [text.words for text in drawing.texts]


def test_figure_2_shows_each_student_apart_with_n_and_welchs_p():
    results = study(60)
    drawing = compose(results)[1]["figure2"]
    scores = [it for it in results.groups if it.outcome in ("pf_score", "n_rsms")]
    dots = [(dot, size) for (_, size), dots in drawing.dots.items() for dot in dots]
    assert len(dots) == sum(it.n for it in scores) == 90
    assert all(math.dist(a, b) >= size for (a, size), (b, _) in combinations(dots, 2))
    assert words_in(drawing).count("15") == 6
    rsms = next(it for it in results.comparisons if it.outcome == "n_rsms")
    assert f"p = {rsms.p:.3f}" in words_in(drawing)


def test_whiskers_end_where_the_axis_says():
    axis = axis_for("Score", [0, 4])
    columns = [PanelColumn([1, 3], 2, (1, 3)), PanelColumn([3, 4], 3.5, (3, 4))]
    (page,) = pages_of([Panel("Both", axis, columns)] * 5, ["A", "B"])
    ticks = Counter(round(it.at[1], 3) for it in page.drawing.texts if it.words in ("1", "3", "4"))
    caps = {round(a[1], 3) for a, b in page.drawing.shapes[Pen(INK, 0.9)] if a[1] == b[1]}
    assert len(page.drawing.shapes[Pen(INK, 0.9)]) == 5 * 2 * 4
    assert caps == ticks.keys()


def test_the_legend_says_when_an_interval_is_cut_or_bars_stand_for_students():
    axis = axis_for("Score", [0, 4], [(-23, 27)])
    (few,) = pages_of([Panel("Few", axis, [PanelColumn([0, 4], 2, (-23, 27))])], ["A"])
    (many,) = pages_of([Panel("Many", axis, [PanelColumn([0, 4] * 5000, 2, (1.96, 2.04))])], ["A"])
    assert "runs off the scale" in few.legend
    assert "a bar's width" in many.legend
    assert "within its diamond" in many.legend
    assert not many.drawing.dots


@pytest.mark.parametrize(
    ("conditions", "problems"),
    [
        (["V1", "V2"], ["One", "Two"]),
        (["V1"], ["One"]),
        (["productive-failure", "socratic", "control"], ["W" * 200, "数学" * 100]),
        ([f"V{n}" for n in range(5)], ["One", "Two", "Three"]),
        ([f"{'w' * 60}-{n}" for n in range(12)], ["A problem with a long title " * 7] * 3),
    ],
)
def test_no_label_overlaps_another_or_leaves_its_figure(conditions, problems):
    def change(session):
        return {"status": ["abandoned", "withdrawn", *["finished"] * 5][session["session_id"] % 7]}

    results = study(
        90, conditions, problems, exclude=["abandoned"], change=change, model_scores=True
    )
    _, drawings = compose(results)
    assert {"figure2", "gains", "flow", "strategy1"} <= drawings.keys()
    for drawing in drawings.values():
        assert_legible(drawing)


def test_many_panels_go_on_over_pages_and_long_names_get_a_key():
    names = [f"condition{n}-with-a-long-name" for n in range(12)]
    panel = Panel("A problem", axis_for("Score", [0, 4]), [PanelColumn([1, 2], 1.5)] * 12)
    pages = pages_of([panel] * 40, names)
    assert sum(len(page.panels) for page in pages) == 40
    for page in pages:
        assert_legible(page.drawing)
        assert f"12, {names[11]}." in page.legend


def assert_drawn_with_every_count(strategy):
    traffic = traffic_of(strategy)
    section, drawn = traffic_section([traffic])
    words = Counter(word for _, drawing in drawn for word in words_in(drawing))
    assert Counter(f"{count:,}" for count in traffic.fired) <= words
    assert sum(len(table.rows) for table in section.tables) == len(strategy.sides)
    assert drawn or section.paragraphs
    for _, drawing in drawn:
        assert_legible(drawing)


@pytest.mark.parametrize("name", EVERY)
def test_a_graph_has_each_arrows_count(name):
    assert_drawn_with_every_count(EVERY[name])


@settings(max_examples=30)
@given(small_strategies())
def test_any_graph_can_be_drawn(strategy):
    assert_drawn_with_every_count(strategy)


@given(st.text(alphabet="iW数-_ ", max_size=80), st.integers(20, 200))
def test_wrapping_fits_and_loses_nothing_without_saying_so(text, width):
    lines = wrapped(text, width, most=3)
    assert len(lines) <= 3
    assert all(width_of(line) <= width for line in lines)
    kept, whole = "".join(lines).replace(" ", ""), text.replace(" ", "")
    assert kept == whole or (kept.endswith("…") and whole.startswith(kept[:-1]))
