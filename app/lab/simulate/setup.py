"""Make a simulation from a study, and from what a command or a form changes in it."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncSession

from app.db.studies import is_demo
from app.db.tables import Study
from app.errors import UserError
from app.files.decoding import storable
from app.files.mistakes import MistakeAt, Mistakes, checked
from app.lab.runs.calls import JUDGE
from app.lab.runs.providers import Providers
from app.lab.runs.records import Prices
from app.lab.simulate import paper
from app.lab.simulate.experiment import MAX_CONVERSATIONS, Simulation
from app.lab.simulate.scope import cells_not_posed, left_out_in_words, only_chats
from app.lab.students.persona import MAX_MISCONCEPTION, PLAIN, Persona, load_persona
from app.lab.students.student import STUDENT, Acting
from app.lab.tutors.arms import on_the_model_of
from app.lab.tutors.turns import TUTOR
from app.settings import Settings
from app.staff.studies import store
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import model_settings
from app.study.demo import demo_design
from app.study.design import Design
from app.study.protocol import Arm, Protocol
from app.study.trials import trials_in

MAX_PERSONAS = 20
"""Personas in a simulation."""


@dataclass(frozen=True)
class SimulationOptions:
    """What is left empty comes from the study, or from the settings."""

    conditions: Sequence[str] = ()
    problems: Sequence[str] = ()
    personas: Sequence[Persona] = ()
    misconception: str = ""
    conversations: int = paper.CONVERSATIONS
    turns: int = paper.TURNS
    seed: int = 0
    tutor_model: str = ""
    student_model: str = ""
    judge_model: str = ""


def simulation_of(
    study: Protocol,
    frozen: Design | None,
    library: Library,
    choices: SimulationOptions,
    providers: Providers,
) -> Simulation:
    """May raise `Mistakes`."""
    written = {
        TUTOR: choices.tutor_model,
        STUDENT: choices.student_model,
        JUDGE: choices.judge_model,
    }
    models = {role: providers.find(name) for role, name in written.items()}
    settings = {role: providers.settings_for(model) for role, model in models.items()}
    design = design_to_try(study, frozen, library, choices, settings[TUTOR])
    if len({it.id for it in design.problems}) < len(design.problems):
        raise UserError("Two of the problems have the same id. Give each its own.")
    models[TUTOR] = models[TUTOR].as_tried(design.tutors.values())

    personas = _personas(choices)
    for persona in personas:
        for problem in design.problems:
            persona.check(problem)
    not_posed = [] if choices.problems else cells_not_posed(study, design)
    cells = len(design.conditions) * len(design.problems) - len(not_posed)
    count = cells * len(personas) * choices.conversations
    if count > MAX_CONVERSATIONS:
        raise UserError(f"That is {count:,} conversations. A run may have {MAX_CONVERSATIONS:,}.")
    sizing = {"trials", "trial_difference", "power", "alpha"}
    has_trials = any(trials_in(design.conditions))
    return checked(
        Simulation,
        {
            **{key: getattr(choices, key) for key in ("seed", "conversations", "turns")},
            **{
                key: getattr(design, key)
                for key in ("language", "greeting", "conditions", "problems")
            },
            "study": study.title,
            "not_posed": not_posed,
            "left_out": left_out_in_words(study, design),
            "plan": study.analysis.model_dump(include=sizing) if has_trials else {},
            "models": models,
            "personas": personas,
            "student": Acting.under(settings[STUDENT]),
            "judge": model_settings(settings[JUDGE], ""),
        },
    )


def design_to_try(
    study: Protocol,
    frozen: Design | None,
    library: Library,
    choices: SimulationOptions,
    settings: Settings,
) -> Design:
    """Of a `frozen` design's own conditions and problems, nothing changes but the model."""
    study, frozen = only_chats(study, frozen, choices.conditions, choices.problems)
    changed = _changed(study, library, choices)
    own = {arm.name: arm for arm in changed.conditions if frozen and arm in study.conditions}
    others = [arm for arm in changed.conditions if arm.name not in own]
    if choices.tutor_model:
        others = [Arm.model_validate(arm.written() | {"model": ""}) for arm in others]
    fresh = changed.model_copy(update={"conditions": tuple(others)})
    if frozen is None:
        return _with_nobody_waiting(make_design(fresh, settings, library), changed, library)

    if others:
        # With no frozen arm in sight, these get today's materials, even under the same names.
        no_arms = {"conditions": ()}
        before = study.model_copy(update=no_arms), frozen.model_copy(update=no_arms)
        design = make_design(fresh, settings, library, before)
    else:
        design = make_design(changed, settings, library, (study, frozen))
    conditions = {condition.name: condition for condition in design.conditions}
    must_move = choices.tutor_model or frozen.provider not in ("", settings.destination)
    for condition in (each for each in frozen.chats if each.name in own):
        tutor = condition.tutor
        if must_move:
            named = {key for key, value in own[condition.name].changes.items() if value}
            named -= {"model"} if choices.tutor_model else set()
            if tutor.model.provider and not choices.tutor_model:
                named.add("model")  # It is not at the provider that has changed.
            tutor = on_the_model_of(settings, tutor, frozen.language, named)
        conditions[condition.name] = condition.model_copy(update={"tutor": tutor})
    in_order = tuple(conditions[arm.name] for arm in changed.conditions)
    design = design.model_copy(update={"conditions": in_order})
    return _with_nobody_waiting(design, changed, library)


