"""An item as a reader sees it. One template shows those of every experiment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from app.llm.chat import Call

MOST_TRANSCRIPTS = 500

Facts = Sequence[tuple[str, str]]  # Each is a heading, and plain text.


@dataclass(frozen=True)
class Said:
    side: Literal["tutor", "student"]
    text: str
    caption: str = ""  # Above it, such as the turn's number.
    warnings: Sequence[str] = ()
    # Its trace. What was noticed leads to what was chosen, and the facts unfold under them.
    noticed: Sequence[str] = ()
    chosen: Sequence[str] = ()
    facts: Facts = ()
    calls: Mapping[str, Call] = field(default_factory=dict)
    speaker: str = ""  # An agent's name. It writes Markdown, on either side.


@dataclass(frozen=True)
class Transcript:
    heading: str
    problem: str  # In Markdown.
    messages: Sequence[Said]
    closing: Facts = ()  # Such as how it ended, and the judge's marks.
    calls: Mapping[str, Call] = field(default_factory=dict)  # Those that belong to no message.
