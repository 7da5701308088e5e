import base64
import random
import re
import struct
import zlib

import pytest
from PIL import Image, PngImagePlugin

from app.content.bank_figures import BANK_FIGURES, bank_figure
from app.content.problem import load_problem
from app.errors import UserError
from app.files.pictures import raster
from app.files.pictures import svg as vector
from app.files.pictures.picture import Unshowable, id_of
from app.files.pictures.reading import PictureFile, read_pictures
from app.resources import PROBLEMS
from app.text.figures import figures_in
from tests.support.pictures import opened, png, saved, svg

SQUARE = '<rect width="10" height="10"/>'
NAMED = Image.Exif()
NAMED.update({0x0112: 6, 0x013B: "Ada Author"})  # Turned on its side, and who took it.
HTML = '<foreignObject><div xmlns="http://www.w3.org/1999/xhtml">{}</div></foreignObject>'


@pytest.mark.parametrize(("kind", "ending"), [("PNG", "png"), ("JPEG", "jpg"), ("WEBP", "webp")])
def test_a_picture_is_turned_upright_scaled_down_and_loses_its_metadata(kind, ending):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "Ada")
    given = saved(
        Image.new("RGB", (2400, 60), "red"), kind, exif=NAMED, comment="Ada", pnginfo=notes
    )
    content, found = raster.written_anew(given + b"Ada")
    assert (found, opened(content).size) == (ending, (50, 2000))
    assert b"Ada" not in content
    assert raster.is_as_written(content, ending)
    assert not raster.is_as_written(saved(opened(content), kind, exif=NAMED), ending)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "seen"),
    [
        ("I;16", 0x8080, "PNG", (128, 128, 128)),
        ("LA", (0, 128), "PNG", (127, 127, 127)),
        ("1", 0, "PNG", (0, 0, 0)),
        ("CMYK", (0, 0, 0, 255), "JPEG", (0, 0, 0)),
    ],
)
def test_each_kind_of_colour_lies_on_white_as_it_looked(mode, colour, kind, seen):
    content, _ = raster.written_anew(saved(Image.new(mode, (1600, 16), colour), kind))
    flat = opened(raster.flattened(content))
    assert (flat.mode, flat.size, flat.getpixel((5, 5))) == ("RGB", (1000, 10), seen)


def test_a_photograph_saved_as_a_png_is_kept_smaller():
    noise = Image.frombytes("RGB", (640, 640), random.Random(1).randbytes(3 * 640 * 640))
    content, ending = raster.written_anew(saved(noise))
    assert ending == "webp"
    assert len(content) < 500_000


def claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + png()[24:29]
    return png()[:12] + header + struct.pack(">I", zlib.crc32(header)) + png()[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (claiming(50_000, 50_000), "50,000 by 50,000 pixels"),
        (png()[:-30], "damaged or cut short"),
        (b"", "not a PNG, JPEG, WebP or SVG"),
        (saved(opened(png()), "GIF"), "not a PNG, JPEG, WebP or SVG"),
        (saved(opened(png()), save_all=True, append_images=[opened(png("blue"))]), "animation"),
        (png("white"), "shows nothing on white"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_picture_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unshowable, match=cause):
        raster.flattened(raster.written_anew(data)[0])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (svg("<script>1</script>"), "holds a script"),
        (svg('<rect onload="1"/>'), "holds a script"),
        (svg('<set attributeName="href" to="javascript:1"/>'), "animation"),
        (svg('<image href="ramps.png"/>'), "loads 'ramps.png'"),
        (svg('<use xlink:href="https://example.org/a.svg#b"/>'), "loads 'https:"),
        (svg('<image href="data:image/svg+xml;base64,AAAA"/>'), r"embeds image/svg\+xml"),
        (svg("<style>@import 'a.css';</style>"), "loads 'a.css'"),
        (svg('<rect style="fill: URL( /a#b)"/>'), "loads '/a#b'"),
        (svg("<style>a { fill: u\U000ffffdrl(/a) }</style>"), "loads '/a'"),
        (svg(r"<style>a { fill: \75rl(/a) }</style>"), "style that cannot be checked"),
        (svg("<style>svg { background: image-set('/a' 1x) }</style>"), "cannot be checked"),
        (svg(HTML.format("12 cm")), "as HTML"),
        (svg(f"<switch>{HTML.format('A long label')}<text>A long...</text></switch>"), "as HTML"),
        (svg(f"<switch>{HTML.format('x<sup>2</sup>')}<text>x2</text></switch>"), "as HTML"),
        (svg("<flowRoot><flowPara>12 cm</flowPara></flowRoot>"), "flowed text"),
        (b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("&a;"), "entities"),
        (svg("<g>" * 200 + "</g>" * 200), "nested deeper"),
        (svg("<g/>" * 50_000), "50,000 elements"),
        (svg(SQUARE, root=""), "has no size"),
        (svg(SQUARE)[:-3], "cannot be read as an SVG"),
        (b"<svg/>", "lacks xmlns"),
        (b"<html/>", "not a PNG"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_an_svg_that_would_run_load_or_lose_something_is_refused(data, cause):
    with pytest.raises(Unshowable, match=cause):
        vector.written_anew(data)


def test_an_svg_keeps_its_drawing_and_nothing_about_its_author():
    photo = base64.b64encode(saved(opened(png()), "JPEG", exif=NAMED)).decode()
    label = (
        '<text xml:space="preserve" y="9">1<tspan>2</tspan><tspan> cm</tspan> '
        "<tspan>x</tspan></text>"
    )
    given = svg(
        "<!-- Ada --><title>Ada</title><metadata>Ada</metadata><style>text { fill: blue }</style>"
        f'<a href="https://example.org/Ada">{label}</a>'
        f'<image width="4" height="4" xlink:href="data:image/jpeg;base64,{photo}"/>'
        '<rect width="1" height="1" style="fill: light-dark(rgb(0, 0, 0), rgb(255, 255, 255))"/>'
        f"<switch>{HTML.format('Ramp')}<text>Ramp</text></switch>"
        '<switch><g requiredFeatures="x"/><a><text>Text is not SVG</text></a></switch>',
        'viewBox="0 0 40 20" content="Ada" xmlns:i="urn:i" i:file="Ada"',
    )
    content = vector.written_anew(given)
    text = content.decode()
    for kept in (label, "text { fill: blue }", "fill: rgb(0, 0, 0)", ">Ramp<", 'width="400"'):
        assert kept in text
    assert not re.search("Ada|not SVG|foreignObject", text)
    assert b"Ada" not in base64.b64decode(re.search('base64,([^"]*)', text)[1])
    assert opened(vector.drawn(content)).size == (1000, 500)
    assert vector.is_as_written(content)
    assert not vector.is_as_written(given)
    assert not vector.is_as_written(content.replace(b"<svg", b'<?xml-stylesheet href="a"?><svg'))


@pytest.mark.parametrize("font", ["Arial", "geogebra-sans-serif, sans-serif"])
def test_text_is_drawn_whatever_font_it_asks_for(font):
    raster.flattened(vector.drawn(svg(f'<text y="15" font-family="{font}">12</text>')))


def test_a_colour_from_a_variable_is_drawn():
    red = svg('<rect width="40" height="20" style="fill: var(--ge-adaptive-bg, #ff0000)"/>')
    assert opened(vector.drawn(vector.written_anew(red))).getpixel((5, 5))[:3] == (255, 0, 0)


def test_a_picture_that_takes_too_long_is_stopped_and_named(monkeypatch):
    monkeypatch.setattr("app.files.pictures.reading.MAX_SECONDS_EACH", 0.5)
    noise = '<filter id="f"><feTurbulence baseFrequency="1" numOctaves="9"/></filter>'
    slow = svg(noise + '<rect width="40" height="20" filter="url(#f)"/>' * 500)
    with pytest.raises(UserError, match=r"slow\.svg takes more than the limit"):
        read_pictures([PictureFile("slow.svg", slow), PictureFile("a.png", png())])


def test_a_matching_id_does_not_make_a_picture_safe():
    with pytest.raises(UserError, match="does not match its name"):
        read_pictures([PictureFile("a", png(), id_of(png("blue"), "png"))])
    scripted = svg("<script>1</script>")
    with pytest.raises(UserError, match="holds a script"):
        read_pictures([PictureFile("a", scripted, id_of(scripted, "svg"))])
    with pytest.raises(UserError, match="larger than the limit of 10,000,000 bytes"):
        read_pictures([PictureFile("a", bytes(10_000_001))])


def test_each_geometry_problem_of_the_bank_has_a_figure_with_no_words():
    bank = [load_problem(path.stem) for path in PROBLEMS.glob("*.yaml")]
    named = [figures_in(problem.statement) for problem in bank if problem.topic == "geometry"]
    assert len(named) == len([*BANK_FIGURES.glob("*.svg")]) == 6
    for (figure,) in named:
        picture = bank_figure(figure)
        assert id_of(picture.content, "svg") == figure
        assert vector.is_as_written(picture.content)
        assert opened(picture.flat).size == opened(vector.drawn(picture.content)).size
        for label in re.findall("<text[^>]*>([^<]*)", picture.content.decode()):
            assert re.fullmatch(r"[A-D]|\d+( c?m)?", label)  # So it serves in any language.


def test_an_svg_keeps_labels_that_the_filter_would_spoil_and_refuses_other_losses(monkeypatch):
    halo = '<text y="15" stroke="white" stroke-width="3" paint-order="stroke">5</text>'
    along = '<path id="p" d="M0 15H40"/><text><textPath xlink:href="#p">13</textPath></text>'
    assert b' paint-order="stroke"' in vector.written_anew(svg(halo))
    assert b'<textPath href="#p"' in (kept := vector.written_anew(svg(along)))
    assert vector.is_as_written(kept)
    monkeypatch.setattr(vector, "_CARRIED", {})
    with pytest.raises(Unshowable, match="has a part that cannot be kept"):
        vector.written_anew(svg(halo))


@pytest.mark.parametrize("hidden", ['display="none"', 'style="display: none"', 'class="a st0"'])
def test_a_hidden_layer_is_dropped_unless_it_is_used(hidden):
    layers = f"<style>.b,.st0{{display:none;}}</style><g {hidden}><text>ANSWER</text></g>"
    layers += f'<g {hidden}><path id="used" d="M0 0H9V9z"/></g><use href="#used"/>'
    kept = vector.written_anew(svg(layers))
    assert (b"ANSWER" in kept, b'id="used"' in kept) == (False, True)


def test_what_was_erased_from_a_png_is_gone():
    (image := Image.new("RGBA", (2, 1), "red")).putpixel((0, 0), (1, 2, 3, 0))
    kept = opened(raster.written_anew(saved(image))[0])
    assert [kept.getpixel((x, 0)) for x in (0, 1)] == [(0, 0, 0, 0), (255, 0, 0, 255)]


def test_an_svg_in_the_mathematics_own_units_is_large_enough_to_read():
    assert b'width="400"' in vector.written_anew(svg(SQUARE, 'viewBox="-.5 -.5 5 4"'))
