"""Check a small model's reply by sentences, and keep what comes before its first mistake."""

import re
from typing import NamedTuple

from app.maths.prose import in_signs
from app.text.words import plain
from app.tutor.conversation import Conversation
from app.tutor.fast.checks import check
from app.tutor.fast.goal import goal_of
from app.tutor.fast.reference import Numbers, numbers_in, reference_of
from app.tutor.fast.results import check_results
from app.tutor.fast.stated import names_in, stated_in
from app.tutor.giveaway.by_name import Ranking, declares
from app.tutor.giveaway.detect import giveaways
from app.tutor.giveaway.sentences import Sentence
from app.tutor.grounding.facts import MessageFacts, summaries_named
from app.tutor.grounding.struck import Struck

_SENTENCE = re.compile(r"\s*\S.*?(?:[.?!](?=\s)|\Z)", re.DOTALL)
_CONFIRMS = re.compile(
    r"\b(?:correct(?:ly)?|exactly right|perfect|spot on|right track|got it|^yes|^right|^exactly"
    r"|(?:thats|youre|is|are|it|absolutely) right)\b"
)
_PRAISE = re.compile(r"\b(?:well done|good|great|nice)\b")
_BLAME = re.compile(r"\b(?:mistake|error|wrong|incorrect(?:ly)?|not (?:quite|right|correct))\b")
_DENIAL = re.compile(r"\b(?:not|isnt|arent|no|almost|nearly|but|however|if|whether|to correct)\b")
_ARITHMETIC = re.compile(
    r"\b(?:arithmetic|calculat\w+|sums?|added|subtracted|multiplied|divided)\b"
)
# "What went wrong is that" opens a correction which the strategy has asked for.
_EXCUSE = re.compile(r"\b(?:no|without|if|whether|went)\b")
_INVITES = re.compile(
    r"(?:now,? |but |so,? )?(?:lets|take another|try|think|look|here is a hint)\b"
)
_QUOTING = re.compile(r"\byou(?:ve)? (?:said|say|wrote|written|got|think|mentioned|suggest\w*)\b")
# A sentence is shown as it comes, up to the first word that could make it false.
_CHECKABLE = re.compile(
    r"(?i)[\d$£€]|\b(?:correct|exactly|perfect|spot|well|good|great|nice|right|yes|mistake|error"
    r"|wrong|incorrect|not|student|got|one\b|two|three|four|five|six|seven|eight|nine|ten\b|eleven"
    r"|twelve|thirt|fift|twenty|forty|hundred|thousand|half)"
)
_FEW = 10  # Up to here, a whole number is more often a count than a result.


class Sifted(NamedTuple):
    kept: str
    struck: Struck | None


