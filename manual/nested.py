"""JSON that the program writes: a table for the whole, and one for each kind of object in it."""

from collections.abc import Iterator, Mapping

from app.study.conditions.arms import ArmFacts
from app.study.plan import AnalysisPlan
from app.tutor.strategies.strategy import Arrow, Fallback
from manual.keys import Shape, key_of, shapes_in
from manual.markdown import code, link, table
from manual.source import about

_IN_FILES = {ArmFacts: "Condition", AnalysisPlan: "Plan", Arrow: "Arrow", Fallback: "Fallback"}


def json_blocks(
    root: Shape, prefix: str = "", common: Mapping[str, str] | None = None
) -> Iterator[str]:
    """Each kind of object is headed by the shortest path that leads to one."""
    paths, waiting = {root: prefix}, [root]
    for shape in waiting:
        rows = []
        for name, field in shape.model_fields.items():
            if field.exclude:
                continue
            key, within = key_of(shape, name, common or {}), ""
            for inner in shapes_in(field.annotation):
                if inner in _IN_FILES:
                    within = link(_IN_FILES[inner], "files.md")
                    continue
                if inner not in paths:
                    paths[inner] = f"{paths[shape]}.{key.name}".lstrip(".")
                    waiting.append(inner)
                within = link(paths[inner])
            rows.append((code(key.name), key.meaning, within))
        if paths[shape]:
            yield f"### {paths[shape]}"
        yield about(shape)
        yield table(("Key", "Holds", "Its keys"), rows)
