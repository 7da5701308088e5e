"""Make a test of tracers from their names, and from labelled files."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from app.content.problem import Problem
from app.errors import UserError
from app.files.mistakes import Mistakes, suggestion
from app.lab.runs.folder import RunFolder
from app.lab.runs.providers import ModelAt, Providers
from app.lab.tracers.experiment import Tracer, TracerDialogue, TracerLine, TracerTest
from app.study.assembly import Library
from app.study.conditions.condition_file import ConditionFile, make_tutor
from app.tutor.fast.labelled import Labelled, read_labelled
from app.tutor.fast.serving import unknown_features
from app.tutor.fast.weights import read_weights

MAX_TRACERS = 12
"""Tracers in one comparison."""
USUAL = ("full", "no-justification", "short-memory", "features-first", "fast")
_CONDITIONS = {it: ConditionFile.model_validate({"name": it, "tracer": it}) for it in USUAL}
_CONDITIONS["fast"] = ConditionFile(name="fast", tracer="fast", hand_over=False)
_CONDITIONS["hand-over"] = ConditionFile(name="hand-over", tracer="fast", hand_over=True)


def tracer_test(
    files: list[Path],
    names: Sequence[str],
    model: str,
    seed: int,
    library: Library,
    providers: Providers,
) -> TracerTest:
    if len(names := [*dict.fromkeys(names or USUAL)]) > MAX_TRACERS:
        raise UserError(f"A run may have {MAX_TRACERS} tracers at most.")
    found = [_tracer(it, model, library, providers) for it in names]
    called = [at for tracer, at in found if tracer.steering.may_call_tracer_model]
    if model and providers.find(model) not in called:
        raise UserError(
            "--model would have no effect, because each of these tracers names its own model or "
            "calls none. Leave it out."
        )
    problems: dict[Problem, str] = {}
    sessions: dict[object, list[Labelled]] = defaultdict(list)
    for number, it in enumerate(read_labelled(files)):
        # Files in two folders may each have a problem of their own under one id.
        taken = it.problem.id in problems.values()
        problems.setdefault(
            it.problem, f"{it.problem.id[:50]}-{number}" if taken else it.problem.id
        )
        sessions[(it.session, problems[it.problem]) if it.session else number].append(it)
    dialogues = tuple(
        TracerDialogue(
            problem=problems[lines[0].problem],
            lines=tuple(map(_line, _in_order(lines))),
        )
        for lines in sessions.values()
    )
    digest = hashlib.sha256("".join(it.model_dump_json() for it in dialogues).encode())
    return TracerTest(
        seed=seed,
        models={it.name: at for it, at in found if it.steering.may_call_tracer_model},
        tracers=tuple(it for it, _ in found),
        labels=f"{sum(map(len, sessions.values())):,} lines ({digest.hexdigest()[:8]})",
        problems=tuple(it.model_copy(update={"id": name}) for it, name in problems.items()),
        dialogues=dialogues,
        of_a_class=any(it[0].session for it in sessions.values()),
    )


def tracers_begun_in(path: Path | None) -> list[str]:
    """A run that is resumed keeps its tracers, whichever are the usual ones by now."""
    begun = RunFolder(path).experiment() if path and RunFolder(path).is_begun else None
    return [it.name for it in begun.tracers] if isinstance(begun, TracerTest) else []


def _in_order(lines: list[Labelled]) -> list[Labelled]:
    """By their turns, or as the file has them if any lacks one."""
    numbered = all(it.turn is not None for it in lines)
    return sorted(lines, key=lambda it: it.turn or 0) if numbered else lines


def _line(it: Labelled) -> TracerLine:
    where = it.where.replace("\\", "/").rpartition("/")[2]  # The same from any working folder.
    return TracerLine(
        where=where, tutor=it.tutor, student=it.student, features=it.completed(it.features)
    )


def _tracer(
    name: str, model: str, library: Library, providers: Providers
) -> tuple[Tracer, ModelAt]:
    """`KIND`, `KIND:MODEL`, `fast:WEIGHTS`, or a condition."""
    kind, _, own = name.partition(":")
    weights = providers.settings.fast_tracer
    if condition_file := _CONDITIONS.get(kind.lower()):
        if condition_file.name == "fast" and own:
            weights, own = Path(own).absolute(), ""
    else:
        condition_file = _condition(name, library)
        own = condition_file.tracer_model or condition_file.model
    at = providers.find(own or model)
    condition_file = condition_file.model_copy(
        update={"model": "", "tracer_model": "", "selector_model": ""}
    )
    try:
        tutor = make_tutor(condition_file, providers.settings_for(at), library.strategy)
    except Mistakes as mistakes:
        raise UserError(f"{name}: {mistakes}") from None
    if not (tutor.steering and tutor.steering.tracer):
        raise UserError(f"The condition {name!r} has no tracer.")
    if unknown := unknown_features(tutor.steering.strategy):
        raise UserError(
            f"{name} has features of its own ({', '.join(unknown)}). Labels are a to m."
        )
    weights = weights if tutor.steering.tracer == "fast" else None
    return Tracer(
        name=name,
        steering=tutor.steering,
        prompts=tutor.prompts,
        weights=weights,
        weights_name=read_weights(weights)[0] if weights else "",
    ), at


def _condition(name: str, library: Library) -> ConditionFile:
    try:
        return library.condition(name)
    except UserError:
        if Path(name[:200]).exists():
            raise
        raise UserError(
            f"There is no tracer, condition or file named {name[:200]!r}; "
            + suggestion(name.partition(":")[0], _CONDITIONS)
        ) from None