class Sieve:
    def __init__(
        self, conversation: Conversation, facts: MessageFacts, *, strikes_answer: bool
    ) -> None:
        self._conversation, self._strikes_answer = conversation, strikes_answer
        self._problem, self._verdict = conversation.problem, facts.verdict
        own = [*(past.words for past in conversation.earlier[-10:]), conversation.latest.words]
        self._said = _numbers(" ; ".join(own))
        self._told = _numbers(" ; ".join(facts.lines))
        self._goal = goal_of(self._problem)
        self._names = [name.capitalize() for name in self._goal.names]
        self._causes: dict[str, str] = {}

    def sift(self, reply: str, *, finished: bool) -> Sifted:
        sentences = _SENTENCE.findall(reply)
        unfinished = "" if finished or not sentences else sentences.pop()
        for place, sentence in enumerate(sentences):
            if sentence not in self._causes:
                self._causes[sentence] = self._mistake_in(Sentence(sentence.strip()))
            if cause := self._causes[sentence]:
                struck = Struck(sentence=sentence.strip(), cause=cause)
                return Sifted("".join(sentences[:place]), struck)
        return Sifted("".join(sentences) + self._safe_start(unfinished), None)

    def _safe_start(self, unfinished: str) -> str:
        whole_words = re.sub(r"\S*$", "", unfinished)
        named = (re.search(rf"\b{name}\b", whole_words) for name in self._names)
        risks = [risk.start() for risk in (_CHECKABLE.search(whole_words), *named) if risk]
        return whole_words[: min(risks, default=None)].rstrip()

    def _mistake_in(self, sentence: Sentence) -> str:
        """Empty if none is found."""
        problem, reference = self._problem, reference_of(self._problem)
        given_away = giveaways(self._conversation, sentence.text) if self._strikes_answer else ()
        if any(each.kind == "answer" for each in given_away):
            return "It gives the answer away."
        signs, words = in_signs(sentence.text), plain(sentence.text)
        if "the student" in words:
            return "It speaks of the student, and not to them."
        said = stated_in(sentence.text, self._goal.names)
        checks = [*check(signs, "", reference.working).every, *check_results(problem, "", said)]
        # To ask about the student's mistake, or to name it, is not to make it.
        repeats = sentence.is_question or _QUOTING.search(words) or _BLAME.search(words)
        for each in checks:
            is_theirs = each.stated is not None and self._said.has(f"{abs(each.stated):f}")
            if each.verdict != "right" and not (repeats and is_theirs):
                return each.finding
        # Stricter than with a student: a sentence that is struck by mistake does no harm.
        numbers = numbers_in(signs)
        has_own = any(not (repeats and self._said.has(each)) for each in numbers)
        for summary in summaries_named(problem, signs):
            if has_own and not any(map(Numbers([summary.value]).has, numbers)):
                return str(summary)
        if sentence.is_question:
            return ""
        if cause := self._unearned_verdict(words):
            return cause
        if (ranking := self._goal.ranking) and not repeats:
            for name in self._names:
                is_named = declares(Ranking([name], ranking.quality), sentence, self._names)
                if is_named and name != ranking.winner:
                    return f"{name} is not the solution's answer."
        is_specific = numbers or names_in(signs, self._goal.names)
        is_claim = is_specific and not (repeats or _INVITES.match(words))
        if is_claim and not (checks or self._is_known(sentence, numbers)):
            return "No check bears it out."
        right = Numbers(each.stated for each in checks if each.stated is not None)
        known = (reference.given, reference.results, reference.derived, self._said, self._told)
        for number in numbers:
            is_count = number.isdigit() and (int(number) <= _FEW or number == "100")
            if not (is_count or any(each.has(number) for each in (*known, right))):
                return f"No check bears out {number}."
        return ""

    def _unearned_verdict(self, words: str) -> str:
        """Empty if it gives none."""
        is_right = self._verdict == "right" or (
            self._verdict == "right sums" and _ARITHMETIC.search(words)
        )
        if not is_right and _says(_CONFIRMS, words):
            return "It calls right what no check found right."
        if self._verdict == "wrong" and _says(_PRAISE, words):
            return "It praises what the checks found wrong."
        if self._verdict != "wrong" and _says(_BLAME, words, unless=_EXCUSE):
            return "It faults what no check found wrong."
        return ""

    def _is_known(self, sentence: Sentence, numbers: list[str]) -> bool:
        """Whether it repeats right work, a fact that was asked for, or the solution's answer."""
        if self._verdict == "right":
            return True
        if not numbers:
            ranking = self._goal.ranking
            return bool(ranking and declares(ranking, sentence, self._names))
        finals = Numbers(final.value.size for final in self._goal.finals)
        is_told = self._verdict is None and all(map(self._told.has, numbers))
        return is_told or all(map(finals.has, numbers))


def _says(phrase: re.Pattern[str], words: str, unless: re.Pattern[str] = _DENIAL) -> bool:
    """Not after a denial, as in "almost correct". One that comes later undoes nothing."""
    found = phrase.search(words)
    return bool(found and not unless.search(words[: found.end()]))


def _numbers(text: str) -> Numbers:
    return Numbers(map(float, numbers_in(in_signs(text))))
