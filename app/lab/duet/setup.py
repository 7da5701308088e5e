"""Make a run from a file of problems, and from the names of modes and models."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.errors import UserError
from app.files.mistakes import Mistakes, checked, suggestion
from app.lab.duet.attempt import Extractor
from app.lab.duet.dialogue import ROLE_OF, agent_under, default_prompts
from app.lab.duet.experiment import Duets, Played
from app.lab.duet.mode import ACCURACY, Mode, load_mode
from app.lab.duet.problem_files import BUNDLED, Posed, ReadProblem, read_problems, subject_key
from app.lab.runs.calls import JUDGE
from app.lab.runs.providers import Providers, refuse_idle_models
from app.lab.tutors.arms import condition_named
from app.render.wording import counted, listed
from app.settings import Settings
from app.study.assembly import Library
from app.study.conditions.condition_file import make_tutor
from app.study.randomisation import in_turn
from app.tutor.tutor import Tutor

UNANSWERED_NAMED = 5

_LEVELS = re.compile(r"(?:level\s*)?(\d{1,3})(?:\s*[-\u2013]\s*(\d{1,3}))?", re.IGNORECASE)


@dataclass(frozen=True)
class ProblemFilter:
    levels: Sequence[str] = ()
    subjects: Sequence[str] = ()
    sample: int | None = None
    skip_unanswered: bool = False


def chosen(read: Sequence[ReadProblem], wanted: ProblemFilter, seed: int) -> list[Posed]:
    """In the order of play. The subjects take turns, so any first few are a balanced sample."""
    levels, subjects = _levels(read, wanted.levels), _subjects(read, wanted.subjects)
    kept = [it for it in read if it.posed.level in levels and it.posed.subject in subjects]
    unanswered = [it.where for it in kept if not it.posed.answer]
    if unanswered and not wanted.skip_unanswered:
        cause = (
            "this problem has no answer that can be read. Give the answer alone, or end a worked "
            "one with \\boxed{18} or #### 18."
        )
        lines = [f"{it}: {cause}" for it in unanswered[:UNANSWERED_NAMED]]
        count = counted(len(unanswered), "such problem")
        raise UserError("\n".join([*lines, f"--skip-unanswered leaves out the {count}."]))
    # By what it says, so that a sample does not depend on the order of the file.
    problems = {(it.posed.subject, it.posed.problem, it.posed.answer): it.posed for it in kept}
    by_key = {"\0".join(key): it for key, it in problems.items() if it.answer}
    if not by_key:
        raise UserError("No problem with an answer has both such a level and such a subject.")
    order = in_turn({key: it.subject for key, it in by_key.items()}, str(seed))
    return [by_key[it] for it in order[: wanted.sample]]


def _levels(read: Sequence[ReadProblem], given: Sequence[str]) -> set[int | None]:
    known, wanted = {it.posed.level for it in read}, set[int | None]()
    for each in given:
        if not (span := _LEVELS.fullmatch(each)):
            raise UserError(f"{each[:80]!r} is not a level. Write 5, or 3-5.")
        if not (found := known & {*range(int(span[1]), int(span[2] or span[1]) + 1)}):
            had = [*map(str, sorted(it for it in known if it is not None))]
            there = f"The levels are {listed(had)}." if had else "The file gives no levels."
            raise UserError(f"No problem has level {each}. {there}")
        wanted |= found
    return wanted or known


def _subjects(read: Sequence[ReadProblem], given: Sequence[str]) -> set[str]:
    known = {subject_key(it.posed.subject): it.posed.subject for it in read}
    for each in given:
        if subject_key(each) not in known:
            advice = suggestion(each[:80], known.values())
            raise UserError(f"No problem has the subject {each[:80]!r}; {advice}")
    return {known[subject_key(it)] for it in given} or {*known.values()}


MAX_MODES = 12
"""Modes in a run of `stratl duet`."""
MAX_ATTEMPTS = 100_000
"""Attempts in a run of `stratl duet`."""
OWN_PROMPT = "plain"


@dataclass(frozen=True)
class DuetOptions:
    modes: Sequence[str] = ()
    teachers: Sequence[str] = ()
    rounds: int | None = None
    runs: int = 3
    tutor_model: str = ""
    student_model: str = ""
    judge_model: str = ""


def duets_of(
    file: Path | None,
    wanted: ProblemFilter,
    options: DuetOptions,
    seed: int,
    library: Library,
    providers: Providers,
) -> Duets:
    problems = chosen(read_problems(file or BUNDLED), wanted, seed)
    written = {"first": options.tutor_model, "second": options.student_model}
    found = {agent: providers.find(written[agent]) for agent in ROLE_OF}
    modes = [*_played(options, library, providers.settings_for(found["first"]))]
    if len(modes) > MAX_MODES:
        raise UserError(f"A run may have {MAX_MODES} modes at most, each teacher's counted apart.")
    names = [it.id for it in modes]
    if twice := next((it for it in names if names.count(it) > 1), None):
        raise UserError(f"Two modes are named {twice!r}. Change the name in one's file.")
    if (count := len(problems) * len(modes) * options.runs) > MAX_ATTEMPTS:
        raise UserError(
            f"That is {count:,} attempts. A run may have {MAX_ATTEMPTS:,}: try --sample."
        )
    agents = {it: found[it] for it in ROLE_OF if any(it in each.mode.agents for each in modes)}
    flags = {"first": "--tutor-model", "second": "--student-model"}
    refuse_idle_models(
        {flags[agent]: name for agent, name in written.items()},
        (flags[agent] for agent in written if agent not in agents),
        options.judge_model,
        "its agent speaks in none of these modes (the one who solves alone is --student-model)",
    )
    judge = providers.find(options.judge_model)
    digest = hashlib.sha256("".join(it.problem + it.answer for it in problems).encode())
    return Duets(
        seed=seed,
        models={**{ROLE_OF[agent]: it for agent, it in agents.items()}, JUDGE: judge},
        set_name=_name_of(file),
        digest=f"{len(problems):,} problems ({digest.hexdigest()[:8]})",
        is_bundled=file is None,
        runs=options.runs,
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


def _played(options: DuetOptions, library: Library, settings: Settings) -> Iterator[Played]:
    given = dict.fromkeys(options.modes or ACCURACY)
    modes = [_lasting(load_mode(it), options.rounds) for it in given]
    if options.teachers and not any(it.is_a_lesson for it in modes):
        raise UserError("--teacher needs a mode with a teacher throughout, as teacher-student has.")
    if options.rounds and all(len(mode.agents) == 1 for mode in modes):
        raise UserError("--rounds would have no effect, because no mode here has two agents.")
    for mode in modes:
        for name in dict.fromkeys(options.teachers if mode.is_a_lesson else ()) or [OWN_PROMPT]:
            if name.lower() == OWN_PROMPT:
                yield Played(id=mode.name, mode=mode)
            else:
                name, tutor = _teacher(name, library, settings, bool(options.tutor_model))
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
