"""Tell the dollar signs around a formula from those of prices."""

import re

# static/student/find-formulas.js has these rules too. Make each change in both.

_MARKUP = re.compile(r"\\[A-Za-z{]|\^|_\{")
_COMMAND_OR_GROUP = re.compile(r"\\[A-Za-z]+|\{[^{}]*\}")
# Most runs of two letters are products or units, and capitals name points.
_WORD = (
    r"(?<!\w)(?!(?:sin|cos|tan|log|min|max|mod|sqrt|[A-Z]+)\b)"
    r"(?:[^\W\d_]{3,}|a[nst]|by|i[fmnst]|o[fnru]|to|so|[dl][eua]|e[nt]|je|u[mn]|zu|à)(?!\w)"
)
_A_WORD = re.compile(_WORD)
_SENTENCE = re.compile(rf"{_WORD}[,;:]?\s+{_WORD}|[.!?]\s+{_WORD}|[\u3000-\u9fff]")
_OPERATOR = re.compile(r"[=<>+\u00d7\u00f7\u2212≈≤≥]|\s[-*/]\s")
_STARTS_WITH_AMOUNT = re.compile(r"\s*-?\.?\d")
_AMOUNT_AND_SIGNS = re.compile(r"\s*\d(?:[\d.,]*\d)?+\s*[^\w\s%°][\W_]*")
_ENDS_WITH_NUMBER = re.compile(r"\d[^\S\n]?\Z")
# As in "3 $ x 4", where the x is a times sign.
_STARTS_WITH_TERM = re.compile(r"\s*(?!x\s*\d)[(|]?-?\w")
_CANNOT_START = re.compile(r"\s*(?:[)/,;?]|\.\s)\s*\S")
_OVER_CELLS = re.compile(r"\| *\n *\||\A\|\s[^=<>\\]*\Z")
_PRICE_IN_PROSE = re.compile(r"\d[\d.,]*[!?;:)]? +[^\W\d_]{2}")


def is_formula(before: str, inner: str, after: str) -> bool:
    """`inner` stands between two dollar signs, which `before` and `after` touch."""
    core, has_markup = inner.strip(), bool(_MARKUP.search(inner))
    if _CANNOT_START.match(inner) or (
        core.endswith(("(", " [")) and len(core) > 1 and not has_markup
    ):
        return False
    if after[:1].isdigit() and not (has_markup and inner[-1].isalpha()):
        return False
    if _ENDS_WITH_NUMBER.search(before) and _ENDS_WITH_NUMBER.search(inner) and not has_markup:
        return before[-1].isspace() and _is_an_equation(inner)
    opens_another = bool(re.match(r"[A-Za-z\\]", after))
    if core != inner:
        return not (opens_another and inner[-1].isspace()) and _is_padded_formula(inner, after)
    if _STARTS_WITH_AMOUNT.match(inner) and _A_WORD.search(_outside_markup(inner)):
        two_prices = inner[-1].isdigit() and not has_markup and not _OPERATOR.search(inner)
        return not (opens_another or two_prices)
    return not (opens_another and _AMOUNT_AND_SIGNS.fullmatch(inner))


def may_become_formula(before: str, so_far: str) -> bool:
    """Of an unclosed dollar sign. A price must not hold back the rest of its paragraph."""
    if _MARKUP.search(so_far):
        return True
    if _ENDS_WITH_NUMBER.search(before) or _CANNOT_START.match(so_far):
        return False
    return not (reads_as_prose(so_far) if so_far[:1].isspace() else _PRICE_IN_PROSE.match(so_far))


def holds_price(so_far: str, after: str) -> bool:
    r"""Is the next dollar sign a price within the formula, as in `$3 \times $5$`?"""
    follows_an_operator = so_far[-1:].isspace() or so_far.endswith(("=", "+", "-", "(", "{"))
    return after[:1].isdigit() and follows_an_operator and bool(_MARKUP.search(so_far))


def reads_as_prose(latex: str) -> bool:
    """Words may name the quantities of a formula, as in `area = 3 \\times 4`."""
    bare = _outside_markup(latex)
    if _SENTENCE.search(bare):
        return True
    return bool(_A_WORD.search(bare)) and not (_OPERATOR.search(latex) or _MARKUP.search(latex))


def _is_padded_formula(inner: str, after: str) -> bool:
    """Prices are padded far more often than formulas, so the content must be mathematics."""
    core = inner.strip()
    if reads_as_prose(inner) or _AMOUNT_AND_SIGNS.fullmatch(inner):
        return False
    if _OVER_CELLS.search(core) or ("|" in (core[:1], core[-1:]) and core.count("|") % 2):
        return False
    if _STARTS_WITH_AMOUNT.match(inner):
        if re.match(r" \d", after) and not _MARKUP.search(inner):
            return _is_an_equation(inner) and core[-1].isalnum()
        if not inner[0].isspace() and _A_WORD.search(_outside_markup(inner)):
            return False
    return True


def _is_an_equation(inner: str) -> bool:
    is_prose = _A_WORD.search(inner)
    return "=" in inner and bool(_STARTS_WITH_TERM.match(inner)) and not is_prose


def _outside_markup(latex: str) -> str:
    return _COMMAND_OR_GROUP.sub("#", _COMMAND_OR_GROUP.sub("#", latex))
