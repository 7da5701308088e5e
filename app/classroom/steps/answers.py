"""A test's questions as one student's page has them, and that page's answers as they are stored.

A page numbers options by where it shows them. Their written numbers could tell the key, since a
researcher who shuffles may always write the right one first.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.chat.concerns import screen_answer
from app.classroom.refusals import Reason, Refusal
from app.classroom.sketches import sketch_to_store, worrying_labels
from app.classroom.steps.position import Position
from app.db.tables import Answer, DesignVersion, Study
from app.files.decoding import storable
from app.maths.key import MAX_ANSWER_LENGTH
from app.sketch.strokes import stored_sketch, with_labels
from app.study.questions import Question, QuestionKind
from app.study.randomisation import shuffled
from app.tutor.conversation import MAX_MESSAGE_LENGTH

# A box gets its words back masked, and "[name]" is longer than "Al". So the server takes this many
# times what a box lets a student type, and stores no more than it would take again.
ROOM_FOR_MASKS = 2
_MAX_OPEN_LENGTH = ROOM_FOR_MASKS * MAX_MESSAGE_LENGTH

# By question: its options' written numbers, in the order in which one student is shown them.
Orders = Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class ShownQuestion:
    """All that a page may know of it. It never holds the key, the guide or the subscale."""

    id: str
    text: str
    kind: QuestionKind
    options: Sequence[str]
    several: bool
    points: float | None  # None if all the test's questions have as many.
    sketch_field: str  # Empty unless the answer may have a sketch.


def sketch_field(question: Question) -> str:
    """Its name in a page's form, and in a draft. No question's id has a dot."""
    return f"{question.id}.sketch"


def words_in(typed: Mapping[str, str]) -> list[str]:
    """Of a page's fields, to be screened."""
    each = (worrying_labels(text) if "." in name else [text] for name, text in typed.items())
    return [text for texts in each for text in texts]


async def option_orders(db: AsyncSession, at: Position) -> Orders:
    seed, visit, orders = "", at.visit, {}
    if any(question.shuffle for question in at.step.test):
        of_design = select(Study.seed).join(DesignVersion, DesignVersion.study_id == Study.id)
        seed = (await db.scalars(of_design.where(DesignVersion.id == visit.design_id))).one()
    for question in at.step.test:
        numbers = [*range(1, len(question.options) + 1)]
        name = f"options/{visit.participant_id}/{visit.lesson}/{visit.step}/{question.id}"
        orders[question.id] = shuffled(seed, name, numbers) if question.shuffle else numbers
    return orders


def shown_questions(at: Position, orders: Orders) -> list[ShownQuestion]:
    points_differ = len({question.points for question in at.step.test}) > 1
    return [
        ShownQuestion(
            id=question.id,
            text=question.text,
            kind=question.kind,
            options=[question.options[number - 1] for number in orders[question.id]],
            several=question.several,
            points=question.points if points_differ else None,
            sketch_field=sketch_field(question) if question.sketch else "",
        )
        for question in at.step.test
    ]


def shown_draft(at: Position, orders: Orders) -> dict[str, str]:
    draft = dict(at.visit.draft or {})
    for name, order in orders.items():
        if order and name in draft:
            draft[name] = " ".join(str(order.index(int(each)) + 1) for each in draft[name].split())
    return draft


def answers_to(
    at: Position, orders: Orders, typed: Mapping[str, str], *, cut: bool
) -> dict[str, str]:
    """From a page's fields. One that is too long is refused, unless it may be `cut`.

    A page need not send again a sketch that has been saved.
    """
    answers = {}
    for question in at.step.test:
        text = storable(typed.get(question.id, "").replace("\r\n", "\n"))
        most = _MAX_OPEN_LENGTH if question.open else MAX_ANSWER_LENGTH
        if question.options:
            text = _choice(question, orders[question.id], text.split())
        if len(text) > most and not cut:
            raise Refusal(Reason.LONG_ANSWER)
        answers[question.id] = text[:most]
        if question.sketch:
            name = sketch_field(question)
            answers[name] = saved = (at.visit.draft or {}).get(name, "")
            try:
                answers[name] = sketch_to_store(typed.get(name, saved), question.text, str)
            except Refusal:
                if not cut:
                    raise
    return answers


def as_stored(at: Position, question: Question, text: str) -> str:
    # Only words are masked: a value can look like a phone number.
    if not question.open:
        return text
    return at.design.as_stored(text, question=question.text)[:_MAX_OPEN_LENGTH]


def masked_sketch(at: Position, question: Question, sketch: str) -> str:
    masked = partial(at.design.as_stored, question=question.text)
    return sketch and stored_sketch(sketch).reworded(masked).stored


def stored_words(at: Position, answers: Mapping[str, str]) -> list[str]:
    """Each answer, and the labels of each sketch, masked."""
    words = []
    for question in at.step.test:
        sketch = masked_sketch(at, question, answers.get(sketch_field(question), ""))
        words += [as_stored(at, question, answers.get(question.id, "")), with_labels("", sketch)]
    return words


async def store_answers(
    db: AsyncSession, at: Position, answers: Mapping[str, str], now: datetime
) -> bool:
    """Is one of them a concern?"""
    await db.execute(delete(Answer).filter_by(**at.filed_under))
    worrying = False
    for question in at.step.test:
        typed = answers.get(question.id, "")
        stored = as_stored(at, question, typed)
        drawn = answers.get(sketch_field(question), "")
        sketch = masked_sketch(at, question, drawn)
        db.add(Answer(item=question.id, text=stored, sketch=sketch, **at.filed_under))
        worrying |= await screen_answer(db, at.session, typed, stored, now)
        for label in worrying_labels(drawn):
            masked = as_stored(at, question, label)
            worrying |= await screen_answer(db, at.session, label, masked, now)
    return worrying


def _choice(question: Question, order: Sequence[int], places: Sequence[str]) -> str:
    numbers = {str(place): number for place, number in enumerate(order, 1)}
    if not {*places} <= numbers.keys() or (places[1:] and not question.several):
        raise Refusal(Reason.NO_SUCH_OPTION)
    return " ".join(map(str, sorted({numbers[place] for place in places})))
