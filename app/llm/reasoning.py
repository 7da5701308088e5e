"""A model's reasoning, where a server leaves it in the answer. No student may see any of it.

Reasoning with no opening mark looks like a reply until it ends, so a model's first replies are held
until they are whole. What is learned is not stored, since a provider may be reconfigured.
"""

import re
from collections import Counter

# Whole answers with no reasoning in them, after which a model's words are passed on as they come.
PLAIN_ANSWERS = 3

_TAGS = ("think", "thinking", "thought", "thoughts", "reasoning", "scratchpad", "seed:think")
_MARKS = {
    **{f"<{tag}>": f"</{tag}>" for tag in _TAGS},
    "[think]": "[/think]",  # Magistral
    "\u25c1think\u25b7": "\u25c1/think\u25b7",  # Kimi
    "<|channel>thought": "<channel|>",  # Gemma
    "<|channel|>analysis": "<|channel|>final<|message|>",  # gpt-oss
    "<|begin_of_thought|>": "<|end_of_thought|>",
    "<|start_thinking|>": "<|end_thinking|>",  # Command
}
_BLOCK = re.compile(
    "|".join(rf"{re.escape(start)}.*?(?:{re.escape(end)}|\Z)" for start, end in _MARKS.items()),
    re.DOTALL | re.IGNORECASE,
)
# The last is gpt-oss's, from a server that strips special tokens.
_END = re.compile("|".join(map(re.escape, [*_MARKS.values(), "assistantfinal"])), re.IGNORECASE)
_MAY_BE_MARKED = re.compile(r"[<\u25c1]|\[/?[tT]|assistantfinal")
_HALF_MARKS = {mark[:n] for pair in _MARKS.items() for mark in pair for n in range(1, len(mark))}
_LAST_BRACKETS = re.compile(r"[<\[\u25c1]")
_LONGEST_MARK = max(map(len, _HALF_MARKS))

# How reasoning tends to begin. It gives away a model that reasons only now and then.
_OPENINGS = tuple(
    f"{filler}{words}"
    for filler in ("", "okay ", "ok ", "alright ", "hmm ", "so ", "okay so ", "first ")
    for words in (
        *("the user", "the student", "i need to", "i should", "we need to", "let me think"),
        *("let me see", "let me try", "let s see", "thinking process", "analysis"),
    )
)
_OPENING_LENGTH = 60


def without_reasoning(text: str) -> str:
    if not _MAY_BE_MARKED.search(text):  # This runs for every token.
        return text
    # Some chat templates write the opening mark themselves, so the answer has only its end.
    return _END.split(_BLOCK.sub("", text))[-1]


def without_half_a_mark(text: str) -> str:
    for bracket in _LAST_BRACKETS.finditer(text, max(0, len(text) - _LONGEST_MARK)):
        if text[bracket.start() :].lower() in _HALF_MARKS:
            return text[: bracket.start()]
    return text


def has_bare_reasoning(text: str) -> bool:
    """Reasoning with no mark at its start, which looks like a reply until it ends."""
    return bool(_END.search(_BLOCK.sub("", text)))


class ReasoningWatch:
    """Learns from each model's answers whether its words are safe to show as they come."""

    def __init__(self) -> None:
        self.all_plain = False
        self._plain = Counter[str]()
        self._in_json = Counter[str]()
        self._bare: set[str] = set()

    def note(self, model: str, text: str, *, whole_reply: bool) -> None:
        if has_bare_reasoning(text):
            self._bare.add(model)
        elif whole_reply:
            self._plain[model] += 1

    def note_json(self, model: str) -> None:
        """A whole answer under a schema, which says nothing about the model's replies."""
        self._in_json[model] += 1

    def may_be_reasoning(self, model: str, unfinished: str, *, is_json: bool = False) -> bool:
        if self.all_plain:
            return False
        answers = self._plain[model] + (self._in_json[model] if is_json else 0)
        plain = model not in self._bare and answers >= PLAIN_ANSWERS
        if plain and not _opens_like_reasoning(unfinished):
            return False
        return not _END.search(unfinished)


def _opens_like_reasoning(text: str) -> bool:
    words = " ".join(re.findall(r"\w+", text.lstrip()[:_OPENING_LENGTH].lower()))
    if words.startswith(_OPENINGS):
        return True
    return len(text) < _OPENING_LENGTH and any(opening.startswith(words) for opening in _OPENINGS)
