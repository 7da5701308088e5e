"""What the exact checks find in a student's message, in words for the tutor's model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from app.content.problem import Problem
from app.maths.comparing import written
from app.maths.prose import in_signs
from app.text.words import stems
from app.tutor.conversation import Conversation
from app.tutor.fast.checks import question_in
from app.tutor.fast.conclusion import conclusion_of
from app.tutor.fast.evidence import MAX_STUDENT_LENGTH, checked_as_meant
from app.tutor.fast.goal import goal_of
from app.tutor.fast.reference import numbers_in, reference_of, without_bold
from app.tutor.fast.results import SUPPOSING, WORKED_ON, check_results
from app.tutor.fast.stated import Stated, stated_in
from app.tutor.fast.sums import SUMMARIES

_MOST = 2
_ASKS = re.compile(r"\?|\b(?:what|whats|how much|can you|could you|calculate|work out|tell me)\b")
_PART = re.compile(r"\b(?:first|last|only|both|other|best|worst|together)\b")
_CONCLUDES = re.compile(r"\b(?:so|therefore|because|which means)\b")
_GUESS = re.compile(r"\W*is (?:it|the answer) \W?\d")


@dataclass(frozen=True)
class MessageFacts:
    lines: tuple[str, ...] = ()
    # Of the message, if the checks can tell. Right sums say nothing of the method.
    verdict: Literal["right", "right sums", "wrong"] | None = None


@dataclass(frozen=True)
class TableSummary:
    """Of a column or row of the problem's table."""

    heading: str
    name: str
    value: float

    def __str__(self) -> str:
        return f"The {self.name} for {self.heading} is {written(self.value)}."


def facts_of(conversation: Conversation) -> MessageFacts:
    problem, student = conversation.problem, conversation.latest.words
    if len(student) > MAX_STUDENT_LENGTH:
        return MessageFacts()
    replies = (past.reply for past in reversed(conversation.earlier) if past.reply)
    tutor = in_signs(without_bold(next(replies, "")[-400:]))
    student, signs, checks = checked_as_meant(without_bold(student), tutor, reference_of(problem))
    said = stated_in(student, goal_of(problem).names)
    every = [*checks.every, *check_results(problem, tutor, said)]
    earlier = [past.words[:MAX_STUDENT_LENGTH] for past in conversation.earlier[-3:]]
    conclusion = conclusion_of(problem, student, said, tutor, earlier)

    if wrong := [each.stated for each in every if each.verdict != "right"]:
        named = (
            f"The student's {written(value)} is wrong." for value in wrong if value is not None
        )
        return MessageFacts(
            tuple(dict.fromkeys(named))[:_MOST] or ("The student's working is wrong.",), "wrong"
        )
    if conclusion == "other":
        whose = "The student's sums are right, but their" if every else "The student's"
        return MessageFacts((f"{whose} answer is wrong.",), "wrong")
    if conclusion == "reached":
        return MessageFacts(("The student's answer is right.",), "right")
    sums = ("The student's sums are right.",) if checks.every else ()
    if _misses_the_answer(problem, said, tutor, is_worked_out=bool(sums)):
        # With working, it may still be a step of a way of their own.
        missed = f"{said[-1].value.text} is not the answer."
        return MessageFacts((*sums, missed), "right sums" if sums else "wrong")
    if sums:
        return MessageFacts(sums, "right sums")
    if every:
        is_all = not _CONCLUDES.search(signs)
        return MessageFacts(
            ("The student's numbers are right.",), "right" if is_all else "right sums"
        )
    if not _ASKS.search(signs):
        return MessageFacts()
    alone = (chain[0] for chain in checks.chains if len(chain) == 1)
    sums_asked = [
        f"{side.text} = {written(side.value)}"
        for side in alone
        if side.value is not None and not side.is_number
    ]
    is_of_a_part = numbers_in(signs) or SUPPOSING.search(signs) or _PART.search(signs)
    summaries = () if is_of_a_part else summaries_named(problem, signs)
    return MessageFacts(tuple(sums_asked or map(str, summaries))[:_MOST])


def _misses_the_answer(
    problem: Problem, said: Sequence[Stated], tutor: str, *, is_worked_out: bool
) -> bool:
    """Whether it ends on a number that is nowhere in the solution, and answers nothing else."""
    if not said or problem.kind != "well-structured" or numbers_in(question_in(tutor)):
        return False
    reference, last = reference_of(problem), written(abs(said[-1].value.size))
    if reference.results.has(last) or reference.given.has(last):
        return False
    # The tutor may have asked for a step, so a number by itself is a guess only if it is asked.
    is_alone = len(said) == 1 and len(numbers_in(said[0].clause)) == 1
    return is_worked_out or (is_alone and bool(_GUESS.match(said[0].clause)))


def summaries_named(problem: Problem, signs: str) -> Iterator[TableSummary]:
    """As in "Ivan's mean", but not "the mean of Ivan's differences"."""
    if WORKED_ON.search(signs):
        return
    words = stems(signs)
    for heading, data in reference_of(problem).table.items():
        if (subject := stems(heading)) and subject <= words:
            for name, summary in SUMMARIES.items():
                if re.search(rf"\b{name}\b", signs):
                    yield TableSummary(
                        heading.capitalize(), name.replace("add", "total"), summary(data)
                    )
