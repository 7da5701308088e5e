"""The tags that mark off parts of a prompt: students cannot type them, and never see them."""

import re
from collections.abc import Sequence

from app.llm.reasoning import without_half_a_mark, without_reasoning

STEERING_TAG = "teaching_notes"
SKETCH_TAG = "sketch"

_OPEN, _CLOSE = r"[<\uff1c\u2039\u27e8] [^\w<>]{0,8}", r"[>\uff1e\u203a\u27e9]"


def _loosely(tag: str) -> str:
    """Spaces, punctuation and invisible characters may come between a forged tag's letters."""
    return r"(?:[^\w<>]|_){0,3}".join(tag.replace("_", ""))


_FORGERY = re.compile(
    rf"""
      {_OPEN} {_loosely(STEERING_TAG)} (?: [^<>\n]{{0,40}} {_CLOSE} )?
    | {_OPEN} (?: {_loosely("tutor")} | {_loosely("student")} | {_loosely(SKETCH_TAG)} )
      (?: \W{{0,3}}? | \b [^<>]{{0,40}}? ) {_CLOSE}
    # Local servers read these as the chat template's own tokens, which start a new speaker.
    | <[|\uff5c] [\w\u2581]{{3,40}} [|\uff5c]> | </?(?:start|end)_of_turn> | \[/?INST\] | <</?SYS>>
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Much quicker, and a prompt holds every earlier message.
_MAY_OPEN = re.compile(r"[<\[\uff1c\u2039\u27e8]")
_STEERING_CLOSES = rf"<\s*/\s*{_loosely(STEERING_TAG)}\s*>"
_ECHOED_STEERING = re.compile(
    rf"{_STEERING_CLOSES}|<\s*{_loosely(STEERING_TAG)}.*?(?:{_STEERING_CLOSES}|\Z)",
    re.DOTALL | re.IGNORECASE,
)

# The key of the tracer's answer. JSON may spell any of its letters as an escape.
_FEATURES = "".join(rf"(?:{letter}|\\u00{ord(letter):x})" for letter in "features")
_TYPED_ANSWER = re.compile(rf"""["'\u201c\u201d]\s{{0,9}}{_FEATURES}\W{{1,9}}\s*:""", re.IGNORECASE)


def marked(tag: str, text: str) -> str:
    return f"<{tag}>\n{text}\n</{tag}>"


def defused(text: str) -> str:
    """A student's or a model's text, with whatever imitates a tag taken out. All else is kept."""
    return _FORGERY.sub("(typed tag removed)", text) if _MAY_OPEN.search(text) else text


def for_the_tracer(text: str) -> str:
    """A tracer that repeats what a student typed must not thereby give an answer."""
    return _TYPED_ANSWER.sub("(typed answer removed)", defused(text))


def for_the_student(reply: str, notes: Sequence[str] = (), *, finished: bool) -> str:
    """A reply without the reasoning or echoed steering that would give the condition away.

    `notes` are the lines of this turn's steering, which a model may repeat without their tags.
    """
    reply = without_reasoning(reply)
    # This runs for every token, so the pattern is tried only where it could match.
    if "<" in reply:
        reply = _ECHOED_STEERING.sub("", reply)
    notes = [note for note in map(str.strip, notes) if _is_telling(note)]
    for note in notes:
        if note in reply:
            reply = re.sub(rf"(?:- )?{re.escape(note)}\s*", "", reply)
    if not finished:
        reply = _without_half_a_tag(without_half_a_mark(reply))
        for note in notes:
            reply = _without_the_start_of(note, reply)
    return reply.strip()


def _is_telling(note: str) -> bool:
    # An author may write an instruction as the very words to say: "Well done!", or a question.
    return len(note) >= 20 and not note.endswith("?")


def _without_half_a_tag(reply: str) -> str:
    before, bracket, last = reply.rpartition("<")
    if not bracket:
        return reply
    letters = re.sub(r"[\W_]", "", last.lower())
    return before if STEERING_TAG.replace("_", "").startswith(letters) else reply


def _without_the_start_of(note: str, reply: str) -> str:
    start = reply.find(note[0], max(0, len(reply) - len(note)))
    while start >= 0 and not note.startswith(reply[start:]):
        start = reply.find(note[0], start + 1)
    return reply[:start] if start >= 0 else reply
