"""Make a run from a set of moments, and from the names of tutors and models."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from app.errors import UserError
from app.files.mistakes import Mistakes
from app.files.reading import read_yaml
from app.frozen import Frozen
from app.lab.moments.experiment import CHARACTERS, EMBEDDED_CHARACTERS, Replays
from app.lab.moments.judge import Judge
from app.lab.moments.replay import Oracle, as_it_went
from app.lab.moments.tutors import Tried
from app.lab.runs.calls import JUDGE
from app.lab.runs.providers import ModelAt, Providers, refuse_idle_models
from app.lab.simulate.setup import SimulationOptions, design_to_try
from app.lab.students.student import STUDENT, Acting
from app.lab.tutors.arms import condition_named
from app.lab.tutors.turns import TUTOR
from app.moments.moment_set import MomentSet
from app.moments.reading import read_moments
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import ConditionFile, make_tutor
from app.study.design import Design
from app.study.hosts import require_told_of
from app.study.protocol import Protocol
from app.study.steps import problem_name
from app.tutor.tutor import Tutor

HUMAN = "human"
USUAL = ("plain", "evaluation-aware", "scaffold-or-rigor")
MAX_TUTORS = 24
"""Tutors in a run of moments. A tutor counts once for each model."""
MAX_REPLAYS = 20_000
"""Replays in a run of moments."""


class _Prompts(Frozen):
    tutors: dict[str, str]
    chat: str
    student: str
    answer: str


@dataclass(frozen=True)
class ReplayOptions:
    tutors: Sequence[str] = ()
    tutor_models: Sequence[str] = ()
    student_model: str = ""
    judge_model: str = ""
    # A name that this study has means its own condition.
    study: tuple[Protocol, Design | None] | None = None


def bundled_moments() -> MomentSet:
    return read_moments(Path(__file__).with_name("bundled"))


def replays_of(
    given: MomentSet | None,
    options: ReplayOptions,
    seed: int,
    library: Library,
    providers: Providers,
) -> Replays:
    moments = given or bundled_moments()
    tutors, models = _tutors(options, library, providers)
    if len(tutors) * len(moments.moments) > MAX_REPLAYS:
        count = len(tutors) * len(moments.moments)
        raise UserError(f"That is {count:,} replays. A run may have {MAX_REPLAYS:,}.")
    if not (models or any(map(as_it_went, moments.moments))):
        raise UserError("No moment has a continuation in which its tutor speaks.")
    if not models:
        named = {"--tutor-model": options.tutor_models, "--student-model": options.student_model}
        refuse_idle_models(named, named, options.judge_model, "human only replays what was said")
    student, judge = providers.find(options.student_model), providers.find(options.judge_model)
    roles = {**models, **({STUDENT: student} if models else {}), JUDGE: judge}
    if options.study:
        _require_told_of_all(*options.study, tutors, roles, library, providers.settings)
    problems = [*dict.fromkeys(moments.problems.values())]
    digest = hashlib.sha256("".join(it.model_dump_json() for it in moments.moments).encode())
    return Replays(
        seed=seed,
        models=roles,
        set_name=moments.name,
        digest=f"{len(moments.moments):,} moments ({digest.hexdigest()[:8]})",
        origin=moments.origin,
        is_bundled=given is None,
        tutors=tuple(tutors),
        student=Oracle(
            model=Acting.under(providers.settings_for(student)).model,
            briefing=_prompts().student,
            answer=_prompts().answer,
            room=EMBEDDED_CHARACTERS if student.embedded else CHARACTERS,
        ),
        judge=Judge.under(providers.settings_for(judge)),
        problems=tuple(problems),
        problem_of={name: problems.index(it) for name, it in moments.problems.items()},
        moments=moments.moments,
    )


def _require_told_of_all(
    protocol: Protocol,
    frozen: Design | None,
    tutors: Sequence[Tried],
    roles: Mapping[str, ModelAt],
    library: Library,
    settings: Settings,
) -> None:
    """Every role reads the students' own words."""
    called = [roles[role] for role in (STUDENT, JUDGE) if role in roles]
    for tried in tutors:
        own = tried.tutor.models.values() if tried.tutor else ()
        called += [roles[tried.role].serving(model) for model in own]
    design = frozen or make_design(protocol, settings, library)
    for model in called:
        require_told_of(model.host, design, settings.hosts)


def _tutors(
    options: ReplayOptions, library: Library, providers: Providers
) -> tuple[list[Tried], dict[str, ModelAt]]:
    # A file's name keeps its case.
    names = {it if Path(it[:200]).is_file() else it.lower(): it for it in options.tutors or USUAL}
    human = [Tried(id=HUMAN, name=HUMAN)] * bool(names.pop(HUMAN, None))
    found = [*dict.fromkeys(map(providers.find, options.tutor_models or [""]))] * bool(names)
    if len(names) * len(found) + len(human) > MAX_TUTORS:
        raise UserError(f"A run may have {MAX_TUTORS} tutors at most, each model's counted apart.")
    makers = [_maker(it, options, library) for it in names.values()]
    tutors, models = list[Tried](), dict[str, ModelAt]()
    for number, model in enumerate(found, 1):
        role = f"{TUTOR} {number}" if len(found) > 1 else TUTOR
        twins = sum(it.name == model.name for it in found) > 1
        on = f" on {model if twins else model.name}" * (len(found) > 1)
        for name, make in makers:
            try:
                tutor = make(providers.settings_for(model))
            except Mistakes as mistakes:
                raise UserError(f"{name}: {mistakes}") from None
            tutors.append(Tried(id=name + on, name=name, role=role, tutor=tutor))
        models[role] = model.as_tried([it.tutor for it in tutors if it.tutor and it.role == role])
    tutors += human
    ids = [it.id.lower() for it in tutors]
    if twice := next((it for it in tutors if ids.count(it.id.lower()) > 1), None):
        raise UserError(f"Two tutors are named {twice.name!r}. Change the name in one's file.")
    return tutors, models


def _maker(
    given: str, options: ReplayOptions, library: Library
) -> tuple[str, Callable[[Settings], Tutor]]:
    """A tutor's name, and how to make it on a model."""
    arms = options.study[0].conditions if options.study else ()
    if arm := next((it for it in arms if it.name.lower() == given.lower()), None):

        def as_in_the_study(settings: Settings) -> Tutor:
            assert options.study
            choices = SimulationOptions(
                conditions=[arm.name],
                # Moments bring their own, and a study may have more than a run takes.
                problems=[*map(problem_name, options.study[0].posed.values())][:1],
                tutor_model="".join(options.tutor_models),
            )
            return design_to_try(*options.study, library, choices, settings).tutor(arm.name)

        return arm.name, as_in_the_study

    if prompt := _prompts().tutors.get(given.lower()):
        whole = f"{prompt.strip()}\n{_prompts().chat}"
        plain = ConditionFile(name=given, intents_from="nowhere", prompt=whole, sees_solution=False)
        return given.lower(), lambda settings: make_tutor(plain, settings)

    condition_file = condition_named(given, library, [*_prompts().tutors, HUMAN])
    if options.tutor_models:
        condition_file = condition_file.model_copy(update={"model": ""})
    return condition_file.name, lambda settings: make_tutor(
        condition_file, settings, library.strategy
    )


@cache
def _prompts() -> _Prompts:
    return read_yaml(Path(__file__).with_name("prompts.yaml"), _Prompts)
