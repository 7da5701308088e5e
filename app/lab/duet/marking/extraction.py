"""Find the answer in a text: in `\\boxed{}`, or apart from the working around it."""

import re

from app.lab.duet.marking.units import without_unit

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


_HASHES = re.compile(r"####([^#\n]{1,200})\Z")
_THOUSANDS = re.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_SUM = re.compile(r"(?<![\w^.])\d[\d.]* ?[-+*/\u00d7\u00f7] ?\d[\d.]* ?= ?\d")
_COMMAND = re.compile(r"\\(?:begin|end)\{\w+\}|\\[A-Za-z]+")
_WORD = re.compile(r"\b(?!(?:and|sqrt|sin|cos|tan|cot|sec|csc|log|exp)\b)(?:is|[^\W\d_]{3,})\b")


def after_hashes(worked: str) -> str:
    """GSM8K ends its working with `#### 1,234`. With no digit, that is a Markdown heading."""
    found = _HASHES.search(worked)
    answer = found[1].strip() if found and re.search(r"\d", found[1]) else ""
    return answer.replace(",", "") if _THOUSANDS.fullmatch(answer) else answer


def words_in(answer: str) -> list[str]:
    """Those that are no part of mathematics. Letters alone may be a product, as in `2abc`."""
    words = _WORD.findall(_COMMAND.sub(" ", answer))
    return [word for word in words if re.search("[aeiouyäöüé]", word.lower()) and word != "abc"]


def is_prose(answer: str) -> bool:
    """Whether it is a sentence or some working, which no right answer would equal."""
    if "<<" in answer or "####" in answer or len(_SUM.findall(answer)) > 1:
        return True
    words = words_in(without_unit(answer.removesuffix("."))[0] if len(answer) < 100 else answer)
    return len(words) >= (2 if re.search(r"\d", answer) else 6)
