"""Take emails, phone numbers and a student's own name out of what they type."""

import re
from collections.abc import Iterable

from app.safety.introductions import introduced_names
from app.safety.phones import phone_numbers
from app.text.figures import with_descriptions

MAX_PASSES = 5

_PROVIDERS = "gmail|googlemail|hotmail|outlook|yahoo|icloud|gmx|bluewin|protonmail|laposte"
_EMAIL = re.compile(
    rf"""
    (?<![\w.+%-]) [.+%-]*+ (?P<address> (?: [.+%-]*+ \w [\w.+%-]*+ (?:'[\w.-]++)?
    (?:
        (?:@|[ ]?[(\[]at[)\]][ ]?) (?=[\d.-]*+[^\W\d]) (?:[\w-]++\.){{1,5}} [^\W\d_]{{2,}}+
        # With spaces, or with no ending, only a well-known provider tells it from "3 at 2.50".
      | (?:[ ]?@[ ]?|[ ](?:at|arobase)[ ](?=\w+(?:\.\w|[ ](?:dot|point|punkt)[ ])))
        (?:{_PROVIDERS})\b
        (?: (?:\.|[ ](?:dot|point|punkt)[ ]) [a-z]{{2,3}}\b )*
    ))++ )  # Addresses that touch go as one.
    """,
    re.VERBOSE | re.IGNORECASE,
)


def masked(text: str, problem_text: str = "") -> str:
    """Mathematics, and the people and numbers in `problem_text`, are left alone."""
    problem_text = with_descriptions(problem_text)
    # Taking one detail out can uncover another that touched it.
    for _ in range(MAX_PASSES):
        text, before = _masked_once(text, problem_text), text
        if text == before:
            break
    return text


def _masked_once(text: str, problem_text: str) -> str:
    text = _replaced(text, (it.span("address") for it in _EMAIL.finditer(text)), "[email]")
    text = _replaced(text, phone_numbers(text, problem_text), "[phone]")
    return _replaced(text, introduced_names(text, problem_text), "[name]")


def _replaced(text: str, spans: Iterable[tuple[int, int]], placeholder: str) -> str:
    kept, done = [], 0
    for start, end in spans:
        kept.append(text[done:start])
        done = end
    return placeholder.join([*kept, text[done:]])
