"""The process that `reading.py` starts. For each picture, a line of JSON comes in and goes out."""

import base64
import contextlib
import faulthandler
import json
import sys

from app.files.pictures import raster, svg
from app.files.pictures.picture import MAX_KEPT_BYTES, Picture, Unshowable, ending_of, id_of

MAX_MEMORY_BYTES = 2_000_000_000
"""Bytes of memory to read a picture."""


def main() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # Only Linux honours it.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    for line in sys.stdin:
        order = json.loads(line)
        # Its timer needs no GIL, which resvg holds.
        faulthandler.dump_traceback_later(order["seconds"], exit=True)
        try:
            picture = _prepared(base64.b64decode(order["data"]), order["id"])
            content, flat = (
                base64.b64encode(each).decode() for each in (picture.content, picture.flat)
            )
            answer = {"id": picture.id, "content": content, "flat": flat}
        except Unshowable as error:
            answer = {"cause": str(error)}
        print(json.dumps(answer), flush=True)


def _prepared(data: bytes, figure: str | None) -> Picture:
    """One that comes with its id keeps its bytes, since writing it again would change the id."""
    if figure:
        content, ending = data, ending_of(figure)
        if not (svg.is_as_written(data) if ending == "svg" else raster.is_as_written(data, ending)):
            raise Unshowable("is not as StratL writes a figure. Add it again under a plain name")
    elif svg.is_svg(data):
        content, ending = svg.written_anew(data), "svg"
    else:
        content, ending = raster.written_anew(data)
    if len(content) > MAX_KEPT_BYTES:
        raise Unshowable(f"would be kept as more than the limit of {MAX_KEPT_BYTES:,} bytes")
    flat = raster.flattened(svg.drawn(content) if ending == "svg" else content)
    return Picture(id_of(content, ending), content, flat)


if __name__ == "__main__":
    main()
