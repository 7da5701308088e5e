"""Find the name in a self-introduction, in English, French or German.

The weaker the cue, the more the word itself must show that it is a name.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from app.text.words import folded

MAX_WORDS_IN_A_NAME = 5

_CUE = re.compile(
    r"""
    (?<!\w) (?<!\w')
    (?:
      (?P<sure>
          (?:my|mi) [ ] (?:(?:first|last|full|real|middle|family|nick)[ ]?|sur)?
            name (?:[ ]is|'?s|[ ]?[:=])
        | (?:i'?m|i[ ]am) [ ] (?:called|named)
        | je [ ] (?:m[' ]?app?ell?e?s?|me[ ](?:pr[eé])?nomme) | j'?m'?app?ell?e
        | mon [ ] (?:pr[eé]|sur)?nom (?:[ ]de[ ]famille)? (?:,?[ ]c'?est|[ ]est|[ ]?:)
        | ^ (?:pr[eé]nom|vorname|nachname|surname) [ ]?:
        | (?P<sure_in_german> ich [ ] hei(?:ß|ss?)e?
          | mein [ ] (?:vor|nach|familien|spitz)?name (?:[ ]ist?|[ ]lautet|:) )
      )
      | (?P<nickname> (?:can|just|please) [ ] call[ ]me | m'appeler )
      | (?P<i_am> i'm | i[ ]am | calls?[ ]me | je[ ]suis | app?ell?e[sz]?[- ]moi | on[ ]m'appelle
          | i[ ]go[ ]by )
      | (?P<im> im )  # Also German for "in the".
      | (?P<ich_bin> (?:ich[ ]bin(?:'?s)? | nennt?[ ]mich) (?P<article>[ ](?:die|der))? )
      | (?P<label> ^ (?:name|nom) [ ]?[:-] | name's | moi,?[ ]c(?:'?est)? | je[ ]me[ ]présente )
      | (?P<hier_ist> hier[ ](?:ist|spricht) (?:[ ](?:die|der))? )
      | (?P<it_is> this[ ]is | it'?s | c'est )
    )
    (?: (?<=[:=]) | (?![^\W_]|'\w) ) (?(sure) [\s,:.…=\u2013\u2014-]{0,8} | [ ,:]{0,3} )
    (?: (?:actually|really|just|also|btw|übrigens|eigentlich|en[ ]fait|u+[mh]+|euh+|ähm*)
        [\s,.…]{1,5} )?
    ["'«»„“(*_]{0,2} [ ]?
    """.replace("[ ] ", r"\s{1,3} "),
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_GREETING = re.compile(
    r"\b(?:hi+|hiya|hey+|hello|yo|hallo|hoi|moin|servus|grüezi|guten (?:tag|morgen)|salut|slt"
    r"|bonjour|bjr|coucou|good (?:morning|afternoon))(?: there| tutor)?\W{1,3}\Z",
    re.IGNORECASE,
)
# What follows these is a part in a story, or an opinion.
_SUPPOSING = re.compile(
    r"\b(?:if|say|suppose|pretend|imagine|assum\w+|si|disons|supposons|imaginons|pour|selon|après"
    r"|wenn|angenommen|sagen wir)(?: that| que| mal)?,? \Z",
    re.IGNORECASE,
)
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])++"
_WORD = re.compile(
    rf"(?:[ODLodl]'(?=\w\w))?{_LETTERS}(?:(?:-|'(?=[A-Z][a-z])){_LETTERS})*+(?!_?\d|_\w)"
)
_INITIALS = re.compile(
    r"(?:(?:[^\W\d_]\. ?|[B-HJ-Z] |(?i:mrs?|ms|dr|mme|herr|frau)\.? )(?=\w)){1,3}"
)
_END_OF_CLAUSE = re.compile(
    r"[ ]*(?:[^\w\s'=+*/^<>-]|['*_]+(?!\w)|$|(?:and|et|und|but|mais|aber|i|je|j|ich)\b)",
    re.MULTILINE | re.IGNORECASE,
)
_THEN_A_VALUE = re.compile(r"[ :,]*[(=<>$\d]|[ ](?:is|est|ist|sind|beträgt)\b")
_THEN_ENGLISH = re.compile(r",? (?:and|but|i|im)\b", re.IGNORECASE)
_THEN_NOTHING = re.compile(r"\W*\Z|,? (?:and i|et j[e']|i)\b", re.IGNORECASE)
_POSSESSIVE = re.compile(r"'s\b", re.IGNORECASE)
# Adjectives and nouns that no list could hold.
_WORD_ENDING = re.compile(
    r".{2}(?:ing|[^e]ed|ish|ese|ful|less|ous|able|ible|ive|ally|ist|tion|ment|ic|ican|nian|sian"
    r"|ung|heit|keit|isch|lich|erin|iker|aner|ler|zahl|wert|ique|eur|euse|aise?|oise?|ienn?e?)$"
)
_PARTICLES = frozenset(["van", "von", "de", "der", "den", "da", "di", "du", "le", "la", "el", "al"])
_PLAIN = str.maketrans("\u2019\u2018\u02bc\u00b4`\u00a0\u202f", "'''''  ")

Word = re.Match[str]


def introduced_names(text: str, problem_text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends."""
    text, done = text.translate(_PLAIN), 0
    in_problem: set[str] | None = None
    for cue in _CUE.finditer(text):
        first = _first_word(text, cue)
        if not first or cue.end() < done or _POSSESSIVE.match(text, first.end()):
            continue
        if in_problem is None:
            in_problem = {folded(word) for word in _WORD.findall(problem_text)}
        words = _whole_name(cue, first, in_problem)
        if _is_named_outright(words) if cue["sure"] else _is_introduced(cue, words, in_problem):
            done = words[-1].end()
            yield cue.end(), done


def _first_word(text: str, cue: re.Match[str]) -> Word | None:
    """After any initials or title."""
    initials = _INITIALS.match(text, cue.end()) if cue["sure"] else None
    return _WORD.match(text, (initials or cue).end())


def _is_named_outright(words: list[Word]) -> bool:
    """After "my name is", where most words are names, even those of the problem."""
    word = words[0][0]
    if _is_first_name(word):
        return True
    if _is_ordinary(word):
        return word.istitle() and len(word) > 3 and _ends_clause(words[-1])
    is_description = word.islower() and _is_description(word)
    return len(word) > 1 and (not is_description or _ends_clause(words[0]))


def _is_introduced(cue: re.Match[str], words: list[Word], in_problem: set[str]) -> bool:
    """After "I'm" and the like, where most words are not names."""
    text, first = cue.string, words[0]
    before = text[max(0, cue.start() - 24) : cue.start()]
    greeted, ends = bool(_GREETING.search(before)), _ends_clause(words[-1])
    if _SUPPOSING.search(before) or (cue["it_is"] and not greeted):
        return False
    # "It's Dave" and "hier ist Dave besser" also answer a question.
    points = cue["it_is"] or cue["hier_ist"]
    own = [word for word in words[1:] if _has_capital(word[0]) and not _is_ordinary(word[0])]
    if all(folded(word[0]) in in_problem for word in (first, *([] if points else own))):
        return greeted and ends and not points and _is_first_name(first[0])
    then_a_value = _THEN_A_VALUE.match(text, words[-1].end())
    if not _is_first_name(first[0]):
        return ends and not points and _is_unlisted_name(cue, words, greeted=greeted)
    if _is_ordinary(first[0]):  # As Will, Max and Mai are.
        stands_alone = (ends and not then_a_value) or len(words) > 1
        return _has_capital(first[0]) and stands_alone and (greeted or not cue["im"])
    return not points or ends or (greeted and bool(cue["hier_ist"]) and not then_a_value)


def _is_unlisted_name(cue: re.Match[str], words: list[Word], *, greeted: bool) -> bool:
    word = words[0][0]
    if len(word) < 3 or _is_ordinary(word) or _is_description(word):
        return False
    if cue["nickname"]:
        return True
    if not _has_capital(word) or cue["article"]:
        return False
    if cue["im"]:
        return bool(_THEN_ENGLISH.match(cue.string, words[-1].end()))
    # In German every noun has a capital, and so has whatever follows a label.
    has_surname = len(words) > 1 and _has_capital(words[-1][0]) and not _is_ordinary(words[-1][0])
    says_no_more = cue.start() == 0 and _THEN_NOTHING.match(cue.string, words[-1].end())
    return greeted or has_surname or bool(cue["i_am"] and says_no_more)


def _whole_name(cue: re.Match[str], first: Word, in_problem: set[str]) -> list[Word]:
    text, words, last = cue.string, [first], first
    in_german = cue["sure_in_german"] or cue["ich_bin"] or cue["hier_ist"]
    # Whoever gives a first name its capital gives the surname one too.
    may_be_lower = cue["sure"] or not (_has_capital(first[0]) or cue["hier_ist"] or cue["it_is"])
    for _ in range(MAX_WORDS_IN_A_NAME + 1):
        after_initial = len(last[0]) == 1 and text.startswith(". ", last.end())
        start = last.end() + 1 + after_initial
        word = _WORD.match(text, start) if text.startswith(" ", start - 1) else None
        if not word or len(words) == MAX_WORDS_IN_A_NAME:
            break
        previous, last, lower = last, word, folded(word[0])
        if lower in _PARTICLES or (len(lower) == 1 and _is_middle_initial(word)):
            continue
        ends, then_a_value = _ends_clause(word), _THEN_A_VALUE.match(text, word.end())
        if len(lower) == 1:
            belongs = ends and lower != "i" and not then_a_value
        elif _is_ordinary(word[0]) or lower in in_problem:
            follows_on = previous is words[-1] and not after_initial
            belongs = ends and word[0].istitle() and follows_on and not then_a_value
        elif _has_capital(word[0]):
            belongs = ends or not (in_german and then_a_value)
        else:
            fits = ends or _is_first_name(word[0]) or _then_ordinary(word)
            belongs = bool(may_be_lower) and fits and not after_initial
        if not belongs:
            break
        words.append(word)
    return words


def _is_middle_initial(letter: Word) -> bool:
    following = re.match(r" (\w+)", letter.string[letter.end() : letter.end() + 30])
    return letter[0] not in "IA" and letter[0].isupper() and bool(following)


def _then_ordinary(word: Word) -> bool:
    """As "smith" in "anna smith what is a mean", but not "spread" in "anna spread is 4"."""
    following = _WORD.match(word.string, word.end() + 1)
    if not following or following[0] == "the" or _THEN_A_VALUE.match(word.string, word.end()):
        return False
    return _is_ordinary(following[0]) and not _is_description(word[0])


def _ends_clause(word: Word) -> bool:
    return bool(_END_OF_CLAUSE.match(word.string, word.end()))


def _has_capital(word: str) -> bool:
    return word[0].isupper() and not word.isupper()


def _is_description(word: str) -> bool:
    return word.endswith(("é", "ée")) or bool(_WORD_ENDING.search(folded(word)))


def _is_first_name(word: str) -> bool:
    return folded(word).partition("-")[0] in _words("first_names")


def _is_ordinary(word: str) -> bool:
    return folded(word) in _words("ordinary_words")


@cache
def _words(name: str) -> frozenset[str]:
    text = Path(__file__).with_name(f"masking_{name}.txt").read_text(encoding="utf-8")
    return frozenset(folded(re.sub("#.*", "", text)).split())
