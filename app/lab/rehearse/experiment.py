"""A rehearsal: how it is played, and each simulated student's chat for a reader."""

from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager

from app.lab.rehearse.settings import RehearsalSettings
from app.lab.rehearse.visit import Visit
from app.lab.results.findings import Said, Transcript
from app.lab.runs.experiment import Play, RunContext
from app.lab.runs.records import Record
from app.lab.students.student import STUDENT
from app.lab.tutors.turns import reply_in
from app.study.codes import pseudonym
from app.tutor.strategies.words import spoken


class Rehearsal(RehearsalSettings):
    def playing(self, context: RunContext) -> AbstractAsyncContextManager[Play]:
        from app.lab.rehearse.lesson import holding_lesson

        return holding_lesson(self, context)

    def has_transcript(self, record: Record) -> bool:
        return bool(record.result.get("condition"))  # Or the student never got in.

    def transcript(self, record: Record) -> Transcript | None:
        visit = record.result_as(Visit)
        if not visit.condition:
            return None
        number, problem = visit.seen.student, self.design.problem(visit.problem)
        playing = (
            self.playing_as(number, problem).persona.name
            if STUDENT in self.models
            else "stock lines"
        )
        closing = [
            ("Session", f"{visit.session_id}, {'finished' if visit.done else 'not finished'}")
        ]
        if visit.score and visit.score.rounded:
            closing.append(("Score (model-labelled)", f"{visit.score.rounded} of 4"))
        return Transcript(
            heading=f"{pseudonym(number - 1)}: {visit.condition}, {visit.problem}, {playing}",
            problem=problem.statement,
            messages=[Said("tutor", self.design.greeting), *self._messages(visit)],
            closing=closing,
        )

    def _messages(self, visit: Visit) -> Iterator[Said]:
        tutor = self.design.tutor(visit.condition)
        for turn in visit.turns:
            wait = visit.seen.waits_ms.get(turn.number)
            waited = "" if wait is None else f", {wait / 1000:.1f} s to the first word"
            yield Said("student", turn.text, caption=f"Turn {turn.number}{waited}")
            yield from (reply_in(tutor, attempt) for attempt in turn.attempts)
            if not turn.attempts:
                yield Said("tutor", "", warnings=[f"No reply came ({spoken(turn.status)})."])
