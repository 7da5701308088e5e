"""Know StratL's own assent, purpose and questionnaire in any language, and give them in another."""

from functools import cache

from app.files.reading import read_document
from app.study.languages import LANGUAGES, translator
from app.study.questionnaire import PAPER_STUDY, paper_questionnaire

AGREEMENT = ("Strongly disagree", "Disagree", "In between", "Agree", "Strongly agree")


def text_in(language: str, text: str) -> str:
    """Any other text stays as it is, and so does one that is in that language already."""
    spoken, english = _texts().get(tuple(text.split()), (language, text))
    return text if spoken == language else translator(language)(english)


def is_built_in(text: str) -> bool:
    return tuple(text.split()) in _texts()


def scale_in(language: str, labels: tuple[str, ...]) -> tuple[str, ...]:
    """Only a whole scale, so that none ends up in two languages."""
    english = _scales().get(labels)
    return tuple(map(translator(language), english)) if english else labels


def in_every_language() -> list[dict[str, str]]:
    """Each text, and each scale with a label on a line, for a form to swap as it is edited."""
    english = [(text,) for _, text in _texts().values()] + [*_scales().values()]
    return [
        {language: "\n".join(map(translator(language), lines)) for language in LANGUAGES}
        for lines in dict.fromkeys(english)
    ]


@cache
def _texts() -> dict[tuple[str, ...], tuple[str, str]]:
    """By its words: each text's language, and its English."""
    study = read_document(PAPER_STUDY).content
    texts = [study["assent"], study["purpose"], *(item["text"] for item in study["questionnaire"])]
    return {
        tuple(translator(language)(english).split()): (language, english)
        for language in LANGUAGES
        for english in texts
    }


@cache
def _scales() -> dict[tuple[str, ...], tuple[str, ...]]:
    scales = (AGREEMENT, *(item.scale for item in paper_questionnaire().items))
    return {
        tuple(map(translator(language), scale)): scale for language in LANGUAGES for scale in scales
    }
