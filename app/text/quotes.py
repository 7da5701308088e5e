"""Find a model's quote in a transcript. Its words must be there, in order; its markup need not."""

import re
import unicodedata
from collections.abc import Mapping

# A shorter quote would be found in any transcript, unless it is a whole message.
SHORTEST_QUOTE = 4

# In JSON, LaTeX's \frac, \times, \bar and \right are read as control characters.
_UNESCAPED = str.maketrans({"\f": " f", "\t": " t", "\b": " b", "\r": " r"})
_PIECE = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[-+/=<>^%×÷]")  # noqa: RUF001


def turn_quoted(quote: str, said: Mapping[int, str], claimed: int | None) -> int | None:
    """The claimed turn if it holds the quote, or else the first that does."""
    readings = {_pieces(quote), _pieces(quote.translate(_UNESCAPED))}
    for turn in sorted(said, key=lambda it: (it != claimed, it)):
        text = _pieces(said[turn])
        for words in readings:
            telling = len(words.replace(" ", "")) >= SHORTEST_QUOTE or words == text
            if words and telling and f" {words} " in f" {text} ":
                return turn
    return None


def with_its_latex(text: str) -> str:
    return re.sub(r"[\f\t\b\r](?=[a-z])", lambda it: "\\" + it[0].translate(_UNESCAPED)[1], text)


def _pieces(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\u2212", "-")
    return " ".join(_PIECE.findall(plain))
