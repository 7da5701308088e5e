"""The whole report as Markdown."""

import re
from collections.abc import Iterator, Sequence

from app.render.report import Report, Table
from app.render.wording import one_line

# Brackets alone make no link, and intervals read better without a backslash before each.
_MARKUP = re.compile(r"[\\`*_<>|$~#&^]|(?<=\])[(:\[]|^[-+=]")
_LIST = re.compile(r"^(\d+)([.)] )")


def markdown(report: Report) -> str:
    blocks = [f"# {_escaped(report.title)}"]
    blocks += [f"> **Warning.** {_escaped(warning)}" for warning in report.warnings]
    for section in report.sections:
        blocks += [f"## {_escaped(section.title)}"]
        blocks += ["<details><summary>Show</summary>"] * section.folded
        blocks += map(_escaped, section.paragraphs)
        for figure in section.figures:
            words = re.sub(r"[\[\]]", "", figure.description)
            blocks += [f"![{_escaped(words)}]({figure.name}.svg)"]
            blocks += [f"**{figure.name}.** {_escaped(figure.caption)}"]
        for table in section.tables:
            blocks += _table(table)
        blocks += ["</details>"] * section.folded
    return "\n\n".join(blocks) + "\n"


def _table(table: Table) -> Iterator[str]:
    rule = "|" + "---|" * table.labels + "--:|" * (len(table.header) - table.labels)
    yield f"**{table.name}.** {_escaped(table.caption)}"
    yield "\n".join([_row(table.header), rule, *map(_row, table.rows)])
    yield from map(_escaped, table.notes)


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    plain = _MARKUP.sub(r"\\\g<0>", one_line(text))
    return _LIST.sub(r"\1\\\2", plain)
