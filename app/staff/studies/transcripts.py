"""Students' stored sessions, with their conditions and traces. Only researchers may see these."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import Problem
from app.db.records import records_of
from app.db.status import status_at
from app.db.studies import DesignCache
from app.db.tables import (
    AnswerAttempt,
    DesignVersion,
    HintTaken,
    Session,
    Study,
    Turn,
    WrittenWorking,
)
from app.tutor.explained import TakenTurn

SESSIONS_A_PAGE = 50
TURNS_A_PAGE = 20
AROUND = 60  # Characters shown on each side of a match.
_QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb'  # A tablet's keyboard curls them.
_TERM = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]+)[{_QUOTES}]|(\S+)")
_APOSTROPHES = "'\u2018\u2019\u02bc\u00b4`"
_DASHES = "-\u2010\u2011\u2013\u2014\u2212"
_PUNCTUATION = f",;:?!\u00bf\u00a1\u2026{_QUOTES}"
_OPENING = re.compile(rf"\A[{_PUNCTUATION}{_APOSTROPHES}(]+")
# The prime of f' is part of it.
_CLOSING = re.compile(rf"(?:[{_PUNCTUATION}.]|(?<=[\w.?!]{{2}})[{_APOSTROPHES}])+\Z")


@dataclass(frozen=True)
class StoredTranscript:
    session: Session
    problem: Problem | None  # None for a student who has had none.
    greeting: str  # Empty with no chat.
    # One page of turns, each with every attempt that ended.
    turns: list[tuple[Turn, list[TakenTurn]]]
    more: bool
    working: WrittenWorking | None
    answers: Sequence[AnswerAttempt]
    hints: Sequence[HintTaken]
    theirs: Sequence[Session]  # All of the student's, in order.


@dataclass(frozen=True)
class Search:
    """What is left empty matches everything."""

    studies: Sequence[int]
    condition: str = ""
    words: str = ""

    @property
    def patterns(self) -> list[str]:
        """One for each word, and for each phrase in quotes. A chat must hold them all."""
        terms = [_bare(phrase or word).split() for phrase, word in _TERM.findall(self.words)]
        return list(dict.fromkeys(r"\s+".join(map(_however_typed, term)) for term in terms if term))

    def narrowed(self, query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
        query = query.where(Study.id.in_(self.studies))
        if self.condition:
            query = query.where(Session.condition == self.condition)
        for pattern in self.patterns:
            said = exists().where(Turn.session_id == Session.id, _holds(pattern))
            written = WrittenWorking.text.regexp_match(pattern)
            query = query.where(
                said | exists().where(WrittenWorking.session_id == Session.id, written)
            )
        return query


def _bare(term: str) -> str:
    """Without the punctuation of the sentence that it was taken from."""
    bare = _CLOSING.sub("", _OPENING.sub("", term.strip()))
    if "(" not in bare:
        bare = _CLOSING.sub("", bare.rstrip(")"))
    return bare.strip() or term


def _however_typed(word: str) -> str:
    return "".join(f"(?:{'|'.join(map(re.escape, _forms_of(letter)))})" for letter in word)


def _forms_of(letter: str) -> list[str]:
    for alike in (_APOSTROPHES, _DASHES, _QUOTES):
        if letter in alike:
            return list(alike)
    # Each case is spelt out, because SQLite, and Postgres in some locales, fold only ASCII.
    return sorted({letter, letter.lower(), letter.upper()})


def _holds(pattern: str) -> ColumnElement[bool]:
    return Turn.student_text.regexp_match(pattern) | Turn.tutor_text.regexp_match(pattern)


async def sessions(
    db: AsyncSession, page: int, search: Search | None = None
) -> tuple[Sequence[Row[*tuple[Any, ...]]], bool]:
    """One page, newest first, and whether there are more. Those on paper have nothing to read."""
    turns = select(func.count()).where(Turn.session_id == Session.id).scalar_subquery()
    query = (
        select(Session, Study.slug, turns)
        .join(DesignVersion, DesignVersion.id == Session.design_id)
        .join(Study)
        .where(Session.condition != "")
        .order_by(Session.started_at.desc(), Session.id)
        .offset((page - 1) * SESSIONS_A_PAGE)
        .limit(SESSIONS_A_PAGE + 1)
    )
    rows = (await db.execute(search.narrowed(query) if search else query)).all()
    return rows[:SESSIONS_A_PAGE], len(rows) > SESSIONS_A_PAGE


async def statuses(db: AsyncSession, ids: Sequence[str], now: datetime) -> dict[str, str]:
    found = await db.execute(select(Session.id, status_at(now)).where(Session.id.in_(ids)))
    return {session_id: status for session_id, status in found}  # noqa: C416


async def first_matches(
    db: AsyncSession, ids: Sequence[str], search: Search
) -> dict[str, tuple[int, list[str]]]:
    """For each session, the first turn with the most of the words: its number, and some text.

    That is in pieces, of which every second is a match.
    """
    if not (patterns := search.patterns):
        return {}
    found: dict[str, tuple[int, list[str]]] = {}
    most: Counter[str] = Counter()
    any_of = "|".join(patterns)
    matching = select(Turn).where(Turn.session_id.in_(ids), _holds(any_of)).order_by(Turn.number)
    for turn in await db.scalars(matching):
        text = f"{turn.student_text} \N{RIGHTWARDS ARROW} {turn.tutor_text}"
        hits = [hit for pattern in patterns if (hit := re.search(pattern, text))]
        if len(hits) > most[turn.session_id]:
            most[turn.session_id], first = len(hits), min(hits, key=re.Match.start)
            shown = text[max(0, first.start() - AROUND) : first.end() + AROUND]
            found[turn.session_id] = turn.number, re.split(f"({any_of})", shown)
    return found


async def transcript(
    db: AsyncSession, designs: DesignCache, session: Session, page: int
) -> StoredTranscript:
    first, last = (page - 1) * TURNS_A_PAGE + 1, page * TURNS_A_PAGE
    shown = (Turn.session_id == session.id) & Turn.number.between(first, last + 1)
    turns = (await db.scalars(select(Turn).where(shown).order_by(Turn.number))).all()
    taken: dict[int, list[TakenTurn]] = {turn.number: [] for turn in turns}
    for turn, design_id, record in await records_of(db, session.id, first, last):
        # Each attempt under its own version of the design, which may not be the session's last.
        tutor = (await designs.get(db, design_id)).tutor(session.condition)
        taken[turn].append(TakenTurn(tutor, record))
    design = await designs.get(db, session.design_id)
    own = {"session_id": session.id}
    theirs = select(Session).filter_by(participant_id=session.participant_id)
    return StoredTranscript(
        session=session,
        problem=design.problem(session.problem) if session.problem else None,
        greeting=design.greeting if session.tutor == "chat" else "",
        turns=[(turn, taken[turn.number]) for turn in turns[:TURNS_A_PAGE]],
        more=len(turns) > TURNS_A_PAGE,
        working=await db.scalar(select(WrittenWorking).filter_by(**own, is_written=True)),
        answers=(await db.scalars(select(AnswerAttempt).filter_by(**own).order_by("number"))).all(),
        hints=(await db.scalars(select(HintTaken).filter_by(**own).order_by("number"))).all(),
        theirs=(await db.scalars(theirs.order_by(Session.number))).all(),
    )
