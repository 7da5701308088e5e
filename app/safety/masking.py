"""Take emails, phone numbers and a student's own name out of what they type.

Emails, phone numbers and the name in a self-introduction are masked in messages, working, sketches'
labels, open answers and questionnaires, before storage and before the provider. A value in a test
or an answer box never is. Masking cannot be undone, so the rules leave whatever could be
mathematics. They cover English, French and German at once.

- After "my name is", almost any word is a name.
- After "I'm", a listed first name is. So is an unlisted one with a capital, if it has a greeting or
  a surname, or is all that the message says.
- A number is masked after a cue such as "call me", with a country's code, or if it is grouped as a
  phone number is. Lists, sums, decimals, dates, times and the problem's own numbers are left.

Masking misses a name with no introduction, other people's names, addresses, usernames, and numbers
with no telling shape. It can wrongly mask an unusual word in an introduction's place, and numbers
with just the shape of a phone number.
"""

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
