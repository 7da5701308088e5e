"""The demo study: V1 against V2 on two problems, with the model that the settings name."""

from app.content.problem import load_problem
from app.settings import Settings
from app.study.design import Condition, Design
from app.study.questionnaire import paper_questionnaire
from app.study.recipe import Recipe, load_recipe, make_tutor
from app.tutor.tutor import Steering, default_prompts

DEMO = "demo"


def demo_design(settings: Settings) -> Design:
    return Design(
        title="StratL demo",
        minutes=15,
        greeting=default_prompts().greeting,
        conditions=tuple(
            Condition(name=recipe.name, tutor=make_tutor(recipe, settings))
            for recipe in (_steered(settings), load_recipe("V2"))
        ),
        problems=(load_problem("consistency"), load_problem("country")),
        questionnaire=paper_questionnaire(),
    )


def demo_steering(settings: Settings) -> Steering:
    steering = make_tutor(load_recipe("V1"), settings).steering
    assert steering
    return steering


def _steered(settings: Settings) -> Recipe:
    # The fast tracer scores far better than the embedded model does as one.
    return load_recipe("V1").model_copy(update={"tracer": "fast"} if settings.embedded else {})
