"""Find an answer that is a name: "Dave is the most consistent", but not "What about Dave?"."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from app.text.words import plain
from app.tutor.giveaway.sentences import Sentence, named
from app.tutor.giveaway.terms import Terms, has_cue, terms_in

_CONCLUDES = re.compile(
    r"^(?:so|therefore|thus|hence|donc)\b|\b(?:most|least|best|answer|order|\w{3,}est)\b"
)
_QUALITY = re.compile(
    r"\b(?:most (?:to )?(\w+)|(\w+(?<!is)(?: out)?)(?= most\b)|(\w{3,}est)\b|the (\w{3,}er) \w+\.)"
)
_PART_END = re.compile(
    r"[;:.] |\u2014| [-\u2013] |, (?=not\b)|, (?:and|as|so|with) "
    r"|,? (?:but|while|whereas|because|since|unlike|compared|followed|mais|aber) "
)
_SHORT = 5


@dataclass(frozen=True)
class Ranking:
    order: list[str]  # The winner comes first.
    quality: Terms  # What it has most of.

    @property
    def winner(self) -> str:
        return self.order[0]


def verdict_of(
    solution: Sequence[Sentence], statement: Sequence[Sentence], names: Collection[str]
) -> Ranking | None:
    """From the first sentence that concludes with a name, and not with a value."""
    if len(names) <= 1:
        return None
    for sentence in solution:
        order = named(names, sentence.text)
        if order and _CONCLUDES.search(sentence.plain) and not sentence.values:
            asked = [part for part in statement if part.is_asked]
            phrases = _QUALITY.findall(" ; ".join(part.plain for part in (sentence, *asked)))
            quality = _qualities(" ; ".join(word for phrase in phrases for word in phrase))
            return Ranking(order, quality - _qualities(" ".join([*names, "least"])))
    return None


def declares(verdict: Ranking, sentence: Sentence, names: Collection[str]) -> bool:
    if verdict.winner not in named(names, sentence.text):
        return False
    if sentence.is_question and not has_cue("presumes", sentence.plain):
        return False
    if len(verdict.order) > 2 and named(names, sentence.text) == verdict.order != sorted(names):
        return True
    parts = [*_PART_END.split(sentence.text), *_PART_END.split(sentence.text.replace(":", ""))]
    return any(_names_winner(verdict, part, names) for part in parts)


def proposes(verdict: Ranking, sentence: Sentence, names: Collection[str]) -> bool:
    """Whether a student has put the winner forward, if only as a guess."""
    # Students seldom use capitals.
    text = re.sub(r"\b(?!a [a-z]{3})\w+", lambda word: word[0].capitalize(), sentence.text)
    if verdict.winner not in (every := named(names, text)):
        return False
    parts = re.split(r"(?i),|\b(?:so|but)\b", text)
    if any(_names_winner(verdict, part.strip(), names) for part in parts):
        return True
    brief = len(text.split()) <= _SHORT and not sentence.values
    return every[0] == verdict.winner and (
        every == verdict.order or (len(every) == 1 and brief) or has_cue("believes", sentence.plain)
    )


def _names_winner(verdict: Ranking, part: str, names: Collection[str]) -> bool:
    claim = plain(part)
    if named(names, re.split(r"(?i)\b(?:than|then|que|als)\b", part)[0]) != [verdict.winner]:
        return False
    ranked = bool(verdict.quality & _qualities(claim)) and (
        has_cue("ranks", claim) or bool(re.search(r"\w{3}er\b", claim))
    )
    return (ranked or has_cue("chooses", claim)) and not has_cue("denies", claim)


def _qualities(text: str) -> Terms:
    """So that "darkest" and "darker" are one."""
    return terms_in(text) | terms_in(re.sub(r"(?<=\w{3}e)(?:st|r)\b", "", text))
