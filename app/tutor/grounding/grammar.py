"""The grammars that hold the embedded model's replies to a shape."""

import json
import re
from collections.abc import Iterable, Sequence

from app.tutor.tutor import Opening, Tutor

# The embedded model does not keep to "be brief", and each word costs the student time. A third
# sentence must be a question, so that a reply that would run on hands over to the student.
# Sentences are bounded too, so that one that loops still ends before the token limit.
# They hold no tags, because a reply that only echoes its steering would leave nothing to show.
QUESTION_WORDS = '"What" | "How" | "Why" | "Which" | "Can" | "Do"'
_WORDS = r'words ::= [^.?!<" \u00A0] ([^.?!<] | [0-9] "." [0-9]){1,240}'
THREE_SENTENCES = rf"""
root ::= sentence (space sentence (space question)?)?
question ::= ({QUESTION_WORDS}) " " words "?"
sentence ::= words [.?!]
{_WORDS}
space ::= " " | "\n" | "\n\n"
"""
# With no opening of an intent's, the statement is about the student, and so is seldom a hint.
_ABOUT_THEM = ("You", "You're", "You've", "Your", "That", "That's", "I")
# After a bare "What", the model would begin its struck reply again: "What a good start, but".
_ONLY_ASKING = '"What do you" | "What could you" | "How could you" | "How did you" | "Can you"'
# Only letters, since a model that may not write 12 writes ¹², which no check would read.
_WORDS_WITHOUT_NUMBERS = r"""words ::= word (" " word){0,30}
word ::= [A-Za-z\u00C0-\u017F,'\u2019-]{1,20}"""


def reply_grammar(tutor: Tutor, intents: Sequence[str]) -> str | None:
    """The design's own, unless every intent has its opening words."""
    if not (openings := _openings(tutor, intents)):
        return tutor.model.grammar
    statements = [opening.say for opening in openings if opening.say] or [_ABOUT_THEM]
    parts = [f'({_one_of(starts)}) " " words [.!]' for starts in statements]
    if not any(opening.ends for opening in openings):
        parts += [f'({starts}) " " words "?"' for starts in _questions(tutor, openings)[:2]]
    return "root ::= " + ' " " '.join(parts) + f"\n{_WORDS}"


def question_grammars(tutor: Tutor, intents: Sequence[str]) -> tuple[str, str]:
    """One sentence, to end a reply anew: with numbers, and with none in case that is struck too."""
    openings = _openings(tutor, intents)
    if ending := next((opening for opening in openings if opening.ends), None):
        starts, mark = _one_of(ending.say), "[.!]"
    else:
        starts, mark = _questions(tutor, openings)[0], '"?"'
    root = f'root ::= ({_ONLY_ASKING if starts == QUESTION_WORDS else starts}) " " words {mark}'
    return f"{root}\n{_WORDS}", f"{root}\n{_WORDS_WITHOUT_NUMBERS}"


def _openings(tutor: Tutor, intents: Sequence[str]) -> list[Opening]:
    known = tutor.grounding.openings if tutor.grounding else {}
    return [known[name] for name in known if name in intents] if {*intents} <= {*known} else []


def _questions(tutor: Tutor, openings: Sequence[Opening]) -> list[str]:
    if own := [_one_of(opening.ask) for opening in openings if opening.ask]:
        return own
    # The design's question words may be translated.
    usual = re.search(r"^question ::= \((.*)\)", tutor.model.grammar or "", re.MULTILINE)
    return [usual[1] if usual else QUESTION_WORDS]


def _one_of(starts: Iterable[str]) -> str:
    return " | ".join(json.dumps(start) for start in starts)
