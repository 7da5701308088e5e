"""A thousand tests each start a server. This spares them work that a real one does only once."""

import copy
from functools import cache
from pathlib import Path

from app.files import reading
from app.resources import PROBLEMS

_BUNDLED = (str(Path(reading.__file__).parent.parent), str(PROBLEMS))


def parse_bundled_files_once():
    parse = reading.parse_yaml
    once = cache(parse)
    reading.parse_yaml = lambda text, name: (
        copy.deepcopy(once(text, name)) if name.startswith(_BUNDLED) else parse(text, name)
    )
