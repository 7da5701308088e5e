"""Take a turn in each condition, and say how each model would serve a class."""

import contextlib
import math
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal

from app.classroom.chat.messages import MAX_TURNS
from app.classroom.sight import why_it_cannot_see
from app.clock import utc_now
from app.llm.chat import LASTING_FAULTS, PASSING_FAULTS, Call, Ending, Message, ModelSettings
from app.llm.faults import advice_on
from app.llm.parameters import is_about_reasoning
from app.llm.provider import Provider
from app.llm.reasoning import without_reasoning
from app.render.wording import counted, listed, sentences
from app.settings import Settings
from app.study.conditions.condition_file import is_embedded
from app.study.design import Condition, Design
from app.study.hosts import moved_hosts
from app.study.steps import steps_of
from app.study.waits import TurnSteps
from app.tutor.conversation import Conversation
from app.tutor.features_first import features_ms
from app.tutor.record import TurnRecord
from app.tutor.turn import take_turn

SHUTDOWN_NOTICE = timedelta(days=90)
LONG_WAIT_MS = 10_000
# Assumptions, as in the benchmark: no real class has been measured.
USUAL_CLASS = 30
REAL_MESSAGES_A_MINUTE = 2
_TOKENS_AN_EXCHANGE = 100
_EVERY_CALL_FAILS = (PASSING_FAULTS | LASTING_FAULTS) - {Ending.TIMEOUT, Ending.REJECTED}


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "failed"]
    detail: str  # With the remedy.
    model: str = ""  # That it is about.


@dataclass(frozen=True)
class StudyToCheck:
    slug: str
    design: Design
    class_size: int  # Of its largest, or 0 if it has no codes yet.


@dataclass
class _Tried:
    """One model, and what the turns asked of it."""

    settings: ModelSettings
    calls: list[tuple[str, ModelSettings, Call]] = field(default_factory=list)  # With their roles.
    waits: list[Finding] = field(default_factory=list)
    # The most that a class would ask of it in a minute.
    requests: int = 0
    tokens: int = 0
    students: int = 0


async def check_models(
    provider: Provider, settings: Settings, studies: Sequence[StudyToCheck]
) -> AsyncIterator[Finding]:
    """Conditions that call their models alike share one turn."""
    turns: dict[object, TurnRecord] = {}
    tried: dict[str, _Tried] = {}
    failing: set[str] = set()
    sketches_in = defaultdict(list)
    for study in studies:
        if moved := moved_hosts(study.design, settings.hosts):
            detail = (
                f"{study.slug} was frozen with {listed(moved)}, and the server now has "
                f"{listed(moved.values())}. Put the setting back, or amend the design."
            )
            # A server may keep an old study open, and be sound for the others.
            yield Finding("provider", "warning" if len(studies) > 1 else "failed", detail)
            continue
        for model in study.design.shown_images:
            sketches_in[model.written].append(study.slug)
        for condition in study.design.chats if study.design.problems else ():
            models, steering = condition.tutor.models, condition.tutor.steering
            if failing & {model.written for model in models.values()}:
                continue
            way = (*models.items(), steering and (steering.tracer, steering.placement))
            if is_new := way not in turns:
                turns[way] = await _first_turn(provider, study.design, condition)
            if (turn := turns[way]).ending is Ending.COMPLETE:
                _note(tried, study, condition, turn, is_new=is_new)
            elif is_new:
                role, model, call = [*_calls_in(turn, condition)][-1]
                yield _failure(role, model, call, turn.ending, f"{condition.name} of {study.slug}")
                if turn.ending in _EVERY_CALL_FAILS:
                    failing.add(model.written)
    for name, each in tried.items():
        async for found in _check_model(provider, settings, each, sketches_in[name]):
            yield Finding(found.check, found.status, found.detail, each.settings.label)


async def _first_turn(provider: Provider, design: Design, condition: Condition) -> TurnRecord:
    conversation = Conversation(design.problems[0], design.greeting, (), "How do I start?")
    # The slowest of its ways: as after a wrong guess, and a hand-over.
    tutor = condition.tutor.starting_early(False)
    if tutor.steering and tutor.steering.hand_over:
        steering = tutor.steering.model_copy(update={"tracer": "full", "hand_over": False})
        tutor = tutor.model_copy(update={"steering": steering})
    return await take_turn(provider, tutor, conversation, lambda text: None)


def _calls_in(turn: TurnRecord, condition: Condition) -> Iterator[tuple[str, ModelSettings, Call]]:
    for whose, call in turn.calls.items():
        role = whose.partition(",")[0]
        yield role, condition.tutor.models[role], call


