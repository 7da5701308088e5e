"""Tell a worked solution's answer from the steps to it. Problems have no field for either."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from app.tutor.giveaway.sentences import MAX_CHARACTERS, Clause, Sentence, is_listed, sentences_of
from app.tutor.giveaway.values import Value, ValueRole

_MAX_LINES = 100
# A solution may also say where the tempting methods lead, and what else would do.
_ASIDE = re.compile(
    r"\b(?:wrongly|mistake\w*|tempting|common error|gives only|(?:picks?|ties) [A-Z]\w*)\b"
    r"|^(?:Also acceptable|Check\b)"
)
_CONCLUDES = re.compile(r"^(?:So|Therefore|Thus|Hence|Donc|Also)\b|\banswer\b|=")


@dataclass(frozen=True)
class SolutionLine:
    sentences: list[Sentence]

    @property
    def heading(self) -> str:
        """The "Mike" of "Mike: mean 14"."""
        heading, colon, _ = self.sentences[0].text[:30].partition(":")
        return heading if colon else ""


def lines_of(solution: str) -> list[SolutionLine]:
    """Without its asides."""
    lines: list[SolutionLine] = []
    since_list = None
    for text in solution[:MAX_CHARACTERS].splitlines()[:_MAX_LINES]:
        listed, kept = is_listed(text), []
        for sentence in sentences_of(text):
            since_list = 0 if listed else None if since_list is None else since_list + 1
            # A list of results is followed by its conclusion, and then by remarks.
            remark = (since_list or 0) > 1 and sentence.values and not sentence.formulas
            if not (
                _ASIDE.search(sentence.text) or (remark and not _CONCLUDES.search(sentence.text))
            ):
                kept.append(sentence)
        if kept:
            lines.append(SolutionLine(kept))
    return lines


def final_values(
    lines: list[SolutionLine], names: Collection[str], is_given: Callable[[Value], bool]
) -> Iterator[Value]:
    """Those that its last line of results ends on, or else each line of a list by name."""

    def ends(clause: Clause) -> list[Value]:
        shown = [
            it for it in clause.values if it.role not in (ValueRole.OPERAND, ValueRole.CALCULATION)
        ]
        stated = [it for it in shown if it.role is not ValueRole.MENTIONED]
        alone = shown if len(clause.signs.split()) < 4 else []
        return stated or [it for it in shown if not is_given(it)] or alone

    def ending(line: SolutionLine) -> list[Value]:
        for sentence in reversed(line.sentences):
            tail = re.split(r"\b[Ss]o " + "|[,;] " * (line.heading in names), sentence.text)[-1]
            for part in (Sentence(tail), sentence):
                if found := [value for it in part.clauses for value in ends(it)]:
                    return found
                if line.heading in names and part.values:
                    return part.values[-1:]
            if sentence.formulas:
                break
        return []

    concluding = [it for it in lines if ending(it)]
    if concluding and concluding[-1].heading in names:
        yield from (value for it in concluding if it.heading in names for value in ending(it))
    elif concluding:
        yield from ending(concluding[-1])
