"""A thousand tests each start a server. These spare them work that a real one does only once."""

import copy
from functools import cache, partial
from pathlib import Path

from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.util import LRUCache

from app.content import files
from app.db import database
from app.resources import PROBLEMS

_BUNDLED = (str(Path(files.__file__).parent.parent), str(PROBLEMS))


def parse_bundled_files_once():
    parse = files.parse_yaml
    once = cache(parse)
    files.parse_yaml = lambda text, name: (
        copy.deepcopy(once(text, name)) if name.startswith(_BUNDLED) else parse(text, name)
    )


def compile_each_query_once():
    """SQLAlchemy keeps compiled queries by engine and by dialect, and each engine has its own."""
    DefaultDialect.__eq__ = lambda one, other: type(one) is type(other)
    DefaultDialect.__hash__ = lambda it: hash(type(it))
    shared = {"compiled_cache": LRUCache(3000)}
    database.create_async_engine = partial(database.create_async_engine, execution_options=shared)
