"""The studies that a researcher can start from. Each runs as it is."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.content.problem import Problem
from app.errors import UserError
from app.files.reading import read_yaml
from app.study.languages import LANGUAGES, Language
from app.study.protocol import Arm, Protocol, paper_study
from app.study.steps import placed_steps

PAPER = "productive-failure"
_FILES = Path(__file__).with_name("templates")


class Template(NamedTuple):
    title: str
    after: str  # It follows that paper's design. Only the first has its materials too.
    summary: str


TEMPLATES = {
    PAPER: Template(
        "A steered tutor against a plain one",
        "Puech et al. (2025)",
        "One lesson: one of two problems for 15 minutes, then three ratings.",
    ),
    "tutor-or-none": Template(
        "Tutor against no tutor",
        "Bastani et al. (2025)",
        "Whole classes practise alone, with a plain assistant or with a guarded tutor. "
        "Each of four lessons ends in a timed exam.",
    ),
    "crossover": Template(
        "Tutor against a class lesson",
        "Kestin et al. (2025)",
        "A crossover of two lessons. Each student meets both, with a test before and after.",
    ),
    "explore-first": Template(
        "Exploring before or after instruction",
        "Kapur (2012)",
        "The same problem and explanation, in two orders. One test at once, and one later.",
    ),
    "hints": Template(
        "Hints against none",
        "Pardos and Bhandari (2024)",
        "One lesson: five problems with an answer box, between two tests. No model is called.",
    ),
    "trials": Template(
        "Which teaching move works",
        "Boruvka et al. (2018)",
        "One tutor and one lesson. After an error, or when a student is stuck, its move is drawn.",
    ),
    "online": Template(
        "Adults online",
        "Puech et al. (2025)",
        "The first study, by an open link: for Prolific, or between two halves of a survey.",
    ),
}


def load_template(name: str, language: Language = "en") -> Protocol:
    known = _known(name, language)
    return paper_study(language) if known == PAPER else _read(known)


def for_embedded_model(template: Protocol) -> Protocol:
    """That model traces slowly and badly, and `first-system` has it read each prompt anew."""

    def fitted(arm: Arm) -> Arm:
        if arm.tutor_keys["based_on"] != "v1":
            return arm
        keys = {key: value for key, value in arm.written().items() if key != "placement"}
        return Arm.model_validate(keys | {"tracer": "fast"})

    return template.model_copy(update={"conditions": tuple(map(fitted, template.conditions))})


def template_file(name: str, language: Language = "en") -> str:
    """With its comments, which say where it departs from its paper."""
    if (known := _known(name, language)) == PAPER:
        return paper_study(language).as_file()
    return (_FILES / f"{known}.yaml").read_text(encoding="utf-8")


@cache
def english_only_texts() -> set[str]:
    """Those that students or parents would read, and that have no translation."""
    texts = []
    for study in map(_read, TEMPLATES.keys() - {PAPER}):
        texts += [study.purpose, *(text for _, text in study.markdown())]
        texts += [given.statement for given in study.problems if isinstance(given, Problem)]
        texts += [
            item.text for _, step in placed_steps(study.lessons) for item in step.questionnaire
        ]
    # An option may be only a number, which needs no translation.
    return {text.strip() for text in texts if re.search("[A-Za-z]{3}", text)}


@cache
def _read(name: str) -> Protocol:
    return read_yaml(_FILES / f"{name}.yaml", Protocol)


def _known(name: str, language: Language) -> str:
    known = name.strip().lower()
    if known not in TEMPLATES:
        choices = ", ".join(TEMPLATES)
        raise UserError(f"There is no template {name[:80]!r}. The choices are {choices}.")
    if known != PAPER and language != "en":
        raise UserError(
            f"The template {known!r} is in English only. Start it in English, translate its "
            f"texts, and then change its language to {LANGUAGES[language]}."
        )
    return known