def _failure(role: str, model: ModelSettings, call: Call, ending: Ending, where: str) -> Finding:
    advice = advice_on(ending, call.error, model.provider)
    if ending is Ending.LENGTH and model.output_limit:
        advice = f"Its reply did not fit in {model.output_limit:,} tokens. Raise the output limit."
    advice = advice or f"Its answer could not be used ({ending}). Try another model."
    check = (
        "model" if role == "tutor" or ending in {*_EVERY_CALL_FAILS, Ending.REJECTED} else "tracer"
    )
    said = f"{model.name}: {advice}" + (f" ({call.error})" if call.error else "")
    if ending not in _EVERY_CALL_FAILS:
        said += f" It was the {role} in {where}."
    return Finding(check, "failed", said, model.label)


def _note(
    tried: dict[str, _Tried],
    study: StudyToCheck,
    condition: Condition,
    turn: TurnRecord,
    *,
    is_new: bool,
) -> None:
    """A class's load is that of its lesson's end, if all of it is in this condition."""
    steps = steps_of(study.design.schedule, condition.name)
    minutes = max((step.minutes or 0 for step in steps if step.problems), default=0)
    grown = min(MAX_TURNS, minutes * REAL_MESSAGES_A_MINUTE) * _TOKENS_AN_EXCHANGE
    requests: dict[str, float] = defaultdict(float)
    tokens: dict[str, float] = defaultdict(float)
    wasted = TurnSteps.of(condition.tutor).wasted_replies
    for role, model, call in _calls_in(turn, condition):
        each = tried.setdefault(model.written, _Tried(model))
        if is_new:
            each.calls.append((role, model, call))
        times = 1 + wasted if call is turn.reply else 1
        reserved = call.tokens[0] + call.token_limit + (0 if role == "selector" else grown)
        requests[model.written] += times
        tokens[model.written] += times * reserved
    students = study.class_size or USUAL_CLASS
    for name in requests:
        each, messages = tried[name], students * REAL_MESSAGES_A_MINUTE
        each.requests = max(each.requests, round(requests[name] * messages))
        each.tokens = max(each.tokens, round(tokens[name] * messages))
        each.students = max(each.students, students)
    if is_new:
        tried[condition.tutor.model.written].waits.append(_wait(study, condition, turn))


def _wait(study: StudyToCheck, condition: Condition, turn: TurnRecord) -> Finding:
    *before, reply = turn.calls.values()
    last_ms = reply.total_ms if condition.tutor.answer_guard else reply.first_token_ms or 0
    wait_ms = sum(call.total_ms for call in before) + last_ms
    traced = turn.assessment
    if traced and traced.call and traced.tracer == "features-first":
        wait_ms -= traced.call.total_ms - features_ms(traced.call)
    detail = (
        f"In {condition.name} of {study.slug}, one student alone waited {wait_ms / 1000:.1f} s for "
        "the first word."
    )
    if wait_ms <= LONG_WAIT_MS:
        return Finding("wait", "ok", detail)
    remedy = "That is long. Take a faster model, less reasoning, or the fast tracer."
    return Finding("wait", "warning", f"{detail} {remedy}")


async def _check_model(
    provider: Provider, settings: Settings, tried: _Tried, sketches_in: Sequence[str]
) -> AsyncIterator[Finding]:
    model, hosted = tried.settings, not is_embedded(tried.settings, settings)
    last = {role: call for role, _, call in tried.calls}
    if hosted:
        host = settings.hosts[model.provider]
        yield Finding("provider", "ok", f"{host} answers, and accepts the key.")
    if reply := last.pop("tutor", None):
        wait = f"its first word came after {reply.first_token_ms} ms"
        yield Finding("model", "ok", f"{reply.model or model.name} replies; {wait}.")
    for role, call in last.items():
        yield Finding("tracer", "ok", f"As the {role}, it answered in {call.total_ms} ms.")
    for finding in (*tried.waits, *_reasoning(tried), *_refusals(tried)):
        yield finding
    if hosted:
        yield _rate_limits(provider.at(model), tried)
        async for finding in _lasting(provider.at(model), tried):
            yield finding
        yield await _images(provider, settings, model, sketches_in)


def _reasoning(tried: _Tried) -> Iterator[Finding]:
    calls = [call for _, _, call in tried.calls]
    if any(without_reasoning(call.text) != call.text for call in calls):
        detail = (
            "It writes its reasoning into its replies. Students never see that, but they wait "
            "for it. Turn reasoning off at the model's server, or take another model."
        )
        yield Finding("model", "warning", detail)
        return
    by_effort: dict[str, int] = {}
    for _, model, call in tried.calls:
        effort = model.reasoning_effort or "unset"
        by_effort[effort] = max(by_effort.get(effort, 0), call.reasoning_tokens)
    for effort, tokens in by_effort.items():
        spent = f"It spent about {counted(tokens, 'token')} on reasoning"
        if effort in ("none", "unset") and not tokens:
            yield Finding("reasoning", "ok", "It showed no sign of reasoning before it answered.")
        elif effort == "unset":
            remedy = "Set the condition's reasoning effort to none, unless you want that."
            yield Finding("reasoning", "warning", f"{spent}, and students wait for it. {remedy}")
        elif effort == "none":
            remedy = "It cannot be turned off from here. If the wait is long, take another model."
            yield Finding("reasoning", "warning", f"{spent}, though asked not to. {remedy}")
        elif tokens:
            yield Finding("reasoning", "ok", f"{spent}, at the effort {effort}.")
        else:
            detail = f"It was asked for the effort {effort}, but showed no sign of reasoning."
            remedy = "This provider may ignore the setting. Check before you compare efforts."
            yield Finding("reasoning", "warning", f"{detail} {remedy}")


