"""The releases that are kept here, and what the maker and the tests both measure of them."""

import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

HERE = Path(__file__).parent
DIGESTS = HERE / "digests.json"
RELEASES = [*json.loads(DIGESTS.read_text())]  # The oldest first.


def since(name):
    """Marks a test of a format which that release brought."""
    return pytest.mark.parametrize("release_name", RELEASES[RELEASES.index(name) :])


def facts_of(name):
    file = HERE / ("facts-0.1.json" if name == "0.1" else f"{name}/facts.json")
    return json.loads(file.read_text("utf-8"))


def digest_of(folder):
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*")):
        if (folder / name).is_file():
            digest.update(name.encode() + (folder / name).read_bytes())
    return digest.hexdigest()[:16]


def empty_tables(path):
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as db:
        names = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return [name for name in names if not db.execute(f"SELECT 1 FROM {name}").fetchone()]


def figures_in(analysis):
    """Of `stratl analyze --json`: each arm's count and mean, and each trial's estimate."""
    figures = {}
    for row in analysis["means"]:
        for key in ("n", "mean"):
            figures[f"{row['outcome']}, {row['condition']}: {key}"] = row[key]
    for row in analysis["trials"]:
        figures[row["trial"]] = row["difference"]
    return figures


def cut_to(old, new):
    """`new`, less the columns and keys that a later release has added."""
    if isinstance(old, dict):
        return {key: cut_to(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new
