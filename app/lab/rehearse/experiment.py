"""A rehearsal: how it is played, and each simulated student's chat for a reader."""

from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager

from app.lab.rehearse.settings import RehearsalSettings
from app.lab.rehearse.visit import Visit, Work
from app.lab.results.findings import Said, Transcript
from app.lab.runs.experiment import Play, RunContext
from app.lab.runs.records import Record
from app.lab.students.student import STUDENT
from app.lab.tutors.turns import reply_in
from app.study.codes import pseudonym
from app.text.figures import with_descriptions
from app.tutor.strategies.words import spoken


class Rehearsal(RehearsalSettings):
    def playing(self, context: RunContext) -> AbstractAsyncContextManager[Play]:
        from app.lab.rehearse.lesson import holding_lesson

        return holding_lesson(self, context)

    def has_transcript(self, record: Record) -> bool:
        return bool(self._chats(record.result_as(Visit)))

    def transcript(self, record: Record) -> Transcript | None:
        visit = record.result_as(Visit)
        if not (chats := self._chats(visit)):
            return None
        number = visit.seen.student
        problems = [self.design.problem(work.problem) for work in chats]
        playing = "stock lines"
        if STUDENT in self.models:
            playing = self.playing_as(number, problems[0]).persona.name
        posed, statement = problems[0].id, problems[0].statement
        if len(chats) > 1:
            posed = f"{len(chats)} problems"
            each = (f"**{problem.id}**\n\n{problem.statement}" for problem in problems)
            statement = "\n\n".join(dict.fromkeys(each))
        sessions = ", ".join(work.session_id for work in chats)
        closing = [("Session", f"{sessions}, {'finished' if visit.done else 'not finished'}")]
        for work in chats:
            if work.score and work.score.rounded:
                on = f" on {work.problem}" if len(chats) > 1 else ""
                closing.append((f"Score{on} (model-labelled)", f"{work.score.rounded} of 4"))
        return Transcript(
            heading=f"{pseudonym(number - 1)}: {visit.arm}, {posed}, {playing}",
            problem=statement,
            is_authored=True,
            messages=[said for work in chats for said in self._messages(visit, work)],
            closing=closing,
        )

    def _chats(self, visit: Visit) -> list[Work]:
        return [work for work in visit.works if work.condition in self.design.tutors]

    def _messages(self, visit: Visit, work: Work) -> Iterator[Said]:
        tutor, where = self.design.tutor(work.condition), ""
        if len(visit.works) > 1:
            where = f"{work.lesson}: {work.problem}, with {work.condition}"
        yield Said("tutor", with_descriptions(self.design.greeting), caption=where)
        for turn, wait in ((turn, wait) for own, turn, wait in visit.waits if own is work):
            waited = "" if wait is None else f", {wait / 1000:.1f} s to the first word"
            yield Said("student", turn.text, caption=f"Turn {turn.number}{waited}")
            yield from (reply_in(tutor, attempt) for attempt in turn.attempts)
            if not turn.attempts:
                yield Said("tutor", "", warnings=[f"No reply came ({spoken(turn.status)})."])
