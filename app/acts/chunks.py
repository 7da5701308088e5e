"""Split a message into chunks: a sentence, a few closely tied ones, or a whole derivation."""

import re
from collections.abc import Iterator

from app.text.formulas import Formula, scan

# Stand-ins of the same length, so that a place in the outline is the same place in the message.
_INLINE, _DISPLAY = "\ue000", "\ue001"
# What the chat would not draw as a formula, but its writer meant as one. And code.
_ALSO_WHOLE = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]{1,200}`|\$ [^$\n]{1,300} \$|\\[A-Za-z]{1,20}(?:\{[^{}]{0,300}\})+",
    re.DOTALL,
)
_BREAK = re.compile(r"""\n|(?<![.?!…])[.?!…]+["'\u201d\u2019»)*_]*(?=\s)|[。\uff1f\uff01]""")
_NO_FULL_STOP = re.compile(
    r"(?:\b(?:e\.g|i\.e|vs|eq|fig|approx|cf|mrs?|dr|z\. ?b|d\.h|bzw|ca|p\. ?ex)"
    r"|^[\s>*#]*(?:step |étape |schritt )?\d{1,2})\.\**\Z",
    re.IGNORECASE,
)
_ENDED = re.compile(r"""[.?!…。\uff1f\uff01]["'\u201d\u2019»)*_]*\Z""")
_LEADS_ON = re.compile(r"[:,=][*_]*\Z|\A#{1,6} |\A(?:\d{1,2}[.)] )?\*\*[^*.?!]{1,80}\*\*\Z")
_FOLLOWS_ON = re.compile(
    r"\W{0,4}(?:so|thus|therefore|hence|then|and|which|where|because|since|next,? we|now,? we"
    r"|th(?:is|at) (?:gives|means|makes|leaves|simplifies|becomes|implies|yields)"
    r"|(?:substitut|simplify|solv|add|subtract|multiply|divid|expand|factor|plugg|combin)ing"
    r"|donc|alors|also ist|daher|dann)\b",
    re.IGNORECASE,
)
_WORKING = re.compile(f"[={_DISPLAY}]")
_WORD = re.compile(r"[^\W\d_]{3}")


def chunks_of(message: str) -> list[str]:
    """Together they hold all of it, but for white space. No formula is cut."""
    outline = _outline(message)
    spans: list[tuple[int, int]] = []
    before = ""
    for start, end in _sentences(outline):
        if spans and _are_tied(before, outline[start:end]):
            spans[-1] = spans[-1][0], end
        else:
            spans.append((start, end))
        before = outline[start:end]
    return [message[start:end] for start, end in spans]


def _outline(message: str) -> str:
    pieces = (_covered(it) if isinstance(it, Formula) else it.source for it in scan(message))
    return _ALSO_WHOLE.sub(lambda it: _INLINE * len(it[0]), "".join(pieces))


def _covered(formula: Formula) -> str:
    """It keeps an equals sign, and a full stop that was typed inside it."""
    head = _DISPLAY if formula.display else "=" if "=" in formula.latex else _INLINE
    stops = formula.latex.endswith(".") and not formula.latex.endswith(("..", "\\right."))
    return head + _INLINE * (len(formula.source) - 2) + ("." if stops else _INLINE)


def _sentences(outline: str) -> Iterator[tuple[int, int]]:
    start = 0
    ends = (it.end() for it in _BREAK.finditer(outline))
    for end in (*ends, len(outline)):
        if end < len(outline) and _goes_on(outline, start, end):
            continue
        if said := outline[start:end].strip():
            first = outline.index(said, start)
            yield first, first + len(said)
        start = end


def _goes_on(outline: str, start: int, end: int) -> bool:
    last, rest = outline[max(start, end - 24) : end], outline[end : end + 8].lstrip(" ")
    if last.endswith("\n"):
        return False
    factorial = re.search(r"(?:[\d)]|\b[nk])!\Z", last) and not rest[:1].isupper()
    trails_off = last.endswith(("..", "…")) and not rest[:1].isupper()
    return bool(factorial or trails_off or _NO_FULL_STOP.search(last))


def _are_tied(first: str, second: str) -> bool:
    if not (re.search(rf"[\w{_INLINE}]", second) or "?" in second):
        return True  # An emoji, or a rule.
    if _LEADS_ON.search(first) or (first.startswith("|") and second.startswith("|")):
        return True
    if "?" in first[-3:] or "?" in second:
        return False
    only_working = bool(_WORKING.search(second)) and not _WORD.search(second)
    if not _ENDED.search(first) and (only_working or (_DISPLAY in first and second[0].islower())):
        return True
    derives = only_working or bool(_FOLLOWS_ON.match(second))
    return derives and all(_WORKING.search(it) for it in (first, second))
