"""Find the name in a self-introduction, in English, French or German."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

MAX_WORDS_IN_A_NAME = 4

_CUE = re.compile(
    r"""
    (?<![\w'])
    (?:
      (?P<sure>
          (?:my|mi) [ ] (?:(?:first|last|full|real|middle|family|nick)[ ]?|sur)?
            name (?:[ ]is|'?s|[ ]?[:=])
        | (?:i'?m|i[ ]am) [ ] (?:called|named) | (?:can|just|please) [ ] call[ ]me
        | je [ ] (?:m[' ]?app?ell?es?|me[ ](?:pr[eé])?nomme) | j'?m'?app?ell?e
        | mon [ ] (?:pr[eé]|sur)?nom (?:[ ]de[ ]famille)? (?:,?[ ]c'?est|[ ]est|[ ]?:)
        | ich [ ] hei(?:ß|ss?)e? | mein [ ] (?:vor|nach|familien|spitz)?name (?:[ ]ist?|[ ]lautet|:)
        | ^ (?:name|nom|pr[eé]nom|vorname) [ ]?:
      )
      | (?P<also_german> im ) | (?: i'm | i[ ]am | call[ ]me | name's | i[ ]go[ ]by )
      | (?: je[ ]suis | moi,?[ ]c'?est | app?ell?e[sz]?[- ]moi | m'appeler )
      | (?: ich[ ]bin(?:'?s)? | hier[ ](?:ist|spricht) | nennt?[ ]mich ) (?:[ ](?:die|der))?
      | (?P<greeted> this[ ]is | it'?s | c'est )
    )
    (?: (?<=[:=]) | (?![\w']) ) [ ,:]{0,3}
    (?: (?:actually|really|just|also|btw|übrigens|eigentlich|en[ ]fait) [ ] )? ["«„“*]? [ ]?
    """.replace("[ ] ", r"\s{1,3} "),
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_GREETING = re.compile(r"\b(?:hi+|hey+|hello|hallo|hoi|salut|bonjour|coucou)\W{1,3}\Z", re.I)
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])++"
_WORD = re.compile(rf"(?:[odl]'(?=\w\w))?{_LETTERS}(?:-{_LETTERS})*+(?![\d_])", re.IGNORECASE)
_END_OF_CLAUSE = re.compile(
    r"[ ]*(?:[^\w\s'=+*/^<>-]|$|(?:and|et|und|but|mais|aber|i|je|ich)\b)", re.M
)
# Adjectives and nouns that someone wrote with a capital, and that no list could hold.
_WORD_ENDING = re.compile(
    r".{2}(?:ing|ed|ish|ese|ful|less|ous|able|ible|ive|ally|ist|ung|heit|keit|isch|lich|erin|ique)$"
)
_PARTICLES = frozenset(["van", "von", "de", "der", "den", "da", "di", "du", "le", "la", "el", "al"])
_PLAIN = str.maketrans("\u2019\u2018\u02bc\u00b4`\u00a0\u202f", "'''''  ")


def introduced_names(text: str, problem_text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends."""
    text, done = text.translate(_PLAIN), 0
    in_problem: set[str] | None = None
    for cue in _CUE.finditer(text):
        first = _WORD.match(text, cue.end())
        greeted = _GREETING.search(text, max(0, cue.start() - 12), cue.start())
        if not first or first.start() < done or (cue["greeted"] and not greeted):
            continue
        if not (_follows_a_sure_cue(first[0]) if cue["sure"] else _looks_like_a_name(first[0])):
            continue
        # "im Diagramm" is German for "in the diagram".
        if cue["also_german"] and not (greeted or _is_first_name(_folded(first[0]))):
            continue
        if in_problem is None:
            in_problem = {_folded(word) for word in _WORD.findall(problem_text)}
        words = _whole_name(text, first, in_problem)
        # "If I'm Mike, ..." takes a part in the problem.
        if cue["sure"] or greeted or any(_folded(it[0]) not in in_problem for it in words):
            done = words[-1].end()
            yield first.start(), done


def _follows_a_sure_cue(word: str) -> bool:
    folded = _folded(word)
    if _is_first_name(folded) or folded not in _words("ordinary_words"):
        return len(word) > 1
    return word.istitle() and len(word) > 3


def _looks_like_a_name(word: str) -> bool:
    """After "I'm", where most words are not names."""
    folded = _folded(word)
    capital = word[0].isupper() and not word.isupper()
    if folded in _words("ordinary_words"):
        return capital and _is_first_name(folded)
    if _is_first_name(folded):
        return True
    return capital and len(word) > 2 and not _WORD_ENDING.search(folded)


def _whole_name(text: str, first: re.Match[str], in_problem: set[str]) -> list[re.Match[str]]:
    words, last = [first], first
    for _ in range(MAX_WORDS_IN_A_NAME + 1):
        word = _WORD.match(text, last.end() + 1) if text.startswith(" ", last.end()) else None
        if not word or len(words) == MAX_WORDS_IN_A_NAME:
            break
        last, folded = word, _folded(word[0])
        if folded in _PARTICLES:
            continue
        ends = bool(_END_OF_CLAUSE.match(text, word.end()))
        capital = word[0][0].isupper() and not word[0].isupper()
        if len(folded) == 1:
            belongs = ends and folded != "i"
        elif folded in _words("ordinary_words") or folded in in_problem:
            belongs = ends and word[0].istitle()
        else:
            belongs = ends or capital or _is_first_name(folded) or _then_ordinary(text, word)
        if not belongs:
            break
        words.append(word)
    return words


def _then_ordinary(text: str, word: re.Match[str]) -> bool:
    """As "smith" in "anna smith what is a mean", but not "variance" in "anna variance is 4"."""
    following = _WORD.match(text, word.end() + 1)
    folded = _folded(following[0]) if following else ""
    return folded in _words("ordinary_words") and folded not in ("is", "est", "ist", "the")


def _is_first_name(folded: str) -> bool:
    return folded.partition("-")[0] in _words("first_names")


def _folded(word: str) -> str:
    decomposed = unicodedata.normalize("NFKD", word.casefold())
    return "".join(char for char in decomposed if not unicodedata.combining(char))


@cache
def _words(name: str) -> frozenset[str]:
    text = Path(__file__).with_name(f"masking_{name}.txt").read_text(encoding="utf-8")
    return frozenset(_folded(re.sub("#.*", "", text)).split())
