"""docs/limits.md says what the code does."""

import pkgutil
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
ROWS = re.findall(
    r"^\| .+ \| (.+) \| (`.+`) \|$", (ROOT / "docs/limits.md").read_text("utf-8"), re.M
)
# These say how much a message shows, or where a header is looked for.
NOT_ON_INPUT = {
    "staff.classes.class_list.MAX_ROWS_NAMED",
    "staff.classes.list_columns.MAX_TITLE_ROWS",
    "files.reading.MAX_FIELDS_NAMED",
    "files.mistakes.MAX_CHOICES_SHOWN",
    "files.mistakes.MAX_MISTAKES",
}


def values_of(name):
    holder, _, last = f"app.{name}".rpartition(".")
    found = pkgutil.resolve_name(holder)
    if isinstance(found, type):
        return [
            it.max_length for it in found.model_fields[last].metadata if hasattr(it, "max_length")
        ]
    value = getattr(found, last)
    return [*value.values()] if isinstance(value, dict) else [value]


@pytest.mark.parametrize(("limit", "names"), ROWS, ids=[it.split("`")[1] for _, it in ROWS])
def test_a_row_gives_the_numbers_that_it_names(limit, names):
    stated = [int(it.replace(",", "")) for it in re.findall(r"\d[\d,]*", limit)]
    assert stated == [it for name in re.findall("`(.*?)`", names) for it in values_of(name)]


def test_every_limit_of_the_readers_has_a_row():
    defined = {
        f"content.{file.stem}.{name}"
        for file in (ROOT / "app/content").glob("*.py")
        for names in re.findall(r"^(MAX_.*?) =", file.read_text("utf-8"), re.M)
        for name in names.split(", ")
    }
    listed = {name for _, names in ROWS for name in re.findall("`(content.*?)`", names)}
    assert listed == defined - NOT_ON_INPUT
