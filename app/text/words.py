"""Words as they are compared: folded, made plain, and cut to their stems.

The bundled models are fitted to `plain` and `stems`, so a change to either means fitting them anew.
"""

import re
import unicodedata

COMMON_ENGLISH = frozenset(
    """
    a about after all also am an and any are as at be because been but by can cant could did do does
    dont each for from get go got had has have he her him his how i idk if im in into is it its ive
    just know like me my no not now of ok on one or our out she should so some than that thats the
    their them then there these they think this those to too u up us was we were what whats when
    where which who why will with would yes you your
    """.split()  # noqa: SIM905
)
ENGLISH_ENDING = re.compile(r"(?:ing|ed|es|e|s)$")
PLURAL_ENDING = re.compile("s$")  # For text in any of several languages.
LETTERS = re.compile(r"[^\W\d_]+")

# Not the marks of other scripts, which make a different letter.
_ACCENT = re.compile("[\u0300-\u036f]")


def folded(text: str) -> str:
    """In lower case, with no accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())


def plain(text: str) -> str:
    """In lower case, with no apostrophes, and no letter drawn out as in "sooooo". Accents stay."""
    text = unicodedata.normalize("NFC", text).lower().replace("'", "").replace("\u2019", "")
    return re.sub(r"([a-z])\1{2,}", r"\1", " ".join(text.split()))


def stem(word: str, ending: re.Pattern[str] = ENGLISH_ENDING, length: int = 6) -> str:
    return ending.sub("", word)[:length]


def stems(text: str) -> frozenset[str]:
    """Of the English words that carry meaning."""
    words = set(LETTERS.findall(plain(text))) - COMMON_ENGLISH
    return frozenset(stem(word) for word in words if len(word) > 2)
