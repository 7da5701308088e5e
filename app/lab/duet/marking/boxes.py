"""Find the answers that a text has put in `\\boxed{}`."""

import re

_TOKEN = re.compile(r"(?P<box>\\(?:boxed|fbox)\b\s*(?:\{|(?P<bare>-?[\w.]*\w)))|\\.|[{}]", re.S)
_ASKS_FOR_ALL = re.compile(r"separated by commas|\b(?:find|enter|list|determine) all\b", re.I)
# As a prompt writes it, and an agent may repeat.
_PLACEHOLDER = re.compile(r"(?:\\text)?[\s{}.…?<>]*(?:(?:your |final )*answer|\\l?dots)?[\s{}<>]*")


def boxes_in(text: str) -> list[str]:
    """In order. A box that is never closed holds nothing."""
    found: list[str] = []
    start = depth = 0
    for token in _TOKEN.finditer(text):
        if token["bare"]:
            found += [token["bare"]] * (not depth)
        elif token["box"]:
            start, depth = start if depth else token.end(), depth + 1
        elif depth and token[0] in "{}":
            depth += 1 if token[0] == "{" else -1
            if not depth:
                found.append(text[start : token.start()].strip())
    return [it for it in found if len(it) > 40 or not _PLACEHOLDER.fullmatch(it.lower())]


def boxed_answer(text: str, problem: str) -> str | None:
    """The last box. Where the problem asks for all values, each that its paragraph boxes."""
    if not (boxes := boxes_in(text)):
        return None
    if "," not in boxes[-1] and _ASKS_FOR_ALL.search(problem):
        last = next(filter(None, map(boxes_in, reversed(text.split("\n\n")))), boxes[-1:])
        return ", ".join(dict.fromkeys(last))
    return boxes[-1]
