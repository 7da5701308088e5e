"""A simulated conversation, for a reader."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.content.problem import Problem
from app.db.tables import MarkKind
from app.lab.runs.traces import reply_in
from app.lab.runs.transcript import Said, Transcript
from app.lab.simulate.chat import Chat, Judgment
from app.scoring.rubric import Marked
from app.tutor.strategies.words import spoken
from app.tutor.tutor import Tutor

_ENDINGS = {
    "farewell": "The tutor said goodbye.",
    "student": "The student left.",
    "turn limit": "It reached the limit of turns.",
    "failure": "A call failed, so it broke off and has no score.",
}


def in_short(chat: Chat) -> dict[str, str]:
    shown = {"turns": str(len(chat.turns))} | (chat.judgment.in_short if chat.judgment else {})
    if chat.judgment and chat.judgment.n_rsms is not None:
        shown["RSMs"] = str(chat.judgment.n_rsms)
    return shown | {"giveaways": str(sum(bool(it.record.giveaways) for it in chat.turns))}


def transcript_of(
    chat: Chat, labels: Mapping[str, str], tutor: Tutor, problem: Problem, greeting: str
) -> Transcript:
    messages = [Said("tutor", greeting)]
    for number, turn in enumerate(chat.turns, 1):
        messages.append(Said("student", turn.record.student_text, caption=f"Turn {number}"))
        reply = reply_in(tutor, turn.record)
        messages.append(replace(reply, calls={"student": turn.student_call, **reply.calls}))
    closing = [("How it ended", _ENDINGS[chat.ended_by])]
    if chat.misconception:
        closing.append(("The student's misconception", chat.misconception))
    if chat.judgment:
        closing += _marks(chat.judgment, problem)
    return Transcript(
        heading="{condition}, {problem}, {persona} {number}".format_map(labels),
        problem=problem.statement,
        messages=messages,
        closing=closing,
        calls={"judge": chat.judgment.call} if chat.judgment else {},
    )


def _marks(judgment: Judgment, problem: Problem) -> Iterator[tuple[str, str]]:
    if judgment.pf_score is None:
        yield "Score", f"None: the judge failed ({spoken(str(judgment.failure))})."
        return
    steps = (
        f"{it.number}. {problem.rubric[it.number - 1]} {spoken(it.value).capitalize()}{_shown(it)}"
        for it in judgment.marks
        if it.kind == MarkKind.STEP
    )
    yield f"Score: {judgment.rounded} of 4 (model-labelled)", "\n".join(steps)
    if judgment.n_rsms is not None:
        rsms = (it.value + _shown(it) for it in judgment.marks if it.kind == MarkKind.RSM)
        yield f"RSMs: {judgment.n_rsms} (model-labelled)", "\n".join(rsms) or "None."


def _shown(mark: Marked) -> str:
    if mark.void:
        return f", but void: “{mark.quote}” is not in that speaker's words."
    return f", in turn {mark.turn}: “{mark.quote}”" if mark.turn else "."
