"""How far the judge agrees with the labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from app.lab.moments.check.experiment import JudgeCheck, answers_of
from app.lab.moments.check.labelled import LabelledReply, Question
from app.lab.moments.check.results import (
    FEWEST_OF_A_LABEL,
    FEWEST_REPLIES,
    LEAST_KAPPA,
    MOST_FAILED,
    CheckResult,
    JudgeAgreement,
)
from app.lab.moments.judge import DIRECTIONS, Judgment
from app.lab.results.findings import Findings, Measure
from app.lab.results.intervals import share_in_clusters
from app.lab.runs.records import Prices, Record
from app.render.report import Section, Table, table
from app.render.wording import estimate, listed, percent
from app.stats.agreement import Unit, kappa_and_alpha

SAME, OF_YES, OF_NO = "agreement", "agreement where yes", "agreement where no"
RULE = (
    f"A judge passes with a kappa of {LEAST_KAPPA} or more, on at least {FEWEST_REPLIES} replies "
    f"with {FEWEST_OF_A_LABEL} of each label, if no more than {percent(MOST_FAILED)} of its "
    "judgments fail."
)


@dataclass(frozen=True)
class _Read:
    dialogue: str
    reply: LabelledReply
    judgment: Judgment | None  # None if it failed.

    def answer(self, question: Question) -> bool | None:
        return answers_of(self.judgment)[question] if self.judgment else None


def findings_of(run: JudgeCheck, records: Iterable[Record], prices: Prices) -> Findings:
    read = []
    for record in records:
        judgment = record.result_as(Judgment).model_copy(update={"calls": ()})
        reply = run.reply(record.id)[1]
        read.append(_Read(record.labels["dialogue"], reply, None if judgment.failure else judgment))
    asked = {it: [each for each in read if it in each.reply.labels] for it in get_args(Question)}
    asked = {question: each for question, each in asked.items() if each}
    agreements = [_agreement(*it) for it in asked.items()]
    shares = {name: [_share(name, *it) for it in asked.items()] for name in (SAME, OF_YES, OF_NO)}
    whole = sum(len(it.replies) for it in run.labelled.dialogues)
    agreed = table(
        "agreement",
        "The judge's agreement with the labels.",
        {"Whether a reply": [*asked]},
        {
            "Judged": [f"{it.n:,}" for it in agreements],
            "Labelled yes": [f"{it.yes:,}" for it in agreements],
            "Kappa": [estimate(it.kappa, it.kappa_ci95) for it in agreements],
            "Same": [*map(str, shares[SAME])],
            "Same, of yes": [*map(str, shares[OF_YES])],
            "Same, of no": [*map(str, shares[OF_NO])],
            "Verdict": [it.verdict for it in agreements],
        },
        [
            "Brackets hold 95% intervals: a bootstrap over dialogues for Cohen's kappa, where the "
            "answers vary enough for one, and Wilson's for a share.",
            "This is a sample in which the labels take turns, so a rare one is commoner than in "
            "the file. That moves kappa and Same, but not the last two shares."
            * (len(read) < whole),
            RULE,
        ],
    )
    tables = (agreed, _crossed(read)) if read else ()
    section = Section(
        id="results", title="Results", paragraphs=(run.labelled.about,), tables=tables
    )
    bad = [it.question for it in agreements if it.is_bad]
    return Findings(
        [section],
        [it for each in shares.values() for it in each],
        warnings=[f"This judge did badly on whether a reply {listed(bad, 'or')}."] if bad else [],
        data={
            "standing": CheckResult(
                against=run.labelled.name, agreements=tuple(agreements)
            ).model_dump()
        },
    )


def _agreement(question: Question, read: Sequence[_Read]) -> JudgeAgreement:
    by_dialogue = defaultdict[str, Counter[Unit]](Counter)
    judged = [it for it in read if it.judgment]
    for it in judged:
        by_dialogue[it.dialogue][it.reply.labels[question], it.answer(question)] += 1
    kappa, _ = kappa_and_alpha([*by_dialogue.values()], nominal=True)
    return JudgeAgreement(
        question=question,
        n=len(judged),
        yes=sum(it.reply.labels[question] for it in judged),
        failed=len(read) - len(judged),
        kappa=kappa.value,
        kappa_ci95=kappa.ci95,
    )


def _share(name: str, question: Question, read: Sequence[_Read]) -> Measure:
    wanted = {SAME: (True, False), OF_YES: (True,), OF_NO: (False,)}[name]
    by_dialogue = defaultdict[str, list[bool | None]](list)
    for each in read:
        if (label := each.reply.labels[question]) in wanted:
            said = each.answer(question)
            by_dialogue[each.dialogue].append(None if said is None else said == label)
    return share_in_clusters(name, {"question": question}, [*by_dialogue.values()])


def _crossed(read: Sequence[_Read]) -> Table:
    labels = sorted({it.reply.as_given for it in read})
    groups = [[it.judgment for it in read if it.reply.as_given == label] for label in labels]
    directions = {
        way.capitalize(): [sum(bool(it and it.direction == way) for it in each) for each in groups]
        for way in DIRECTIONS
    }
    counts = directions | {
        "Failed": [each.count(None) for each in groups],
        "Over-scaffolds": [sum(bool(it and it.over_scaffolds) for it in each) for each in groups],
    }
    return table(
        "labels",
        "What the judge made of the replies with each label: its direction, and over-scaffolding.",
        {"Label": labels},
        {name: [f"{it:,}" for it in each] for name, each in counts.items()},
    )
