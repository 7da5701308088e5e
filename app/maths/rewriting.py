"""A list of replacements, made in order."""

import re
from collections.abc import Callable

Replacement = str | Callable[[re.Match[str]], str]


class Rewrites:
    def __init__(self, *rules: tuple[str, Replacement], ignore_case: bool = True) -> None:
        flags = re.IGNORECASE if ignore_case else re.NOFLAG
        self._rules = [(re.compile(pattern, flags), new) for pattern, new in rules]

    def applied(self, text: str) -> str:
        for pattern, replacement in self._rules:
            text = pattern.sub(replacement, text)
        return text