def _refusals(tried: _Tried) -> Iterator[Finding]:
    refused = set()
    for _, _, call in tried.calls:
        # The limit has two names, and one of them is enough.
        harmless = ("max_tokens", "max_completion_tokens") if call.token_limit else ()
        refused |= {name for name in call.refused if not is_about_reasoning(name)} - {*harmless}
    if refused:
        names = ", ".join(sorted(refused))
        detail = f"It refuses {names}. Calls go without, and their records say so."
        yield Finding("model", "warning", detail)


def _rate_limits(provider: Provider, tried: _Tried) -> Finding:
    need = (
        f"A class of {tried.students} may need {tried.requests:,} requests and about "
        f"{round(tried.tokens, -3):,} tokens a minute."
    )
    stated = provider.stated_limits.get(tried.settings.name, (None, None))
    needed = {"requests": tried.requests, "tokens": tried.tokens}
    limits = {unit: limit for unit, limit in zip(needed, stated, strict=True) if limit}
    if not limits:
        remedy = "The provider states no limit. Compare this with your account's, or rehearse."
        return Finding("limits", "warning", f"{need} {remedy}")
    allowed = f"The provider allows {listed(f'{most:,} {unit}' for unit, most in limits.items())}."
    share = min(most / needed[unit] for unit, most in limits.items())
    if share >= 1:
        return Finding("limits", "ok", f"{need} {allowed}")
    enough = f"That is enough for about {counted(math.floor(share * tried.students), 'student')}."
    remedy = "Ask it for a higher limit, use the fast tracer, or split the class."
    return Finding("limits", "warning", sentences(need, allowed, enough, remedy))


async def _lasting(provider: Provider, tried: _Tried) -> AsyncIterator[Finding]:
    """Will the model last a long conversation, and a study that is months away?"""
    model, reported = tried.settings, tried.calls[-1][2].model
    known = await provider.listed_models()
    last_day = known.get(model.name) or known.get(reported or "") or ""
    with contextlib.suppress(TypeError, ValueError):
        shutdown = date.fromisoformat(last_day[:10])
        if shutdown - utc_now().date() <= SHUTDOWN_NOTICE:
            detail = f"{model.name} shuts down on {shutdown}. Choose another."
            yield Finding("model", "warning", detail)

    # Ollama on a CPU would read on for many minutes after the deadline, and answer nobody.
    starts = [call.first_token_ms or 0 for _, _, call in tried.calls if not call.reasoning_tokens]
    if max(starts, default=0) > LONG_WAIT_MS:
        detail = "It is too slow to be sent a long text. See that its context has 16,000 tokens."
        yield Finding("model", "warning", detail)
        return
    filler = "We are checking how much text this model can read at once. " * 600
    prompt = [Message(role="user", content=f"{filler}Reply with the word OK.")]
    briefly = model.model_copy(update={"output_limit": 200})
    call = await provider.complete(prompt, briefly, timeout=provider.reply_timeout)
    if call.ending is Ending.TOO_LONG and "per minute" in (call.error or ""):
        detail = "One lesson's worth of text is over its tokens a minute. Ask for a higher limit."
        yield Finding("limits", "warning", detail)
    elif call.prompt_cut or call.ending in (Ending.REJECTED, Ending.TOO_LONG):
        detail = "It cannot read a whole lesson. Raise its context length to 16,000 tokens or more."
        yield Finding("model", "warning", detail)
    elif call.error:
        when = " in time" if call.ending is Ending.TIMEOUT else ""
        advice = advice_on(call.ending, call.error, model.provider)
        detail = f"It did not read a whole lesson's worth of text{when}."
        yield Finding("model", "warning", sentences(detail, advice))


async def _images(
    provider: Provider, settings: Settings, model: ModelSettings, sketches_in: Sequence[str]
) -> Finding:
    cause = await why_it_cannot_see(provider, settings, model.written)
    if not sketches_in:
        sees = "could not read a test image" if cause else "sees images"
        return Finding("images", "ok", f"It {sees}. It is sent no sketches.")
    sends = f"It is sent sketches in {listed(sketches_in)}."
    if cause:
        return Finding("images", "failed", f"{cause} {sends}")
    return Finding("images", "ok", f"{model.name} sees them. {sends}")
