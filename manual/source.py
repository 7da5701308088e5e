"""Read the program's docstrings from its source, so that they cost the server nothing.

In a docstring, `{NAME}`, `{NAME[key]}` or `{app.module.NAME}` stands for that constant's value.
"""

import ast
import inspect
import itertools
import pkgutil
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from manual.markdown import number, unwrapped

ROOT = Path(__file__).parents[1]
_CONSTANT = re.compile(r"\{(app(?:\.\w+)+?\.)?([A-Z_][A-Z_0-9]{2,})(?:\[(\w+)\])?\}")


class Undescribed(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is in the reference, so it needs a description beside it.")


@cache
def modules() -> dict[str, str]:
    """The source of each, by its dotted name."""
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
        for path in sorted((ROOT / "app").rglob("*.py"))
    }


@cache
def tree_of(module: str) -> ast.Module:
    return ast.parse(modules()[module])


def prose(module: str) -> str:
    """A module's docstring, less its first paragraph, which is for those who read the code."""
    if not (rest := (ast.get_docstring(tree_of(module)) or "").partition("\n\n")[2]):
        raise Undescribed(module)
    return _filled(rest, module)


def glossary(module: str) -> tuple[str, dict[str, str]]:
    """The first paragraph of its prose, and each meaning in lines such as "- `name`: meaning"."""
    text = prose(module)
    return text.partition("\n\n")[0], dict(re.findall(r"^- `(\w+)`: (.*)", text, re.M))


def about(shape: type) -> str:
    """A class's own docstring."""
    return _filled(shape.__doc__ or "", shape.__module__)


def attribute_docstrings(shape: type) -> dict[str, str]:
    """With those that it inherits."""
    found: dict[str, str] = {}
    for base in reversed(shape.__mro__):
        if base.__module__ in modules():
            for node in tree_of(base.__module__).body:
                if isinstance(node, ast.ClassDef) and node.name == base.__name__:
                    found |= dict(_described(node.body, base.__module__))
    return found


def constant_docstrings(module: str) -> dict[str, str]:
    return dict(_described(tree_of(module).body, module))


def opening_comment(path: Path) -> str:
    """Of a YAML file. A key would change the hash of every design that holds the file."""
    lines = path.read_text(encoding="utf-8").splitlines()
    comment = itertools.takewhile(lambda line: line.startswith("#"), lines)
    return unwrapped("\n".join(line[2:] for line in comment))


def comment_on(key: str, path: Path) -> str:
    """At the end of that key's line in a YAML file."""
    if not (found := re.search(f"^{key}: .* # (.*)", path.read_text(encoding="utf-8"), re.M)):
        raise Undescribed(f"The {key} of {path.name}")
    return found[1]


def _described(body: list[ast.stmt], module: str) -> Iterator[tuple[str, str]]:
    for statement, following in itertools.pairwise(body):
        match statement, following:
            case (
                ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)),
                ast.Expr(ast.Constant(str(text))),
            ):
                yield name, _filled(text, module)


def _filled(docstring: str, module: str) -> str:
    def value_of(found: re.Match[str]) -> str:
        value = pkgutil.resolve_name((found[1] or f"{module}.") + found[2])
        value = value[found[3]] if found[3] else value
        return value if isinstance(value, str) else number(value)

    return _CONSTANT.sub(value_of, unwrapped(inspect.cleandoc(docstring)))
