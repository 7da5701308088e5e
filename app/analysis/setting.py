"""What the students ran under, as data for the report's methods."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from app.analysis.reading.export import Export
from app.analysis.results import Setting, Version
from app.export.progress import is_known
from app.llm.chat import Ending
from app.study.amendments.changes import changes
from app.study.amendments.words import change_in_words, consequences
from app.study.conditions.arm_words import describe_arms
from app.study.design import Design
from app.study.design_words import assignment_words, not_blind_words, steps_words
from app.study.power import PowerModel
from app.study.trials import trials_in


def setting_of(export: Export, pilot: bool) -> Setting | None:
    if not (latest := export.designs.latest):
        return None
    pools, versions = export.pools, [*_versions(export)]
    arms = {arm.label: arm.facts for arm in pools.arms}
    minutes = {design.minutes for design in pools.designs.values()}
    chats = [each.chat_ms for each in export.tutored if each.chat_ms is not None]
    chats = [span for span in chats if is_known(span)]
    students = {session.student for session in export.tutored}
    days = {session.day for session in export.tutored}
    days = days.union(visit.day for visit in export.visits or () if visit.student in students) - {
        ""
    }
    return Setting(
        title=latest.title,
        hash=versions[-1 if pilot else 0].hash,
        amendments=0 if pilot else len(versions) - 1,
        minutes=minutes.pop() if len(minutes) == 1 else None,
        conditions=describe_arms(arms, whole=True),
        problems={problem.label: problem.title for problem in pools.problems},
        models=tuple(sorted({facts.model for facts in arms.values() if facts.model})),
        equal_waits=all(design.equal_waits for design in pools.designs.values()),
        guarded=tuple(label for label, facts in arms.items() if facts.answer_guard),
        arms=arms,
        versions=tuple(versions),
        answered_by=_answered_by(export),
        chat_ms=(min(chats), median(chats), max(chats)) if chats else None,
        days=(min(days), max(days)) if days else None,
        score_name=export.designs.score_name,
        power=_power_in_words(latest),
        by_link=latest.entry == "link",
        adults=latest.audience == "adults",
    )


def amendment_warnings(export: Export, setting: Setting | None, pilot: bool) -> Iterator[str]:
    if setting and not pilot:
        first, last = setting.versions[0].version, setting.versions[-1].version
        made = changes(export.designs.versions[first], export.designs.versions[last])
        if of_plan := [change_in_words(change) for change in made if change.part == "analysis"]:
            yield f"Amendments {'; '.join(of_plan)}. The amended plan is used."
    yield from consequences(export.pools)


def _power_in_words(design: Design) -> str:
    if (model := PowerModel.of(design)) is None or model.plan.trials:
        return ""
    plan, estimate = model.plan, model.estimate()
    students = f"{estimate.needed:,}" if estimate.needed else "over a million"
    wanted = f"{plan.power * 100:g}% power for an effect of {plan.effect_size:g} SD"
    return f"For {wanted}, the plan needs {students} students. {estimate.words}"


def _versions(export: Export) -> Iterator[Version]:
    began = {each.student: each.assigned_version for each in export.sessions if each.condition}
    met = Counter(began.values())
    before = None
    for number, design in export.designs.versions.items():
        labels = {arm.names[number]: arm.label for arm in export.pools.arms if number in arm.names}
        problems = (each for each in export.pools.problems if number in each.versions)
        is_usual = design.assign_by == "student" and not (design.lessons or design.stratify_by)
        is_usual = is_usual and design.entry == "code"
        yield Version(
            version=number,
            hash=export.designs.lines[number].hash,
            reason=export.designs.lines[number].reason or "",
            changes=tuple(changes(before, design)) if before else (),
            students=met[number] if export.versions_known else None,
            ran=number in export.pools.designs,
            minutes=design.minutes,
            equal_waits=design.equal_waits,
            weights={labels.get(each.name, each.name): each.weight for each in design.conditions},
            conditions=labels,
            problems={problem.id: problem.label for problem in problems},
            assign_by=design.assign_by,
            assignment="" if is_usual else assignment_words(design),
            not_blind=not_blind_words(design),
            has_trials=any(trials_in(design.conditions)),
            steps={
                labels.get(name, name): steps_words(design, name)
                for name in design.condition_weights
                if design.lessons or len(design.chats) < len(design.conditions)
            },
        )
        before = design


def _answered_by(export: Export) -> dict[str, dict[str, int]]:
    replies: dict[str, Counter[str]] = {condition: Counter() for condition in export.conditions}
    for session in export.tutored:
        turns = (export.turns or {}).get(session.id, ())
        models = (turn.model for turn in turns if turn.reply_status == Ending.COMPLETE)
        replies[session.condition].update(models)
    return {condition: dict(sorted(own.items())) for condition, own in replies.items() if own}
