"""Make a run from a file of problems, and from the names of modes and models."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.errors import UserError
from app.files.mistakes import Mistakes, checked
from app.lab.duet.answer import Extractor
from app.lab.duet.dialogue import ROLE_OF, agent_under, default_prompts
from app.lab.duet.experiment import Duets, Played
from app.lab.duet.mode import Mode, load_mode
from app.lab.duet.problem_files import BUNDLED, read_problems
from app.lab.duet.published import ACCURACY
from app.lab.duet.sample import Wanted, chosen
from app.lab.runs.calls import JUDGE
from app.lab.runs.conditions import condition_named
from app.lab.runs.providers import Providers, refuse_idle_models
from app.settings import Settings
from app.study.assembly import Library
from app.study.conditions.condition_file import make_tutor
from app.tutor.tutor import Tutor

MAX_MODES, MAX_ATTEMPTS = 12, 100_000
OWN_PROMPT = "plain"


@dataclass(frozen=True)
class Cast:
    modes: Sequence[str] = ()
    teachers: Sequence[str] = ()
    rounds: int | None = None
    runs: int = 3
    tutor_model: str = ""
    student_model: str = ""
    judge_model: str = ""


def duets_of(
    file: Path | None, wanted: Wanted, cast: Cast, seed: int, library: Library, providers: Providers
) -> Duets:
    problems = chosen(read_problems(file or BUNDLED), wanted, seed)
    written = {"first": cast.tutor_model, "second": cast.student_model}
    found = {agent: providers.find(written[agent]) for agent in ROLE_OF}
    modes = [*_played(cast, library, providers.settings_for(found["first"]))]
    if len(modes) > MAX_MODES:
        raise UserError(f"A run may have {MAX_MODES} modes at most, each teacher's counted apart.")
    names = [it.id for it in modes]
    if twice := next((it for it in names if names.count(it) > 1), None):
        raise UserError(f"Two modes are named {twice!r}. Change the name in one's file.")
    if (count := len(problems) * len(modes) * cast.runs) > MAX_ATTEMPTS:
        raise UserError(
            f"That is {count:,} attempts. A run may have {MAX_ATTEMPTS:,}: try --sample."
        )
    agents = {it: found[it] for it in ROLE_OF if any(it in each.mode.agents for each in modes)}
    options = {"first": "--tutor-model", "second": "--student-model"}
    refuse_idle_models(
        {options[agent]: name for agent, name in written.items()},
        (options[agent] for agent in written if agent not in agents),
        cast.judge_model,
        "its agent speaks in none of these modes (the one who solves alone is --student-model)",
    )
    judge = providers.find(cast.judge_model)
    digest = hashlib.sha256("".join(it.problem + it.answer for it in problems).encode())
    return Duets(
        seed=seed,
        models={**{ROLE_OF[agent]: it for agent, it in agents.items()}, JUDGE: judge},
        set_name=_name_of(file),
        digest=f"{len(problems):,} problems ({digest.hexdigest()[:8]})",
        is_bundled=file is None,
        runs=cast.runs,
        modes=tuple(modes),
        agents={agent: agent_under(providers.settings_for(it)) for agent, it in agents.items()},
        prompts=default_prompts(),
        extractor=Extractor.under(providers.settings_for(judge), default_prompts().extract.strip()),
        problems=tuple(problems),
    )


def _name_of(file: Path | None) -> str:
    if file is None:
        return "StratL's own"
    return "standard input" if str(file) == "-" else file.resolve().name


def _played(cast: Cast, library: Library, settings: Settings) -> Iterator[Played]:
    given = dict.fromkeys(cast.modes or ACCURACY)
    modes = [_lasting(load_mode(it), cast.rounds) for it in given]
    if cast.teachers and not any(it.is_a_lesson for it in modes):
        raise UserError("--teacher needs a mode with a teacher throughout, as teacher-student has.")
    if cast.rounds and all(len(mode.agents) == 1 for mode in modes):
        raise UserError("--rounds would have no effect, because no mode here has two agents.")
    for mode in modes:
        for name in dict.fromkeys(cast.teachers if mode.is_a_lesson else ()) or [OWN_PROMPT]:
            if name.lower() == OWN_PROMPT:
                yield Played(id=mode.name, mode=mode)
            else:
                name, tutor = _teacher(name, library, settings, bool(cast.tutor_model))
                yield Played(id=f"{mode.name} ({name})", mode=mode, teacher=tutor)


def _lasting(mode: Mode, rounds: int | None) -> Mode:
    if rounds is None or len(mode.agents) == 1:
        return mode
    try:
        return checked(Mode, mode.model_dump() | {"rounds": rounds})
    except Mistakes as mistakes:
        raise UserError(f"{mode.name}, with --rounds {rounds}: {mistakes}") from None


def _teacher(
    given: str, library: Library, settings: Settings, model_is_given: bool
) -> tuple[str, Tutor]:
    condition_file = condition_named(given, library, [OWN_PROMPT])
    # With the reference, its accuracy would measure how much it gives away.
    changes = {"sees_solution": False} | ({"model": ""} if model_is_given else {})
    try:
        return condition_file.name, make_tutor(
            condition_file.model_copy(update=changes), settings, library.strategy
        )
    except Mistakes as mistakes:
        raise UserError(f"{condition_file.name}: {mistakes}") from None
