"""The eleven dialogue acts of Zhang et al. (2025)."""

ACTS = {
    "H": "hint",
    "DIR": "directive",
    "ACK": "acknowledge",
    "RC": "request confirmation",
    "RF": "request feedback",
    "PF": "positive feedback",
    "NF": "negative feedback",
    "LF": "lukewarm feedback",
    "Q": "question",
    "A": "answer",
    "S": "statement",
}
TAGS = tuple(ACTS)
# StratL's own grouping. A hint does neither.
MANNERS = {"asks": ("Q", "RC"), "tells": ("S", "A", "DIR")}

PUBLISHED_TAU = {
    frozenset({"peer-to-peer", other}): tau
    for other, tau in (("teacher-student", 0.99), ("reciprocal", 0.96), ("critical-debate", 0.67))
}


def named(tag: str) -> str:
    return f"{tag} {ACTS[tag]}"
