"""The way that each arm takes through a study."""

from app.study.design import Design, StepOnTheWay


def arm_shares(design: Design) -> dict[str, float]:
    weights = design.arm_weights
    return {arm: weight / sum(weights.values()) for arm, weight in weights.items()}


def chats_of(design: Design, arm: str) -> list[StepOnTheWay]:
    way = design.way_of(arm)
    return [each for each in way if each.step.problems and each.condition in design.tutors]


def chatting_conditions(design: Design) -> list[str]:
    met = {each.condition for arm in design.arm_weights for each in chats_of(design, arm)}
    return [name for name in design.tutors if name in met]


def chat_minutes(design: Design) -> int:
    """The most that any student has in one lesson."""
    return max(
        sum(each.step.minutes or 0 for each in chats if each.lesson == lesson.id)
        for chats in (chats_of(design, arm) for arm in design.arm_weights)
        for lesson in design.schedule
    )


def classes_at_chat(design: Design) -> list[tuple[str, dict[str, float]]]:
    """Each lesson that a class may have, with the share of the class in each arm that chats."""
    found = []
    for lesson in design.schedule:
        shares = {
            arm: share
            for arm, share in arm_shares(design).items()
            if any(each.lesson == lesson.id for each in chats_of(design, arm))
        }
        mixes = [{arm: 1.0} for arm in shares] if design.assign_by == "class" else [shares]
        found += [(lesson.id, mix) for mix in mixes]
    return found
