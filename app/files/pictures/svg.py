"""Write an SVG anew, so that it can run and load nothing, and draw it.

svg-hush keeps only what is safe, and says nothing of what it drops. So what is known to go is
refused first, with its cause, and the picture is compared before and after.
"""

import base64
import re
from collections.abc import Callable
from unicodedata import normalize
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import py_svg_hush
import resvg_py
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from app.files.pictures import raster
from app.files.pictures.picture import (
    FLAT_SIZE,
    MAX_SVG_BYTES,
    MAX_SVG_DEPTH,
    MAX_SVG_ELEMENTS,
    MEDIA_TYPES,
    Unshowable,
)
from app.resources import fonts

_NAMESPACE = "http://www.w3.org/2000/svg"
_SVG, _SPACE = f"{{{_NAMESPACE}}}", "{http://www.w3.org/XML/1998/namespace}space"
_OR_PNG = "or export it as a PNG"
_ANIMATED = "is an animation, and a figure is a still picture"
_REFUSED = {
    "script": f"holds a script. Save it as a plain SVG, {_OR_PNG}",
    "font": f"holds an SVG font, which browsers do not draw. Convert its text to paths, {_OR_PNG}",
    **dict.fromkeys(
        ("animate", "animateColor", "animateMotion", "animateTransform", "set"), _ANIMATED
    ),
}
# These may name the author, or the answer. draw.io keeps its whole file in `content`.
_UNDRAWN = ("metadata", "title", "desc", "color-profile")
_NOTES = ("data-", "aria-", "content")
_EMBEDDED = {
    "image": ["png", "jpeg", "webp"],
    "font": ["woff", "woff2", "ttf", "otf"],
    "application": ["font-woff", "font-woff2", "x-font-woff", "x-font-ttf"],
}
_EMBEDDED_FONT = re.compile(r"data:(?:font/|application/(?:x-)?font-)")
_EMBEDDED_PICTURE = re.compile(r"data:(?:image|img)/(png|jpe?g|webp);base64,(.*)", re.DOTALL)
_CSS_ADDRESS = re.compile(r"""(?:url\(|@import\s*+(?!url))\s*+["']?([^"')]*)""", re.IGNORECASE)
# Other ways to an address, and an escape that could spell one.
_UNCHECKED_STYLE = re.compile(
    r"\b(?:image-set|image|src)\(|\\[^;{}(]{0,60}\(|@\w*\\", re.IGNORECASE
)
# draw.io gives each colour for dark mode too, and a figure always lies on white.
_COLOUR = r"(?:[^(),]|\((?:[^()]|\([^()]*+\))*+\))++"
_LIGHT_OR_DARK = re.compile(rf"light-dark\(({_COLOUR}),{_COLOUR}\)")
_DECLARED = re.compile(r'(--[\w-]{1,80}):([^;}"<]{1,200})')
_VARIABLE = re.compile(rf"var\(\s*(--[\w-]+)\s*(?:,({_COLOUR}))?\)")
# svg-hush indents and trims what it writes, which would move the words of a label. It leaves
# spaces alone between two of these.
_GUARD = "\U000ffffd"
# It also drops these harmless attributes, so they pass it under other names.
_CARRIED = {_SPACE: "xml:space", "paint-order": "paint-order", "vector-effect": "vector-effect"}
_HIDES = re.compile(r"display\s*:\s*none")
_FONT = "DejaVu Sans"
_MATHS_LETTER = re.compile("[\U0001d400-\U0001d7ff]")  # PowerPoint's, which that font lacks.
_LEAST_SIDE = 200

# Takes an embedded picture and its ending, and gives those that are kept.
Anew = Callable[[bytes, str], tuple[bytes, str]]

ElementTree.register_namespace("", _NAMESPACE)


