"""Words as they are compared: folded, and cut to their stems."""

import unicodedata


def folded(text: str) -> str:
    """In lower case, with no accents."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
