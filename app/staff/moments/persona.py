"""Describe a real student to the model that will play them, by rule and with no model call."""

from collections.abc import Sequence
from datetime import datetime
from statistics import median

from app.content.formulas import Formula, scan
from app.content.moment import Trait
from app.study.languages import LANGUAGES, Language

BY_RULE = "none: StratL's rule, from the student's messages before the cut"


def trait_of(messages: Sequence[str], grade: int, language: Language, at: datetime) -> Trait:
    """`messages` are the student's up to the cut, so nothing here gives away what came after."""
    words = max(1, round(median(len(text.split()) for text in messages)))
    questions = sum("?" in text for text in messages)
    formulas = sum(any(isinstance(it, Formula) for it in scan(text)) for text in messages)
    persona = (
        f"A student who types to a tutor about a mathematics problem for grade {grade}. "
        f"The lesson's language is {LANGUAGES[language]}. "
        f"Their usual message has about {words} word{'s' * (words != 1)}. "
        f"Messages so far: {len(messages)}. With a question: {questions}. "
        f"With a formula between dollar signs: {formulas}."
    )
    return Trait(
        persona=persona, generator_model=BY_RULE, generated_at=at.isoformat("T", "seconds")
    )
