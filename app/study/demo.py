"""The demo study: V1 against V2 on two problems, with the model that the settings name."""

from app.content.problem import load_problem
from app.settings import Settings
from app.study.conditions.condition_file import ConditionFile, load_condition, make_tutor
from app.study.design import Condition, Design
from app.study.questionnaire import paper_questionnaire
from app.tutor.tutor import Steering, default_prompts

DEMO = "demo"


def demo_design(settings: Settings) -> Design:
    return Design(
        title="StratL demo",
        minutes=15,
        greeting=default_prompts().greeting,
        conditions=tuple(
            Condition(name=condition.name, tutor=make_tutor(condition, settings))
            for condition in demo_conditions(settings)
        ),
        problems=(load_problem("consistency"), load_problem("country")),
        questionnaire=paper_questionnaire(),
    )


def demo_steering(settings: Settings) -> Steering:
    steering = make_tutor(load_condition("V1"), settings).steering
    assert steering
    return steering


def demo_conditions(settings: Settings) -> tuple[ConditionFile, ConditionFile]:
    return as_in_the_demo(load_condition("V1"), settings), load_condition("V2")


def as_in_the_demo(condition: ConditionFile, settings: Settings) -> ConditionFile:
    """With no provider, V1 has the fast tracer, which beats the embedded model as one."""
    if settings.embedded and condition == load_condition("V1"):
        return condition.model_copy(update={"tracer": "fast"})
    return condition