def _with_nobody_waiting(design: Design, study: Protocol, library: Library) -> Design:
    """A run pays for early starts only where a condition itself asks for them."""
    asking = {arm.name for arm in study.conditions if _asks_to_start_early(arm, library)}
    conditions = tuple(
        each
        if each.name in asking
        else each.model_copy(update={"tutor": each.tutor.starting_early(False)})
        for each in design.chats
    )
    return design.model_copy(update={"conditions": conditions})


def _asks_to_start_early(arm: Arm, library: Library) -> bool:
    with contextlib.suppress(UserError):  # A frozen arm's base may have been deleted.
        return bool(arm.start_early or library.condition(arm.based_on or arm.name).start_early)
    return False


def prices_in(study: Protocol, simulation: Simulation) -> Prices:
    """A study's prices are those of its own tutor's model."""
    return {simulation.models[TUTOR].name: study.price} if study.price else {}


def _changed(study: Protocol, library: Library, choices: SimulationOptions) -> Protocol:
    """A name that the study has means the study's own condition or problem."""
    written = study.written()
    arms = {it["name"].lower(): it for it in written["conditions"]}
    if choices.conditions:
        written["conditions"] = [
            arms.get(it.lower()) or {"name": library.condition(it).name, "based_on": it}
            for it in choices.conditions
        ]
    own = {(it if isinstance(it, str) else it["id"]).lower(): it for it in written["problems"]}
    if choices.problems:
        written["problems"] = [own.get(it.lower(), it) for it in choices.problems]
    # A simulation sits no tests, and checking their keys is slow.
    untested = {"pretest": [], "posttest": [], "posttest_later": False, "analysis": {}}
    return checked(Protocol, written | untested)


def _personas(choices: SimulationOptions) -> list[Persona]:
    held = storable(choices.misconception).strip()
    if len(held) > MAX_MISCONCEPTION:
        cause = f"A misconception may have {MAX_MISCONCEPTION:,} characters at most."
        raise Mistakes([MistakeAt(("misconception",), cause)])
    personas = [*choices.personas] or [load_persona("misconception" if held else PLAIN)]
    if len(personas) > MAX_PERSONAS:
        raise UserError(f"A run may have {MAX_PERSONAS} personas at most.")
    if len({it.name.lower() for it in personas}) < len(personas):
        raise UserError("Two of the personas have the same name. Give each its own.")
    if not held:
        return personas
    # It replaces the misconception of those that have one. If none has, they all get it.
    holders = [it for it in personas if it.misconception] or personas
    return [
        it.model_copy(update={"misconception": held}) if it in holders else it for it in personas
    ]


async def as_it_runs(
    db: AsyncSession, study: Study, settings: Settings
) -> tuple[Protocol, Design | None]:
    """With its design, if that is fixed."""
    protocol = await store.protocol_in(db, study)
    if is_demo(study):
        return protocol, demo_design(settings).model_copy(update={"provider": settings.destination})
    frozen = store.is_frozen(study)
    return protocol, await store.design_now(db, study, settings) if frozen else None
