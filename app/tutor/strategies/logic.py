"""An arrow's Boolean condition, such as `g and not (d or f)`. It is parsed, never run as Python."""

import re
from collections.abc import Callable, Mapping, Set
from functools import reduce
from typing import NamedTuple

from app.files.mistakes import suggestion

MAX_LENGTH = 500
"""Characters in an arrow's `when`."""
MAX_DEPTH = 20
"""Levels of nesting in an arrow's `when`."""
KEYWORDS = frozenset({"and", "or", "not", "always"})

Test = Callable[[Set[str]], bool]


class When(NamedTuple):
    word: str  # A keyword, or a feature's letter.
    parts: tuple["When", ...] = ()

    def letters(self) -> set[str]:
        return {self.word}.difference(KEYWORDS).union(*(part.letters() for part in self.parts))


def parse(text: str, letters: Mapping[str, str]) -> When:
    """`letters` maps each way to write a feature to its letter."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"a condition may have {MAX_LENGTH} characters at most.")
    words = re.findall(r"\w+|\S", text.lower())[::-1]
    if not words:
        raise ValueError("the condition is empty. Name a feature, or write 'always'.")

    def take(word: str) -> bool:
        if words[-1:] != [word]:
            return False
        words.pop()
        return True

    def joined(keyword: str, part: Callable[[], When]) -> When:
        parts = [part()]
        while take(keyword):
            parts.append(part())
        return parts[0] if len(parts) == 1 else When(keyword, tuple(parts))

    def either(depth: int) -> When:
        return joined("or", lambda: joined("and", lambda: single(depth)))

    def single(depth: int) -> When:
        if depth > MAX_DEPTH:
            raise ValueError(f"a condition may be nested {MAX_DEPTH} deep at most.")
        if take("always"):
            return When("always")
        if take("not"):
            return When("not", (single(depth + 1),))
        if take("("):
            inner = either(depth + 1)
            if not words:
                raise ValueError(f"a bracket in {text!r} is not closed.")
            if not take(")"):
                raise unjoined()
            return inner
        if not words:
            raise ValueError(f"{text!r} ends where a feature should be.")
        word = words.pop()
        if word in KEYWORDS or word == ")":
            raise ValueError(f"a feature is missing before {word!r} in {text!r}.")
        if word not in letters:
            raise ValueError(f"{word!r} is not a feature; {suggestion(word, letters)}")
        return When(letters[word])

    def unjoined() -> ValueError:
        if words[-1] == ")":
            return ValueError(f"a bracket in {text!r} was never opened.")
        return ValueError(f"expected 'and' or 'or' before {words[-1]!r} in {text!r}.")

    when = either(0)
    if words:
        raise unjoined()
    return when


def parse_when(text: str, letters: Mapping[str, str]) -> Test:
    """A test of a set of features."""
    return _test(parse(text, letters))


def _test(when: When) -> Test:
    word, parts = when.word, [_test(part) for part in when.parts]
    match word:
        case "always":
            return lambda held: True
        case "not":
            return lambda held: not parts[0](held)
        # Pairs, because they run several times faster than `all` and `any` over a generator.
        case "and":
            return reduce(lambda one, other: lambda held: one(held) and other(held), parts)
        case "or":
            return reduce(lambda one, other: lambda held: one(held) or other(held), parts)
    return lambda held: word in held
