"""`IN` for a list of ids, as one parameter. With one each, every length is a new query to build."""

import json
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Dialect, SQLColumnExpression, Text, TypeDecorator, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


def among(column: SQLColumnExpression[str], parameter: str) -> ColumnElement[bool]:
    """The ids are made by `new_id`, so none has a comma."""
    return _Among(column, bindparam(parameter, type_=_Ids())).as_comparison(1, 2)


class _Ids(TypeDecorator[Collection[str]]):
    impl, cache_ok = Text, True

    def process_bind_param(self, value: Collection[str] | None, dialect: Dialect) -> str:
        ids = list(value or ())
        return json.dumps(ids) if dialect.name == "sqlite" else ",".join(ids)


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among)
def _as_sql(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, ids = (compiler.process(part, **options) for part in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({ids}))"
    return f"{column} = ANY(string_to_array({ids}, ','))"
