"""Names are plain and unique, and the code that a newcomer reads first spells out its choices."""

import ast
from collections import Counter
from pathlib import Path

import pytest

APP = Path(__file__).parents[1] / "app"


def is_a_truth_value(node):
    is_bool_call = isinstance(node, ast.Call) and getattr(node.func, "id", None) == "bool"
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    return is_bool_call or is_negation or isinstance(node, ast.Compare)


def is_a_sequence(node):
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_text or isinstance(node, ast.List | ast.Tuple | ast.JoinedStr)


def faults_in(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name(id="it", ctx=ast.Store()) | ast.arg(arg="it"):
                yield f"{node.lineno}: name `it` for what it holds"
            case ast.BinOp(left, ast.Mult(), right):
                sides = (left, right)
                if any(map(is_a_sequence, sides)) and any(map(is_a_truth_value, sides)):
                    yield f"{node.lineno}: write this product as an `if`"


@pytest.mark.parametrize("package", ["tutor", "classroom", "study", "web"])
def test_variables_are_named_and_choices_are_written_out(package):
    paths = sorted((APP / package).rglob("*.py"))
    assert paths
    faults = [
        f"{path.relative_to(APP)}:{fault}"
        for path in paths
        for fault in faults_in(path.read_text(encoding="utf-8"))
    ]
    assert faults == []


@pytest.mark.parametrize(
    "source",
    ["[it for it in turns]", "lambda it: 0", "(it := 1)", "[turn] * bool(turns)", "'s' * (n > 1)"],
)
def test_each_fault_is_found(source):
    assert len(list(faults_in(source))) == 1


def test_no_two_public_classes_share_a_name():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in APP.rglob("*.py"))
    names = Counter(
        node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert len(names) > 400
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []
