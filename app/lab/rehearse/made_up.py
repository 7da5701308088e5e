"""What a simulated student fills in with no model. It tries the pages, and measures nothing."""

import random
from functools import cache
from pathlib import Path

import yaml

from app.study.design import Design
from app.study.questions import Sitting


def stock_line(language: str, place: int) -> str:
    lines = _lines().get(language) or _lines()["en"]
    return lines[place % len(lines)]


def sitting_answers(design: Design, sitting: Sitting, chance: random.Random) -> dict[str, str]:
    """Right, wrong or blank."""
    return {it.id: chance.choice([it.answer, "-999", ""]) for it in design.questions(sitting)}


def questionnaire_answers(design: Design, chance: random.Random) -> dict[str, str]:
    return {
        it.id: "(simulated)" if it.free_text else chance.choice([*it.choices])
        for it in design.questionnaire.items
        if not it.optional or chance.random() < 0.5
    }


@cache
def _lines() -> dict[str, list[str]]:
    return dict(yaml.safe_load(Path(__file__).with_name("lines.yaml").read_bytes()))
