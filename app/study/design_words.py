"""A design's steps, assignment and blinding, in the words that every page and report uses."""

from app.render.wording import counted, listed, sentences
from app.study.design import THEN, Design, TutorKind
from app.study.steps import Step, steps_of

_HELP: dict[TutorKind, str] = {
    "chat": "with the tutor",
    "hints": "with fixed hints",
    "none": "without a tutor",
}


def assignment_words(design: Design) -> str:
    """Whole sentences, in the present tense. They name the conditions only in a crossover."""
    if len(design.conditions) < 2:
        return "Every student is in the one condition."
    arms = f"one of {len(design.conditions)} conditions"
    if design.crossover:
        orders = "; ".join(order.replace(THEN, ", then ") for order in design.arm_weights)
        arms = f"one of {len(design.arm_weights)} orders of the conditions ({orders})"
    strata = f", stratified by {listed(design.stratify_by)}" if design.stratify_by else ""
    blocks = f"in blocks within their class{strata}"
    if design.entry == "link":
        blocks = "in blocks, in the order in which they come by the study's open link"
    how = {
        "student": f"Each student is assigned at random to {arms}, {blocks}.",
        "class": f"Whole classes are assigned at random, each to {arms}.",
        "list": f"Each student is assigned to {arms} by the researcher's own list.",
    }
    turns = "The condition changes at each lesson that has problems." if design.crossover else ""
    return sentences(how[design.assign_by], turns)


def not_blind_words(design: Design) -> str:
    """Empty if nothing shows. Teachers read it, so it names no condition."""
    count, groups = len(design.conditions), design.alike_conditions
    if count < 2 or (len(groups) == 1 and design.assign_by == "student"):
        return ""
    reasons = []
    if len({*map(design.tutor_kind, design.condition_weights)}) > 1:
        reasons.append("the conditions give different kinds of help")
    if len({_steps_met(design, name) for name in design.condition_weights}) > 1:
        reasons.append("not every student has the same steps")
    if design.assign_by == "class":
        reasons.append("a whole class shares its condition")
    if design.assign_by == "list":
        reasons.append("whoever made or saw the list knows who is in which condition")
    alike = [len(group) for group in groups if len(group) > 1]
    hidden = ""
    if len(groups) == 1:
        hidden = "The conditions look alike on screen, and no page tells them which is which."
    elif alike:
        some = f"{sum(alike)} of the {count} conditions"
        how = "look alike" if len(alike) == 1 else "look like another"
        hidden = f"{some} still {how}, and no page tells them which is which."
    return sentences(f"Students and teachers are not blind: {', and '.join(reasons)}.", hidden)


def alike_words(design: Design) -> str:
    """For researchers: the conditions that look alike, where not all do."""
    groups = design.alike_conditions
    alike = (group for group in groups if 1 < len(group) < len(design.conditions))
    return sentences(*(f"{listed(group)} look alike." for group in alike))


def steps_words(design: Design, condition: str) -> str:
    """Whole sentences. Lessons in a row that read the same are told once."""
    runs: list[tuple[list[int], str]] = []
    for number, lesson in enumerate(design.schedule, start=1):
        steps = (step for step in lesson.steps_for(condition) if getattr(step, step.kind))
        words = ", then ".join(_step_words(step, design.tutor_kind(condition)) for step in steps)
        if runs and runs[-1][1] == words:
            runs[-1][0].append(number)
        else:
            runs.append(([number], words))
    if len(design.schedule) == 1:
        return f"Students {runs[0][1]}."
    return sentences(*(f"In {_lessons(numbers)}, students {words}." for numbers, words in runs))


def _lessons(numbers: list[int]) -> str:
    first, last = numbers[0], numbers[-1]
    if first == last:
        return f"lesson {first}"
    return f"each of lessons {first} {'and' if len(numbers) == 2 else 'to'} {last}"


def _step_words(step: Step, tutor: TutorKind) -> str:
    limit = f" for up to {counted(step.minutes, 'minute')}" if step.minutes else ""
    match step.kind:
        case "page":
            return "read a page"
        case "teacher":
            return "are taught by their teacher"
        case "test":
            free = sum(question.kind == "open" for question in step.test)
            some = f" ({free} in free text)" if free else ""
            return f"answer a test of {counted(len(step.test), 'question')}{some}{limit}"
        case "questionnaire":
            free = sum(item.free_text for item in step.questionnaire)
            items = counted(len(step.questionnaire), "questionnaire item")
            return f"answer {items} ({free} in free text)" if free else f"answer {items}"
    problems = counted(len(step.problems), "problem")
    if step.give == "one" and len(step.problems) > 1:
        problems = f"one of {problems}"
    return f"work on {problems} {_HELP[tutor]}{limit}{_minimum_words(step, tutor)}"


def _minimum_words(step: Step, tutor: TutorKind) -> str:
    needed = {"message": step.min_messages if tutor == "chat" else None, "minute": step.min_minutes}
    least = [counted(number, noun) for noun, number in needed.items() if number]
    return f" (at least {listed(least)})" if least else ""


def _steps_met(design: Design, condition: str) -> tuple[str, ...]:
    steps = steps_of(design.schedule, condition)
    return tuple(step.model_dump_json(exclude={"id", "only"}) for step in steps)
