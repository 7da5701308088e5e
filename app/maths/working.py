"""Find the working in a text: its expressions, in chains joined by equals signs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from app.maths.arithmetic import NAMES, Token, Unreadable, letters_in, value_of

NUMBER = r"(?<![\d.])(?:[0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15})(?!\d)"
_TIME_OR_RATIO = rf"{NUMBER}(?::{NUMBER}| : {NUMBER}){{1,9}}"
_PIECE = re.compile(rf"(?P<terms>{_TIME_OR_RATIO})|{NUMBER}|[a-z]+|~ \?|\S")
_LONE_LETTER = re.compile(r"(?<![a-z\d])([a-z])(?= ?[-+*/^=)])|[-+*/=(] ?([a-z])(?![a-z])")
# The 3g of "12 + 3g" is not three grams, and nor is the 3g of "2a + 3g".
_TERM = re.compile(r"\d ?[-+] ?\d+([a-z])\b|\d([a-z]) ?[-+] ?\d+(?![\w.])|\d([a-fjnq-z])\b")
_GOES_ON = re.compile(r" ?[-+*/] ?\d")
_UNIT_LETTERS = frozenset("mglshpk")
_SHORT_WORDS = frozenset({"an", "as", "at", "am", "by", "my", "be", "cm", "km", "st", "nd", "rd"})
_SIGNS = frozenset("+-*/^%()[]{}|")
# Enough that unequal expressions differ at one of them. One is negative, to tell |x| from x.
_POINTS = 5


@dataclass
class Side:
    """One expression."""

    pieces: list[str] = field(default_factory=list)
    # One of "=", "<", ">", "~" (in words) and "~ ?" (roughly), unless it starts a chain.
    joined_by: str = ""
    has_unit: bool = False
    next_word: str = ""

    @cached_property
    def text(self) -> str:
        spaced = "".join(f" {it} " if it in "+-*" else it for it in self.pieces)
        text = re.sub(r"(^|[(*/^] ?) - ", r"\1-", spaced).strip()
        text = re.sub(r"frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", text)
        return re.sub(r"(?<![\w)])\(([\w.]+)\)", r"\1", text)

    @cached_property
    def letters(self) -> frozenset[str]:
        return letters_in(self.pieces)

    @cached_property
    def numbers(self) -> list[str]:
        return [it for it in self.pieces if it[-1].isdigit()]

    @cached_property
    def is_number(self) -> bool:
        rest = [it for it in self.pieces if it not in "(){}%"]
        return len(self.numbers) == 1 and rest in (self.numbers, ["-", *self.numbers])

    @cached_property
    def value(self) -> float | None:
        return None if self.letters else evaluated(self.pieces, {})

    @cached_property
    def samples(self) -> list[float] | None:
        """Its values at a few fixed points."""
        if not self.letters:
            return None if self.value is None else [self.value] * _POINTS
        points = ({it: _point(it, n) for it in self.letters} for n in range(_POINTS))
        values = [evaluated(self.pieces, point) for point in points]
        return None if None in values else [it for it in values if it is not None]


Chain = list[Side]


@dataclass(frozen=True)
class Working:
    chains: list[Chain]
    whole: bool  # False if there was more than could be checked in the time.


def working_in(signs: str, budget: int, letters: frozenset[str] = frozenset()) -> Working:
    """`signs` is from `in_signs`, and `letters` are known to be variables.

    The budget counts pieces, times the points that they are tried at, and a little for each side.
    """
    chains: list[Chain] = []
    for chain in _chains(signs, letters):
        budget -= sum(len(it.pieces) * (_POINTS if it.letters else 1) + 3 for it in chain)
        if budget < 0:
            return Working(chains, whole=False)
        chains.append(chain)
    return Working(chains, whole=True)


def evaluated(pieces: Sequence[str], variables: Mapping[str, Fraction]) -> float | None:
    tokens: list[Token] = [Fraction(it) if it[-1].isdigit() else it for it in pieces]
    try:
        value = float(value_of(tokens, variables))
    except (Unreadable, ArithmeticError):
        return None
    return value if abs(value) < 1e100 else None


def _point(letter: str, n: int) -> Fraction:
    return Fraction(pow(ord(letter), n + 2, 1009) + 17, -97 if n == 1 else 97)


def _chains(signs: str, letters: frozenset[str]) -> Iterator[Chain]:
    lone = {"".join(it) for it in _LONE_LETTER.findall(signs)} | letters
    if terms := {"".join(it) for it in _TERM.findall(signs)} - {"s"}:
        lone |= terms | set(re.findall(r"\d([a-z])\b", signs))
    chain, end = [Side()], -1
    for match in _PIECE.finditer(signs):
        piece, glued, end = match[0], match.start() == end, match.end()
        side = chain[-1]
        last = side.pieces[-1] if side.pieces else ""
        after_value = last not in NAMES[1:] and (last[-1:].isalnum() or last in (")", "%"))
        if match["terms"]:
            # Its numbers are in no sum. A "+" keeps what follows from being checked without it.
            yield from _tidied(chain if side.joined_by and not last else chain[:-1])
            yield from ([Side([term.strip()])] for term in piece.split(":"))
            chain = [Side(["+"] if _GOES_ON.match(signs, end) else [])]
        elif piece == "_" or (glued and last[-1:].isdigit() and piece in _UNIT_LETTERS - lone):
            side.has_unit = True
        elif piece[0] in "=~<>":
            # In "add 3 to get 2x = 8", the words part two statements.
            if side.joined_by[:1] == "~" and piece[0] != "~" and any(map(_has_letter, chain)):
                yield from _tidied(chain[:-1])
                chain = [side]
            elif piece[0] == "~" and len(chain) > 1 and _has_letter(chain[0]):
                yield from _tidied(chain)
                chain = []
            chain.append(Side(joined_by=piece))
        elif piece in _SIGNS or piece in NAMES:
            if piece == "(" and after_value and not glued and last != ")":
                yield from _tidied(chain)  # An aside, as in "14 (70/5)".
                chain = [side := Side()]
            # A dash after a name or at the start of a line is punctuation.
            if piece != "-" or last or side.joined_by or signs[end : end + 1] != " ":
                side.pieces.append(piece)
        elif piece[-1] in "0123456789" or _is_algebra(piece, lone):
            is_number = piece[-1].isdigit()
            if after_value and (is_number or not glued):
                side.next_word = piece
                yield from _tidied(chain)
                chain = [side := Side()]
            side.pieces += [piece] if is_number else piece
        else:
            side.next_word = piece
            yield from _tidied(chain)
            chain = [Side()]
    yield from _tidied(chain)


def _has_letter(side: Side) -> bool:
    """`Side.letters` is cached, and this side may still grow."""
    return bool(letters_in(side.pieces))


def _is_algebra(word: str, lone: set[str]) -> bool:
    if len(word) == 1:
        return "a" <= word <= "z"
    return len(word) == 2 and word not in _SHORT_WORDS and set(word) <= lone


def _tidied(chain: Chain) -> Iterator[Chain]:
    if not chain:
        return
    first, last = chain[0].pieces, chain[-1].pieces
    # Brackets that belong to the sentence.
    if first[:1] == ["("] and first.count("(") > first.count(")"):
        del first[0]
    if last[-1:] == ["("] or (last[-1:] == [")"] and last.count(")") > last.count("(")):
        del last[-1]
    sides = [it for it in chain if it.pieces]
    if any(it.numbers or len(it.pieces) > 1 for it in sides):
        yield sides
