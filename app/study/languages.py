"""The languages that students may work in. English is the source of the others.

To add one, put its `.po` file in `translations/`, and its code in `Language` and `LANGUAGES`. Then
add its phrases to the rules for masking and distress (`app/safety/`), circling
(`app/classroom/board/`), approaches (`app/classroom/approaches/`) and giveaways
(`app/tutor/giveaway/`), to the words and units in `app/maths/`, to `app/tutor/guard.yaml` and to
`app/lab/rehearse/lines.yaml`.

Adults' words replace whole sentences before translation, so no template has two versions.
"""

from collections.abc import Callable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal

import yaml

Language = Literal["en", "fr", "de"]
Audience = Literal["students", "adults"]

LANGUAGES: dict[Language, str] = {"en": "English", "fr": "Français", "de": "Deutsch"}
TRANSLATIONS = Path(__file__).with_name("translations")
# Its translations name their own language, and end the tutor's prompt.
ANSWER_IN = "Always write to the student in English, whatever language the rest of this is in."


def translator(language: str, audience: Audience = "students") -> Callable[[str], str]:
    """What has no translation stays as it is."""
    known, reworded = catalogue(language), adult_words() if audience == "adults" else {}

    def translate(english: str) -> str:
        english = reworded.get(english, english)
        return known.get(english.strip(), english)

    return translate


@cache
def adult_words() -> dict[str, str]:
    return dict(yaml.safe_load(Path(__file__).with_name("adult_words.yaml").read_bytes()))


def day_in(language: str, day: date) -> str:
    from babel.dates import format_date

    return format_date(day, "long", locale="en_GB" if language == "en" else language)


@cache
def catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    with (TRANSLATIONS / f"{language}.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id and entry.string]
    return {str(entry.id): str(entry.string) for entry in entries}
