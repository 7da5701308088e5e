"""The turns of the classroom's tutor as a run reports them, and a model's score of a chat."""

import asyncio
from collections.abc import Iterable, Iterator
from typing import Self

from app.content.problem import Problem
from app.errors import UserError
from app.frozen import Frozen
from app.lab.results.findings import Said
from app.lab.runs.calls import JUDGE
from app.lab.runs.records import Failure
from app.llm.chat import Ending
from app.scoring.model_rater import ModelRating
from app.scoring.rubric import scores
from app.settings import Settings
from app.staff.materials.draws import draws_in_words
from app.study.fast_version import changed_fast_tracer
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
    tutors = [*tutors]
    if changed := changed_fast_tracer(tutors, settings.fast_tracer):
        raise UserError(
            f"This would try another tutor than the study's: {changed}. Put STRATL_FAST_TRACER "
            "back, or try a copy of the study."
        )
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
        if selection.draws:
            yield "Trials that held", "\n".join(draws_in_words(selection, strategy))
    yield "Added to the prompt", "\n".join(TakenTurn(tutor, turn).instructions) or "Nothing."


class Score(Frozen):
    """Model-labelled."""

    pf_score: float | None = None
    n_rsms: int | None = None
    failure: str | None = None

    @classmethod
    def of(cls, rated: ModelRating, problem: Problem, **more: object) -> Self:
        pf_score, n_rsms = (None, None) if rated.failure else scores(problem, rated.marks)
        return cls(pf_score=pf_score, n_rsms=n_rsms, failure=rated.failure, **more)

    @property
    def failures(self) -> Iterator[Failure]:
        if self.failure:
            yield Failure(role=JUDGE, step="scoring", why=self.failure)

    @property
    def rounded(self) -> str:
        return "" if self.pf_score is None else f"{round(self.pf_score, 2):g}"

    @property
    def in_short(self) -> dict[str, str]:
        """For the list of transcripts."""
        return {"model-labelled score": self.rounded} if self.rounded else {}
