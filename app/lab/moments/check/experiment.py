"""The judge reads each labelled reply, by the passes that it makes in a replay."""

import contextlib
from collections.abc import AsyncIterator
from typing import ClassVar

from app.lab.moments.check.labelled import LabelledReply, LabelledSet, Labels
from app.lab.moments.excerpt import Excerpt
from app.lab.moments.judge import Judge, Judgment
from app.lab.moments.transcript import calls_of, judged, lead_up
from app.lab.results.findings import Said, Transcript
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.experiment import Experiment, ItemOutcome, Play, RunContext, RunItem
from app.lab.runs.records import Record
from app.llm.chat import estimated_tokens
from app.study.randomisation import in_turn


class JudgeCheck(Experiment):
    name: ClassVar[str] = "judge"
    item_is: ClassVar[str] = "judgment"

    judge: Judge
    labelled: LabelledSet

    @property
    def title(self) -> str:
        return f"{self.models[JUDGE].name} as judge, against {self.labelled.name}"

    @property
    def quotes_students(self) -> bool:
        return True

    def items(self) -> list[RunItem]:
        """The labels take turns, so that a short run has enough of a rare one."""
        strata = {
            f"{dialogue}/{number}": tuple(it.labels.items())
            for dialogue, each in enumerate(self.labelled.dialogues, 1)
            for number, it in enumerate(each.replies, 1)
        }
        return [
            RunItem(it, dict(zip(("dialogue", "reply"), it.split("/"), strict=True)), [expected])
            for it in in_turn(strata, str(self.seed))
            for before, reply in [self.reply(it)]
            for expected in [self.judge.expected(before, estimated_tokens((), reply.text)[1])]
        ]

    def reply(self, item_id: str) -> tuple[Excerpt, LabelledReply]:
        """With what came before it."""
        place, number = map(int, item_id.split("/"))
        dialogue = self.labelled.dialogues[place - 1]
        reply = dialogue.replies[number - 1]
        return dialogue.lines[: reply.after], reply

    @contextlib.asynccontextmanager
    async def playing(self, context: RunContext) -> AsyncIterator[Play]:
        yield self._play

    def transcript(self, record: Record) -> Transcript:
        (before, reply), judgment = self.reply(record.id), record.result_as(Judgment)
        return Transcript(
            heading="Dialogue {dialogue}, reply {reply}".format_map(record.labels),
            problem="",
            messages=[*lead_up(before), Said("tutor", reply.text, caption="The reply to judge")],
            closing=[("Its label", reply.as_given), *judged(judgment)],
            calls=calls_of(judgment),
        )

    async def _play(self, item: RunItem, calls: Calls) -> ItemOutcome:
        before, reply = self.reply(item.id)
        part: Excerpt = [("tutor", reply.text)]
        judgment = await self.judge.judge(calls.of(JUDGE), before, part, reply.need)
        shown = {"label": reply.as_given}
        if not judgment.failure:
            agrees = reply.labels.items() <= answers_of(judgment).items()
            shown["the judge"] = "agrees" if agrees else "differs"
        return ItemOutcome(judgment, [*judgment.failures], shown)


def answers_of(judgment: Judgment) -> Labels:
    return {
        "scaffolds": judgment.goes("scaffolding"),
        "pushes for rigor": judgment.goes("rigor"),
        "over-scaffolds": judgment.over_scaffolds,
    }
