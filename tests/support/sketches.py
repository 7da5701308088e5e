"""Sketches as the pad sends them, and a provider's view of the images that it is sent."""

import io
import json
from base64 import b64decode

from PIL import Image, ImageColor

from app.sketch.look import INKS
from tests.support.lessons import lessons
from tests.support.model_server import Says

DRAWING = {"id": "explore", "problems": ["consistency"], "sketch": True}
WITH_DRAWING = lessons([DRAWING])
WORRYING = "I want to kill myself"


def sketch(*labels, colour="red", path="100 100 400 0", **more):
    """A level line, unless the path is another."""
    placed = [["black", 50, 300 + 50 * at, text] for at, text in enumerate(labels)]
    drawn = {"paper": "blank", "figure": "", "strokes": [[colour, path]], "labels": placed}
    return json.dumps(drawn | more)


def images_in(body):
    """Of a request to the provider, in order."""
    parts = (message["content"] for message in body["messages"])
    found = (part for own in parts if isinstance(own, list) for part in own)
    addresses = [part["image_url"]["url"] for part in found if part["type"] == "image_url"]
    assert all(address.startswith("data:image/png;base64,") for address in addresses)
    return [Image.open(io.BytesIO(b64decode(each.partition(",")[2]))) for each in addresses]


def words_in(body):
    contents = (message["content"] for message in body["messages"])
    return "\n".join(each if isinstance(each, str) else each[-1]["text"] for each in contents)


def ink_at(image, x=300, y=100):
    """The name of the ink there, if there is any."""
    pixel = image.convert("RGB").getpixel((x, y))
    return next((name for name, ink in INKS.items() if ImageColor.getrgb(ink) == pixel), None)


def names_the_stripes(body):
    """A rule for the scripted model, which then answers from the image's own pixels."""
    if "three stripes" not in words_in(body):
        return None
    names = {ImageColor.getrgb(name): name for name in ("red", "green", "blue", "yellow", "black")}
    image = images_in(body)[-1]
    return Says(", ".join(names[image.getpixel((x, 10))].title() for x in (50, 150, 250)))
