"""StratL's own base prompt, which says whom the tutor is talking to."""

from app.study.languages import ANSWER_IN, LANGUAGES, Audience, translator
from app.tutor.tutor import Tutor, default_prompts


def base_prompt(audience: Audience) -> str:
    usual = default_prompts().tutor.rstrip()
    if audience == "adults":
        return usual.replace("one school student", "one adult learner")
    return usual


def base_prompts(audience: Audience) -> list[str]:
    """As a study in each language has it."""
    usual = base_prompt(audience)
    return [usual, *(f"{usual}\n\n{translator(language)(ANSWER_IN)}" for language in LANGUAGES)]


def has_base_prompt(tutor: Tutor, audience: Audience) -> bool:
    return tutor.prompts.tutor.rstrip() in base_prompts(audience)


def addressing(tutor: Tutor, audience: Audience) -> Tutor:
    """A prompt of the researcher's own stays as it is."""
    if not has_base_prompt(tutor, "students"):
        return tutor
    prompt = tutor.prompts.tutor.replace(base_prompt("students"), base_prompt(audience))
    return tutor.model_copy(update={"prompts": tutor.prompts.model_copy(update={"tutor": prompt})})
