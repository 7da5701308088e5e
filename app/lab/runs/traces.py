"""A turn of the classroom's tutor, as a run reports it."""

import asyncio
from collections.abc import Iterable, Iterator

from app.lab.runs.records import Failure
from app.lab.runs.transcript import Said
from app.llm.chat import Ending
from app.settings import Settings
from app.tutor.explained import TakenTurn
from app.tutor.fast.serving import local_tracer
from app.tutor.giveaway.found import Giveaway
from app.tutor.record import TurnRecord
from app.tutor.selector import Choice
from app.tutor.strategies.strategy import Rule
from app.tutor.strategies.words import rule_in_words, sources_of, spoken
from app.tutor.trace import Assessment
from app.tutor.tutor import Tutor

TUTOR = "tutor"


def failures_in(turn: TurnRecord, role: str = TUTOR) -> Iterator[Failure]:
    yield from failures_to_steer(turn.assessment, turn.choice, role)
    if turn.reply and turn.ending is not Ending.COMPLETE:
        yield Failure(role=role, step="replying", why=turn.ending.value)


def failures_to_steer(
    assessment: Assessment | None, choice: Choice | None, role: str
) -> Iterator[Failure]:
    if assessment and assessment.fallback:
        yield Failure(role=role, step="tracing", why=assessment.fallback)
    if choice and choice.fallback:
        yield Failure(role=role, step="picking intents", why=choice.fallback)


async def prepare_tracers(tutors: Iterable[Tutor], settings: Settings) -> None:
    """In a lesson the full tracer would stand in, which in a run would test another tutor."""
    if any(it.steering and it.steering.tracer == "fast" for it in tutors):
        await asyncio.wrap_future(local_tracer(settings.fast_tracer).prepare())


def reply_in(tutor: Tutor, turn: TurnRecord) -> Said:
    features = tutor.steering.strategy.features if tutor.steering else {}
    held = turn.assessment.features if turn.assessment else ""
    failed = (f"{it.step.capitalize()} failed ({spoken(it.why)})." for it in failures_in(turn))
    return Said(
        side="tutor",
        text=turn.tutor_text,
        warnings=[*failed, *map(_given_away, turn.giveaways), *_held_back(turn)],
        noticed=[spoken(features[letter].name) for letter in held],
        chosen=[*map(spoken, turn.selection.intents if turn.selection else ())],
        facts=[*_facts(tutor, turn)],
        calls=turn.calls,
    )


def _given_away(found: Giveaway) -> str:
    step = f"step {found.step}" if found.step else "a step"
    return f"Gives away {'the answer' if found.kind == 'answer' else step}: {found.what}"


def _held_back(turn: TurnRecord) -> Iterator[str]:
    for it in turn.held_back:
        yield f"The guard held back a reply for: {'; '.join(each.what for each in it.giveaways)}"
    if turn.stood_in:
        yield "Every try was held back, so these are the guard's own words."


def _facts(tutor: Tutor, turn: TurnRecord) -> Iterator[tuple[str, str]]:
    if turn.reply is None:
        yield "Intents", "None were chosen, so the tutor was not asked."
        return
    if not (tutor.steering and turn.selection):
        yield "Intents", "None: this tutor is not steered."
        return
    strategy, selection = tutor.steering.strategy, turn.selection
    if traced := turn.assessment:
        held = [f"{it}: The student {strategy.features[it].description}." for it in traced.features]
        said = [f"The tracer's reason: {traced.justification}"] * bool(traced.justification)
        yield f"Features ({traced.tracer} tracer)", "\n".join([*(held or ["None."]), *said])
    if turn.choice:
        yield "Picked by a model", turn.choice.justification or "It gave no reason."
    else:
        rules: list[Rule] = [*selection.arrows, *selection.fallbacks]
        fired = [
            f"From {' or '.join(map(spoken, sources_of(it))) or 'any intent'} to {spoken(it.to)}: "
            f"{rule_in_words(it, strategy)}{' (displaced)' * (it.to in selection.displaced)}."
            for it in rules
        ]
        yield "Arrows that fired", "\n".join(fired) or "None."
    yield "Added to the prompt", "\n".join(TakenTurn(tutor, turn).instructions) or "Nothing."
