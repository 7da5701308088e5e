"""What is taken as a sketch, and the pictures that are made of one."""

import io

import pytest
from defusedxml.ElementTree import fromstring
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from app.sketch.png import sketch_png
from app.sketch.strokes import MAX_LABELS, BadSketch, sent_sketch, stored_sketch, told_of
from app.sketch.svg import sketch_svg
from tests.support.sketches import ink_at, sketch


def picture(sent, figure=None):
    return Image.open(io.BytesIO(sketch_png(sent_sketch(sent), figure)))


@pytest.mark.parametrize(
    "sent",
    [
        "not JSON",
        "[]",
        sketch(colour="url(#x)"),
        sketch(path='1 1"/><script>'),
        sketch(path=""),
        sketch(path="1 2 3"),
        sketch(path="990 10 20 0"),
        sketch(path="10 10 0 -11"),
        sketch(path="\u0661 \u0662"),
        sketch(paper="lined"),
        sketch(more="keys"),
        sketch(labels=[["red", 5000, 5, "far"]]),
        sketch(*["a"] * (MAX_LABELS + 1)),
        sketch("long " * 100),
        sketch(path="5 5" + " 1 0 -1 0" * 20_000),
    ],
    ids=lambda sent: sent[:80],
)
def test_what_no_pad_makes_is_refused(sent):
    with pytest.raises(BadSketch):
        sent_sketch(sent)


def test_paper_with_nothing_on_it_is_no_sketch():
    assert sent_sketch(" ").stored == ""
    assert sent_sketch(sketch(" \n", strokes=[], paper="axes")).stored == ""


@settings(max_examples=60)
@given(st.text(max_size=50))
def test_any_label_stays_text_and_is_stored_as_it_is_read(text):
    read = sent_sketch(sketch(text, "</text><script>"))
    assert stored_sketch(read.stored) == read
    svg = fromstring(sketch_svg(read, ""))
    assert [each.text for each in svg.iter() if each.tag.endswith("}text")] == read.words
    assert read.words[-1] == "</text><script>"


def test_the_png_has_the_strokes_the_labels_and_the_paper():
    strokes = [["red", "100 100 400 0"], ["blue", "700 600"]]
    image = picture(sketch("x² ≤ π", strokes=strokes))
    assert image.size == (1000, 750)
    assert [ink_at(image), ink_at(image, 700, 600), ink_at(image, 300, 110)] == [
        "red",
        "blue",
        None,
    ]
    left, top, right, bottom = ImageChops.difference(
        image, picture(sketch(strokes=strokes))
    ).getbbox()
    assert 50 <= left < right < 200
    assert 270 < top < bottom < 310
    white = [
        [
            picture(sketch(paper=paper)).getpixel(at) == (255, 255, 255)
            for at in ((50, 9), (992, 371))
        ]
        for paper in ("blank", "squared", "axes")
    ]
    assert white == [[True, True], [False, True], [False, False]]


def test_a_label_at_the_edge_is_moved_in_whole():
    def width(x):
        drawn = picture(sketch(strokes=[], labels=[["red", x, 100, "the mean"]]))
        left, _, right, _ = ImageChops.invert(drawn).getbbox()
        return right - left

    assert width(990) == pytest.approx(width(100), abs=1)


def test_a_figure_lies_in_the_middle_and_keeps_its_shape():
    Image.new("RGB", (100, 100), "yellow").save(flat := io.BytesIO(), "PNG")
    image = picture(sketch(), flat.getvalue())
    colours = [image.getpixel((x, 400)) for x in (120, 130, 870, 880)]
    assert colours == [(255, 255, 255), (255, 255, 0), (255, 255, 0), (255, 255, 255)]
    assert ink_at(image) == "red"


def test_words_that_stand_in_for_a_message_say_that_it_had_a_sketch():
    assert told_of("Look", "") == "Look"
    assert told_of("", sketch()) == "[A sketch, which is not shown]"
    assert told_of("Look", sketch("A", "B")).endswith("labels: A; B]")
