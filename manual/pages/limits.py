"""A constant that holds numbers and has a docstring is a limit."""

import pkgutil
import re
from collections.abc import Iterator

from manual.markdown import code, number, table
from manual.source import constant_docstrings, modules

# A limit goes to the group that has the longest start of its module's name.
_GROUPS = {
    "Requests and settings": ("web", "settings"),
    "In a lesson": ("classroom", "tutor.conversation"),
    "Staff pages": ("staff", "scoring", "web.staff", "moments.marking"),
    "Studies, strategies and problems": ("study", "content", "tutor.strategies", "files.yaml"),
    "Class lists and tables": (
        "staff.classes",
        "files.tables",
        "files.workbooks",
        "web.staff.study.enrolment",
    ),
    "Mathematics": ("text", "maths"),
    "Figures and sketches": ("files.pictures", "text.figures", "content.figure_files", "sketch"),
    "Models and tracers": ("llm", "tutor"),
    "Analysis": ("analysis", "files.manifest"),
    "JSON and the lab": ("lab", "moments", "files"),
}
_MAY_HAVE_ONE = re.compile(r'^(?:[A-Z_]+ = .*|\})\n"""', re.M)


def blocks() -> Iterator[str]:
    yield (
        "Input past a limit is refused, with a message that names the cause, unless its row says "
        "otherwise. The ranges of [options](commands.md), [settings](settings.md) and "
        "[keys](files.md) are on their own pages. A backup to restore has no limit."
    )
    rows: dict[str, list[tuple[str, str]]] = {group: [] for group in _GROUPS}
    for name, (words, value) in described_limits().items():
        rows[_group_of(name)].append((words, value))
    for group, limits in rows.items():
        yield f"## {group}"
        yield table(("What", "At most"), limits)


def described_limits() -> dict[str, tuple[str, str]]:
    """Each one's words and value, by its dotted name."""
    limits = {}
    for module, source in modules().items():
        if _MAY_HAVE_ONE.search(source):
            for name, words in constant_docstrings(module).items():
                if value := _numbers(pkgutil.resolve_name(f"{module}:{name}")):
                    limits[f"{module}.{name}"] = words, value
    return limits


def _numbers(value: object) -> str:
    if isinstance(value, dict) and all(isinstance(most, int) for most in value.values()):
        return ", ".join(f"{code(key)} {number(most)}" for key, most in value.items())
    return number(value) if isinstance(value, int | float) else ""


def _group_of(name: str) -> str:
    fitting = [
        (len(start), group)
        for group, starts in _GROUPS.items()
        for start in starts
        if name.startswith(f"app.{start}")
    ]
    if not fitting:
        raise LookupError(f"{name} fits no group of limits. Add its package in {__name__}.")
    return max(fitting)[1]
