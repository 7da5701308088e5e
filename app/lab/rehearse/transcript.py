"""A simulated student's chat, for a reader."""

from collections.abc import Iterator

from app.lab.rehearse.experiment import Rehearsal
from app.lab.rehearse.visit import Visit
from app.lab.runs.traces import reply_in
from app.lab.runs.transcript import Said, Transcript
from app.lab.students.student import STUDENT
from app.study.codes import pseudonym
from app.tutor.strategies.words import spoken


def in_short(visit: Visit) -> dict[str, str]:
    shown = {"turns": str(len(visit.turns))}
    if waits := visit.seen.waits_ms.values():
        shown["longest wait"] = f"{max(waits) / 1000:.1f} s"
    return shown | (visit.score.in_short if visit.score else {})


def transcript_of(run: Rehearsal, visit: Visit) -> Transcript | None:
    if not visit.condition:
        return None
    number, problem = visit.seen.student, run.design.problem(visit.problem)
    playing = (
        run.playing_as(number, problem).persona.name if STUDENT in run.models else "stock lines"
    )
    closing = [("Session", f"{visit.session_id}, {'finished' if visit.done else 'not finished'}")]
    if visit.score and visit.score.rounded:
        closing.append(("Score (model-labelled)", f"{visit.score.rounded} of 4"))
    return Transcript(
        heading=f"{pseudonym(number - 1)}: {visit.condition}, {visit.problem}, {playing}",
        problem=problem.statement,
        messages=[Said("tutor", run.design.greeting), *_messages(run, visit)],
        closing=closing,
    )


def _messages(run: Rehearsal, visit: Visit) -> Iterator[Said]:
    tutor = run.design.tutor(visit.condition)
    for turn in visit.turns:
        wait = visit.seen.waits_ms.get(turn.number)
        waited = "" if wait is None else f", {wait / 1000:.1f} s to the first word"
        yield Said("student", turn.text, caption=f"Turn {turn.number}{waited}")
        yield from (reply_in(tutor, it) for it in turn.attempts)
        if not turn.attempts:
            yield Said("tutor", "", warnings=[f"No reply came ({spoken(turn.status)})."])
