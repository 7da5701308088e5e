"""A picture as StratL keeps it, and the limits on one."""

import hashlib
from dataclasses import dataclass, field

MAX_PICTURE_BYTES = 10_000_000
"""Bytes in a picture."""
MAX_PIXELS = 52_000_000
"""Pixels in a picture."""
MAX_SVG_BYTES = 2_000_000
"""Bytes in an SVG."""
MAX_SVG_ELEMENTS = 50_000
"""Elements in an SVG."""
MAX_SVG_DEPTH = 100
"""Levels of nesting in an SVG."""
# Of what is kept. A larger picture is scaled down, and is still sharp on a tablet.
MAX_SIDE = 2000
"""Pixels on a side of a picture as it is kept. A larger one is scaled down."""
MAX_KEPT_BYTES = 2_000_000
"""Bytes in a picture as it is kept."""
FLAT_SIZE = (1000, 750)

MEDIA_TYPES = {
    "png": "image/png",
    "jpg": "image/jpeg",
    "webp": "image/webp",
    "svg": "image/svg+xml",
}


class Unshowable(Exception):
    """Its message follows the file's name: "ramps.png is damaged"."""


@dataclass(frozen=True)
class Picture:
    id: str
    content: bytes = field(repr=False)
    flat: bytes = field(repr=False)  # An RGB PNG on white, within `FLAT_SIZE`.


def id_of(content: bytes, ending: str) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:20]}.{ending}"


def ending_of(figure: str) -> str:
    return figure.rpartition(".")[2]
