"""What of a study can be simulated: each chat condition, on the problems of its steps."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from app.errors import UserError
from app.render.wording import listed
from app.study.design import Design
from app.study.protocol import MOST, Protocol
from app.study.steps import placed_steps, problem_name

_ONE_LESSON: dict[str, Any] = {
    "lessons": (),
    "assign_by": "student",
    "stratify_by": (),
    "crossover": False,
}


def problems_by_condition(study: Protocol) -> dict[str, list[str]]:
    """Of those with a chat."""
    steps = [step for _, step in placed_steps(study.schedule)]
    return {
        arm.name: [name for step in steps if step.is_for(arm.name) for name in step.problem_ids]
        for arm in study.conditions
        if arm.tutor == "chat"
    }


def only_chats(
    study: Protocol, frozen: Design | None, conditions: Sequence[str], problems: Sequence[str]
) -> tuple[Protocol, Design | None]:
    """As a study of one problems step. `conditions` and `problems` are the user's own choice."""
    posed, chosen = problems_by_condition(study), {name.lower() for name in conditions}
    for arm in study.conditions:
        if arm.name.lower() in chosen and arm.name not in posed:
            raise UserError(f"{arm.name} has no chat to try, because its tutor is {arm.tutor}.")
    names = [name for name in posed if posed[name] or problems or name.lower() in chosen]
    if not (names or conditions):
        raise UserError(
            "There is nothing to simulate, because no student of this study has a chat: no "
            "condition has both a model as its tutor and a problems step. To try a tutor on the "
            "study's problems, name a condition such as V1."
        )
    kept = {*map(problem_name, study.posed.values())}
    played = [name for name in names if not chosen or name.lower() in chosen]
    if not problems and len(played) >= len(chosen) and all(posed[name] for name in played):
        kept = {problem for name in played for problem in posed[name]}
    if not problems and not 0 < len(kept) <= MOST["problems"]:
        raise UserError(
            f"A run takes 1 to {MOST['problems']} problems, and this study gives {len(kept)}. "
            "Name those to try."
        )
    keeps = [problem_name(given) in kept for given in study.posed.values()]
    study = study.model_copy(
        update=_ONE_LESSON
        | {
            "conditions": tuple(arm for arm in study.conditions if arm.name in names),
            "problems": tuple(compress(study.posed.values(), keeps)),
        }
    )
    if frozen:
        own = {
            "conditions": tuple(each for each in frozen.chats if each.name in names),
            "problems": tuple(compress(frozen.problems, keeps)),
        }
        frozen = frozen.model_copy(update=_ONE_LESSON | own)
    return study, frozen


def cells_not_posed(study: Protocol, design: Design) -> list[tuple[str, str]]:
    """Pairs of one of the study's conditions and a problem that its steps never give it."""
    posed = problems_by_condition(study)
    return [
        (name, problem.id)
        for name in design.tutors
        for problem in design.problems
        if study.lessons
        and posed.get(name)
        and problem.id.lower() not in map(str.lower, posed[name])
    ]


def left_out_in_words(study: Protocol, design: Design) -> list[str]:
    """`design` is the one that is played."""
    posed, found = problems_by_condition(study), []
    if chatless := [arm.name for arm in study.conditions if arm.name not in posed]:
        found.append(f"Left out, for having no chat: {listed(chatless)}.")
    if idle := [name for name in posed if not posed[name] and name not in design.tutors]:
        found.append(f"Left out, for having no problems step: {listed(idle)}.")
    if study.lessons:
        steps = [step for _, step in placed_steps(study.lessons)]
        played = {s.id for s in steps if s.problems and any(map(s.is_for, posed))}
        if others := dict.fromkeys(step.id for step in steps if step.id not in played):
            found.append(f"Steps that are not played: {listed(others)}.")
        found.append(
            "Each problem is a conversation of its own, with no answer box, and its student has "
            "met no earlier step."
        )
    return found
