"""QR codes, drawn into the page so that they print and project sharply.

Run as a program, it draws one for each link in a JSON list.
"""

import asyncio
import json
import sys
from collections.abc import Sequence
from subprocess import PIPE, CalledProcessError

from markupsafe import Markup

from app.loop import PYTHON_MODULE, make_it_give_way


def qr_picture(link: str) -> Markup:
    """Dark on white in any theme, and as large as its box."""
    import segno

    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=2))


async def qr_pictures(links: Sequence[str]) -> list[Markup]:
    """In another process. A thousand take seconds, in which a thread would slow every student."""
    command = (*PYTHON_MODULE, __name__)
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
    make_it_give_way(process.pid)
    drawn, _ = await process.communicate(json.dumps(links).encode())
    if process.returncode:
        raise CalledProcessError(process.returncode, command)
    return [Markup(picture) for picture in json.loads(drawn)]


if __name__ == "__main__":
    json.dump([qr_picture(link) for link in json.load(sys.stdin)], sys.stdout)
