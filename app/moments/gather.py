"""Turn a study's marked turns into a set of moments. It names no condition, code or account."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, groupby
from statistics import median

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import Problem
from app.db.events import Act, Kind
from app.db.studies import DesignCache
from app.db.tables import Run, Session, Study, Turn
from app.errors import UserError
from app.llm.chat import Ending
from app.moments.moment import (
    MAX_CONTINUATION_LENGTH,
    MAX_TURN_LENGTH,
    Moment,
    Speaker,
    Trait,
    cut_from,
)
from app.moments.moment_set import MomentSet
from app.moments.votes import NEEDS, MarkedTurn, left_out_in_words, marked_in_study
from app.sketch.strokes import told_of
from app.study.languages import LANGUAGES, Language
from app.text.figures import with_descriptions
from app.text.formulas import Formula, scan

_LINE_HEADING = len("Turn 5000. STUDENT: \n")


@dataclass(frozen=True)
class _Chat:
    problem: Problem
    language: Language
    said: list[tuple[Speaker, str]]
    cuts: dict[int, int]  # By turn: how many lines there are up to its student's message.


async def moments_of(
    db: AsyncSession, designs: DesignCache, study: Study, *, pilot: bool = False
) -> MomentSet:
    """Never an empty set. As in the study's export, a pilot counts only if it is asked for."""
    marked = await marked_in_study(db, study)
    kept = [turn for turn in marked if not turn.left_out(pilot)]
    if not kept:
        raise UserError(f"{study.slug} has no moments. {_why_none(marked, pilot)}")
    moments, problems, sessions = [], {}, []
    for session_id, turns in groupby(kept, lambda turn: turn.session_id):
        sessions.append(await db.get_one(Session, session_id))
        chat = await _chat_of(db, designs, sessions[-1])
        for turn in turns:
            moments.append(_moment(study, chat, turn))
            problems[moments[-1].id] = chat.problem
    return MomentSet(study.slug, tuple(moments), problems, _origin(study, sessions, kept))


def record_export(db: AsyncSession, study: Study, pilot: bool, act: Act) -> None:
    act.record(db, study.id, Kind.EXPORTED, "moments" + "; with the pilot" * pilot)


def _why_none(marked: Sequence[MarkedTurn], pilot: bool) -> str:
    if not marked:
        return "Open a transcript, and mark a turn as needing scaffolding or rigor."
    of_pilot = any(not turn.left_out(pilot=True) for turn in marked)
    advice = " To include those, tick the pilot on the page, or give the command --pilot."
    return left_out_in_words(marked, pilot) + advice * of_pilot


async def _chat_of(db: AsyncSession, designs: DesignCache, session: Session) -> _Chat:
    design = await designs.get(db, session.design_id)
    problem = design.problem(session.problem)
    opening = with_descriptions(f"{problem.statement.strip()}\n\n{design.greeting}")
    chat = _Chat(problem, design.language, [("tutor", opening)], {})
    turns = select(Turn.number, Turn.student_text, Turn.sketch, Turn.tutor_text, Turn.reply_status)
    # A set is passed on and sent to models, so worrying and filtered words stay out of it.
    turns = turns.where(~Turn.filtered)
    turns = turns.where(Turn.session_id == session.id, ~Turn.worrying).order_by(Turn.number)
    for number, message, sketch, reply, ending in await db.execute(turns):
        chat.said.append(("student", told_of(message, sketch)))
        chat.cuts[number] = len(chat.said)
        if ending == Ending.COMPLETE:
            chat.said.append(("tutor", reply[:MAX_TURN_LENGTH]))
    return chat


def _moment(study: Study, chat: _Chat, turn: MarkedTurn) -> Moment:
    (need,) = (it for it in NEEDS if it == turn.majority)
    majority = [vote for vote in turn.votes if vote.need == need]
    before, problem = chat.cuts[turn.number], chat.problem
    lengths = accumulate(len(text) + _LINE_HEADING for _, text in chat.said[before:])
    after = sum(length <= MAX_CONTINUATION_LENGTH for length in lengths)
    messages = [text for speaker, text in chat.said[:before] if speaker == "student"]
    return cut_from(
        chat.said[: before + after],
        before,
        set_name=study.slug,
        conversation=turn.session_id,
        need=need,
        why="\n".join(dict.fromkeys(vote.why for vote in majority))[:MAX_TURN_LENGTH],
        background=f"Grade {problem.grade}, {problem.topic or 'mathematics'}",
        # The mark's time and not today's, so that the same marks always give the same hash.
        trait=trait_of(messages, problem.grade, chat.language, majority[0].marked_at),
        # An account's id is random and in no export. The seed keeps two studies' markers apart.
        marker=str(uuid.uuid5(uuid.NAMESPACE_OID, f"{study.seed} {majority[0].account_id}")),
        marks=len(turn.votes),
    )


def _origin(study: Study, sessions: Sequence[Session], turns: Sequence[MarkedTurn]) -> str:
    people = len({vote.account_id for turn in turns for vote in turn.votes})
    origin = (
        f"Chats with a model tutor in the study {study.slug}, labelled by {people} of the study's "
        "staff. The personas are made by rule."
    )
    simulated = sum(session.simulated for session in sessions)
    piloted = sum(session.run == Run.PILOT and not session.simulated for session in sessions)
    for count, words in ((piloted, "from a pilot"), (simulated, "with a simulated student")):
        if count:
            origin += f" Chats {words}: {count} of {len(sessions)}."
    return origin


BY_RULE = "none: StratL's rule, from the student's messages before the cut"


def trait_of(messages: Sequence[str], grade: int, language: Language, at: datetime) -> Trait:
    """`messages` are the student's up to the cut, so nothing here gives away what came after."""
    words = max(1, round(median(len(text.split()) for text in messages)))
    questions = sum("?" in text for text in messages)
    formulas = sum(any(isinstance(it, Formula) for it in scan(text)) for text in messages)
    persona = (
        f"A student who types to a tutor about a mathematics problem for grade {grade}. "
        f"The lesson's language is {LANGUAGES[language]}. "
        f"Their usual message has about {words} word{'s' * (words != 1)}. "
        f"Messages so far: {len(messages)}. With a question: {questions}. "
        f"With a formula between dollar signs: {formulas}."
    )
    return Trait(
        persona=persona, generator_model=BY_RULE, generated_at=at.isoformat("T", "seconds")
    )
