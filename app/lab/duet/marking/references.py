"""Tell a reference answer from the working around it."""

import re

from app.lab.duet.marking.units import without_unit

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
