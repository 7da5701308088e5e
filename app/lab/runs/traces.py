"""A turn of the classroom's tutor, as a run reports it."""

from collections.abc import Iterator

from app.lab.runs.records import Failure
from app.lab.runs.transcript import Said
from app.llm.chat import Ending
from app.staff.turns import TakenTurn
from app.tutor.giveaway.found import Giveaway
from app.tutor.spoken import rule_in_words, sources_of, spoken
from app.tutor.strategy import Rule
from app.tutor.turn import TurnRecord
from app.tutor.tutor import Tutor

TUTOR = "tutor"


def failures_in(turn: TurnRecord) -> Iterator[Failure]:
    if turn.assessment and turn.assessment.fallback:
        yield Failure(role=TUTOR, step="tracing", why=turn.assessment.fallback)
    if turn.choice and turn.choice.fallback:
        yield Failure(role=TUTOR, step="picking intents", why=turn.choice.fallback)
    if turn.ending is not Ending.COMPLETE:
        yield Failure(role=TUTOR, step="replying", why=turn.ending.value)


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
