"""A set of moments as TutorMoments keeps it: a file of lines, and a manifest with their hashes."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from app.content.problem import Problem
from app.moments.moment import Moment

MOMENTS_FILE = "moments.jsonl"
MANIFEST_FILE = "moments.manifest.json"
SCHEMA_VERSION = 2


@dataclass(frozen=True)
class MomentSet:
    name: str
    moments: tuple[Moment, ...]
    # By moment. A line of the format has no place for one, so they go in the manifest.
    problems: Mapping[str, Problem] = field(default_factory=dict)
    # Who wrote the conversations and who labelled them, for a report to repeat.
    origin: str = ""

    def files(self, created: date) -> dict[str, bytes]:
        records = [it.model_dump(mode="json") for it in self.moments]
        lines = "".join(json.dumps(it, ensure_ascii=False) + "\n" for it in records).encode()
        # An amendment may change a problem and keep its id.
        problems = list(dict.fromkeys(self.problems.values()))
        manifest = {
            "name": self.name,
            "version": created.isoformat(),
            "schema_version": SCHEMA_VERSION,
            "record_count": len(records),
            "content_hash": content_hash(records),
            "file_sha256": hashlib.sha256(lines).hexdigest(),
            "provenance": {
                "origin": self.origin,
                "problems": [it.model_dump(mode="json") for it in problems],
                "problem_of": {name: problems.index(it) for name, it in self.problems.items()},
            },
            "created": created.isoformat(),
        }
        written = json.dumps(manifest, ensure_ascii=False, indent=2) + "\n"
        return {MOMENTS_FILE: lines, MANIFEST_FILE: written.encode()}


def content_hash(records: Iterable[Mapping[str, Any]]) -> str:
    """As the authors define it, so it stays the same however the lines are spaced or encoded."""
    digest = hashlib.sha256()
    for record in records:
        kept = {key: record.get(key, {}) for key in Moment.model_fields}
        if isinstance(source := kept["provenance"], dict) and "cut_votes" in source:
            kept["provenance"] = source | {"cut_votes": _by_turn(source["cut_votes"])}
        line = json.dumps(kept, sort_keys=True, ensure_ascii=False) + "\n"
        digest.update(line.encode(errors="surrogatepass"))
    return digest.hexdigest()


def _by_turn(votes: Any) -> dict[str, Any]:
    listed = votes if isinstance(votes, list) else []
    return {str(it.get("cut_turn")): it.get("votes") for it in listed if isinstance(it, dict)}