def is_svg(data: bytes) -> bool:
    return data[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def written_anew(data: bytes) -> bytes:
    def anew(embedded: bytes, _: str) -> tuple[bytes, str]:
        return raster.written_anew(embedded)

    root = _pruned(data, anew)
    meant = ElementTree.tostring(root, "utf-8")
    content = _filtered(root)
    _prune(_parsed(content), anew=None)  # What is served is what was checked.
    if raster.differ(drawn(meant), drawn(content)):
        raise Unshowable(f"has a part that cannot be kept. Convert its text to paths, {_OR_PNG}")
    return content


def is_as_written(data: bytes) -> bool:
    """Would writing it anew change nothing but its layout?"""

    def unchanged(embedded: bytes, ending: str) -> tuple[bytes, str]:
        is_bare = raster.is_as_written(embedded, ending)
        return (embedded, ending) if is_bare else raster.written_anew(embedded)

    def canonical(svg: bytes) -> str:
        return ElementTree.canonicalize(svg, with_comments=True, strip_text=True)

    again = _filtered(_pruned(data, unchanged))
    return b"<!DOCTYPE" not in data and b"\0" not in data and canonical(again) == canonical(data)


def drawn(content: bytes) -> bytes:
    """As a PNG that fills `FLAT_SIZE` one way."""
    styles = ("", "-Bold", "-Oblique", "-BoldOblique")
    text = _MATHS_LETTER.sub(lambda found: normalize("NFKC", found[0]), content.decode())
    try:
        return resvg_py.svg_to_bytes(
            _without_variables(text),
            width=FLAT_SIZE[0],
            height=FLAT_SIZE[1],
            dpi=96,
            skip_system_fonts=True,
            font_files=[str(fonts() / f"DejaVuSans{style}.ttf") for style in styles],
            font_family=_FONT,
            serif_family=_FONT,
            sans_serif_family=_FONT,
            cursive_family=_FONT,
            fantasy_family=_FONT,
            monospace_family=_FONT,
        )
    except ValueError as error:
        raise Unshowable(f"cannot be drawn ({str(error)[:100]})") from None


def _without_variables(text: str) -> str:
    """resvg would paint black whatever has its colour from one, as draw.io's white shapes do."""
    values = dict(_DECLARED.findall(text))
    return _VARIABLE.sub(lambda used: values.get(used[1]) or used[2] or used[0], text)


def _pruned(data: bytes, anew: Anew) -> Element:
    root = _parsed(data)
    _prune(root, anew)
    _drop_hidden_layers(root)
    _give_a_size(root)
    return root


def _filtered(root: Element) -> bytes:
    for element in root.iter():
        for key in [*element.attrib]:
            is_path = element.tag == f"{_SVG}textPath" and key.endswith("href")
            if name := "href" if is_path and element.attrib[key][:1] == "#" else _CARRIED.get(key):
                element.set(f"data-{name.replace(':', '-')}", element.attrib.pop(key))
    for label in root.iter(f"{_SVG}text"):
        for element in label.iter():
            element.text = f"{_GUARD}{element.text or ''}{_GUARD}"
            for child in element:
                child.tail = f"{_GUARD}{child.tail or ''}{_GUARD}"
    try:
        safe = py_svg_hush.filter_svg(ElementTree.tostring(root, "utf-8"), _EMBEDDED)
    except ValueError as error:
        raise Unshowable(f"cannot be read as an SVG ({str(error)[:100]})") from None
    for name in ("href", *_CARRIED.values()):
        safe = safe.replace(f' data-{name.replace(":", "-")}="'.encode(), f' {name}="'.encode())
    return safe.replace(_GUARD.encode(), b"")


def _drop_hidden_layers(root: Element) -> None:
    """One may hold the solution. It stays if something that shows makes use of it."""
    styles = "".join(each.text or "" for each in root.iter(f"{_SVG}style"))
    rules = (rule.partition("{") for rule in styles.split("}"))
    hiding = {
        each.strip() for of, _, body in rules if _HIDES.search(body) for each in of.split(",")
    }
    values = (value for element in root.iter() for value in element.attrib.values())
    used = set(re.findall(r"""#([^\s)"']+)""", " ".join([styles, *values])))

    def is_hidden(element: Element) -> bool:
        own = f"display:{element.get('display')};{element.get('style')}"
        classes = (f".{name}" for name in element.get("class", "").split())
        return bool(_HIDES.search(own)) or not hiding.isdisjoint(classes)

    for parent in [*root.iter()]:
        for child in filter(is_hidden, [*parent]):
            if not any(
                each.get("id") in used or each.tag == f"{_SVG}style" for each in child.iter()
            ):
                _remove(child, parent)


def _parsed(data: bytes) -> Element:
    if len(data) > MAX_SVG_BYTES:
        raise Unshowable(f"is larger than an SVG's limit of {MAX_SVG_BYTES:,} bytes")
    try:
        root: Element = fromstring(data.lstrip(b" \t\r\n"))
    except DefusedXmlException:
        raise Unshowable(f"defines XML entities. Save it as a plain SVG, {_OR_PNG}") from None
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise Unshowable(f"cannot be read as an SVG ({str(error)[:100]})") from None
    if root.tag == "svg":
        raise Unshowable(f'lacks xmlns="{_NAMESPACE}" in its <svg>, so no browser would draw it')
    if root.tag != f"{_SVG}svg":
        raise Unshowable("is not a PNG, JPEG, WebP or SVG picture. Save it as one")
    if sum(1 for _ in root.iter()) > MAX_SVG_ELEMENTS:
        raise Unshowable(f"has more than the limit of {MAX_SVG_ELEMENTS:,} elements")
    return root


def _prune(element: Element, anew: Anew | None, depth: int = 1) -> None:
    """Take out what draws nothing, and refuse what would be lost. With no `anew`, only check."""
    name = element.tag.removeprefix(_SVG)
    if depth > MAX_SVG_DEPTH:
        raise Unshowable(f"is nested deeper than the limit of {MAX_SVG_DEPTH} levels")
    if name in _REFUSED:
        raise Unshowable(_REFUSED[name])
    if name == "style":
        element.text = _checked_style("".join(element.itertext()))
    for key, value in [*element.attrib.items()]:
        if key.lower().startswith("on"):
            raise Unshowable(_REFUSED["script"])
        if key.startswith(_NOTES) or (key.endswith("href") and name == "a"):
            del element.attrib[key]
        elif key.rpartition("}")[2] == "href":
            element.set(key, _checked_address(value.strip(), anew))
        elif not key.startswith("{"):
            element.set(key, _checked_style(value))
    for child in [*element]:
        if _draws_nothing(child, element):
            _remove(child, element)
        else:
            _prune(child, anew, depth + 1)


def _draws_nothing(element: Element, parent: Element) -> bool:
    name = element.tag.removeprefix(_SVG)
    if name == "flowRoot" and _letters(element):
        raise Unshowable(f"has flowed text, which browsers do not draw. Convert it, {_OR_PNG}")
    if name == "foreignObject" and not _has_stand_in(element, parent):
        raise Unshowable(
            "has text or pictures as HTML, which cannot be kept. In draw.io, turn off Word Wrap "
            f"and Formatted Text, {_OR_PNG}"
        )
    # draw.io's "Text is not SVG", for a program that cannot draw HTML.
    if name == "switch" and len(element) and "requiredFeatures" in element[0].attrib:
        return element[0].tag == f"{_SVG}g" and not len(element[0])
    return name in (*_UNDRAWN, "flowRoot", "foreignObject") or not element.tag.startswith(_SVG)


def _has_stand_in(html: Element, parent: Element) -> bool:
    """A switch may offer the same in SVG. draw.io cuts a long label short there."""
    pictured = ("}img", "}svg", "}canvas", "}video", "}iframe")
    has_pictures = any(each.tag.endswith(pictured) for each in html.iter())
    if not (_letters(html) or has_pictures):
        return True
    others = [each for each in parent if each is not html and parent.tag == f"{_SVG}switch"]
    if others and others[0].tag == f"{_SVG}image":
        return True
    # As one line of plain text, x<sup>2</sup> would read x2.
    is_plain = not any(each.tag.endswith(("}sup", "}sub", "}br", "}math")) for each in html.iter())
    return bool(others) and is_plain and not has_pictures and _letters(others[0]) == _letters(html)


def _letters(element: Element) -> str:
    return "".join("".join(element.itertext()).split())


def _remove(child: Element, parent: Element) -> None:
    """The words after it stay."""
    if child.tail and child.tail.strip():
        if place := [*parent].index(child):
            parent[place - 1].tail = (parent[place - 1].tail or "") + child.tail
        else:
            parent.text = (parent.text or "") + child.tail
    parent.remove(child)


def _checked_style(style: str) -> str:
    for address in _CSS_ADDRESS.findall(style):
        if not address.startswith("#") and not _EMBEDDED_FONT.match(address):
            raise _loads(address)
    if _UNCHECKED_STYLE.search(style):
        raise Unshowable(f"has a style that cannot be checked. Save it as a plain SVG, {_OR_PNG}")
    if "@keyframes" in style:
        raise Unshowable(_ANIMATED)
    return _LIGHT_OR_DARK.sub(r"\1", style)


def _checked_address(address: str, anew: Anew | None) -> str:
    if address.startswith("#"):
        return address
    if not (embedded := _EMBEDDED_PICTURE.fullmatch(address)):
        raise _loads(address)
    if anew is None:
        return address
    try:
        content, ending = anew(base64.b64decode(embedded[2]), embedded[1].replace("jpeg", "jpg"))
    except ValueError:
        raise Unshowable("holds a picture that is damaged") from None
    except Unshowable as error:
        raise Unshowable(f"holds a picture that {error}") from None
    return f"data:{MEDIA_TYPES[ending]};base64,{base64.b64encode(content).decode()}"


def _loads(address: str) -> Unshowable:
    if address.startswith("data:"):
        kind = re.split("[;,]", address[5:45])[0]
        return Unshowable(f"embeds {kind} in a way that cannot be kept. Export it as a PNG")
    return Unshowable(f"loads {address[:80]!r}, and a figure may load nothing. Embed it, {_OR_PNG}")


def _give_a_size(root: Element) -> None:
    """With none of its own, a browser would show it at whatever size there is room for."""
    if all(root.get(side, "%").strip()[-1:] not in "%" for side in ("width", "height")):
        return
    try:
        _, _, width, height = map(float, root.get("viewBox", "").replace(",", " ").split())
        # A small one is in the mathematics' own units.
        scale = 1 if (side := max(width, height)) >= _LEAST_SIDE else 2 * _LEAST_SIDE / side
    except (ValueError, ZeroDivisionError):
        raise Unshowable("has no size. Give its <svg> a viewBox, or a width and a height") from None
    root.attrib.update(width=f"{width * scale:g}", height=f"{height * scale:g}")
