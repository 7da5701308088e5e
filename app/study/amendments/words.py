"""What an amendment changed, and what that does to the analysis, in words."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from app.render.wording import listed, sentences
from app.study.amendments.changes import FIGURES, Change
from app.study.amendments.courses import LESSON, Taken, lesson_ids
from app.study.amendments.mending import mended_test
from app.study.amendments.pooling import (
    PooledArm,
    Pools,
    Versions,
    forms_of_test,
    in_versions,
    item_forms,
    outcome_forms,
    subscale_forms,
)
from app.study.conditions.arm_words import ASPECTS, describe, how_it_changed
from app.study.conditions.arms import ArmFacts, differing, strategy_facts
from app.study.design import Design
from app.study.outcomes import measures_in
from app.study.questions import SITTINGS, Question, gain_questions, sizes_of
from app.study.trials import trial_forms

_PARTS = {
    "minutes": "the time limit in minutes",
    "equal_waits": "equal waits",
    "guardian_consent": "the need for a guardian's consent",
    "posttest_later": "holding the post-test",
    "keep_until": "the date to keep the data until",
    "pretest": "the pre-test",
    "posttest": "the post-test",
    "analysis": "the analysis plan",
    "conditions": "the order of the conditions",
    "problems": "the order of the problems",
    "lessons": "how the lessons are written",
    "stratify_by": "the covariates to block on",
    "assign_by": "what is assigned",
    "score_name": "the name of the rubric's score",
    "finish_host": "the host of the finishing address",
    "max_participants": "the cap on participants",
}
_KEYS = {
    "open": "scoring guide",
    f"{FIGURES} in the open": f"{FIGURES} in the scoring guide",
    "several": "number of options to tick",
    "shuffle": "shuffling",
    "sketch": "drawing",
    "reversed": "reversal",
}
_OF_A_STEP = {
    "steps": "the order of the steps",
    "catch_up": "catching up",
    "page": "the text",
    "teacher": "the text",
    "problems": "the problems",
    "test": "the order of the questions",
    "questionnaire": "the order of the items",
    "give": "which problems are given",
    "minutes": _PARTS["minutes"],
    "min_messages": "the messages needed before Finish",
    "min_minutes": "the minutes needed before Finish",
    "feedback": "feedback on answers",
    "sketch": "drawing",
    "only": "who takes it",
}
_NOUNS = {
    "conditions": "the condition",
    "problems": "the problem",
    "questionnaire": "the item",
    "pretest": "the pre-test question",
    "posttest": "the post-test question",
    "test": "the question",
    "lessons": "the lesson",
    "steps": "the step",
}
_MOST_PAIRS_NAMED = 6


def change_in_words(change: Change) -> str:
    """A clause, such as "changed the time limit in minutes from 15 to 30"."""
    if change.lesson and change.part != "lessons":
        step = f"the step {change.step} of " if change.step else ""
        return f"{_in_a_lesson(change)} in {step}the lesson {change.lesson}"
    return _in_words(change)


def _in_a_lesson(change: Change) -> str:
    if change.part == "steps" and change.name:
        return f"{change.kind} the {change.after or change.before} step {change.name}"
    if change.name:
        return _in_words(change)
    what = _OF_A_STEP.get(change.part, f"the {change.part}")
    if change.kind == "edited":
        return f"changed the {FIGURES}" if FIGURES in change.keys else f"changed {what}"
    values = change.before, change.after
    old, new = (_value(value or "everyone" if change.part == "only" else value) for value in values)
    return f"changed {what} from {old} to {new}"


def _in_words(change: Change) -> str:
    before, after = change.before, change.after
    thing = f"{_NOUNS[change.part]} {change.name}" if change.name and change.part in _NOUNS else ""
    if isinstance(before, ArmFacts) and isinstance(after, ArmFacts):
        return f"changed {change.name} {how_it_changed(before, after)}"
    match change.kind:
        case "added" if isinstance(after, ArmFacts):
            return f"added {thing} ({describe(after)})"
        case "added" | "removed":
            return f"{change.kind} {thing}"
        case "renamed":
            return f"renamed {before} to {change.name}"
        case "weighted":
            return f"changed the weight of {change.name} from {before} to {after}"
        case "edited" if thing:
            keys = (_KEYS.get(key, key.replace("_", " ")) for key in change.keys)
            return f"changed the {listed(keys)} of {thing}"
        case "edited" if change.keys:
            return f"changed the {listed(change.keys)} of the {change.part}"
        case "edited":
            return f"changed {_part(change.part)}"
        case "set" if change.part == "masking":
            state = "on" if after else "off"
            return f"turned {state} the masking of names, email addresses and phone numbers"
    what = f"the plan's {change.name}" if change.name else _part(change.part)
    return f"changed {what} from {_value(before)} to {_value(after)}"


def consequences(pools: Pools, compared: bool = True) -> list[str]:
    """Nothing, if all the versions are analysed as one."""
    pairs = _of_pairs(pools) if compared else ()
    return [*_of_arms(pools), *pairs, *_of_trials(pools), *_of_measures(pools)]


def changed_outcomes(every: Mapping[tuple[str, str], Sequence[Versions]]) -> Iterator[str]:
    split = defaultdict(list)
    for (lesson, outcome), forms in every.items():
        if len(forms) > 1:
            split[lesson, listed(map(in_versions, forms))].append(outcome)
    for (lesson, versions), outcomes in split.items():
        yield (
            f"In the lesson {lesson}, {versions} measure {listed(outcomes)} differently, so their "
            "values are not pooled."
        )


def foreseen(
    ran: Mapping[int, Design],
    sat: Mapping[int, Design],
    current: Design,
    version: int,
    amended: Design,
    taken: Collection[Taken] = (),
) -> list[str]:
    """What saving `amended` as `version` will do, if students have run under those in `ran`.

    `sat` has the versions whose post-test someone has taken, or may be taking.
    """
    if not ran:
        return ["No student has taken part yet, so only the amended design will be analysed."]
    now = Pools(ran, sat, taken)
    to_come = _to_come(now, version, amended) if taken else ()
    then = Pools({**ran, version: amended}, {**sat, version: amended}, [*taken, *to_come])
    already = [*consequences(now), *changed_outcomes(_forms(now))]
    said = [*consequences(then), *changed_outcomes(_forms(then)), *_lost(then, version)]
    said = [sentence for sentence in said if sentence not in already]
    said = said or ["Students before and after it are analysed together."]
    if amended.lessons:
        said.append(
            "A student who is in a lesson finishes it as it was, and gets this in the next."
        )
    mended = [*_mended_by(amended, [*(ran[number] for number in sorted(ran)), current])]
    if _mends_a_problem(current, amended) or any(not question.open for question in mended):
        said.append("Where only a right answer changes, earlier answers are marked again with it.")
    if any(question.open for question in mended):
        said.append("Where a scoring guide changes, raters score the earlier answers again by it.")
    if current.analysis != amended.analysis:
        said.append("The amended plan is used, and the report warns that it is not the frozen one.")
    if _primary_has_forms(then, amended):
        said.append(
            "The primary outcome has several forms. The one that most students answer counts as "
            "planned, and the others as exploratory."
        )
    return said


def _to_come(now: Pools, version: int, amended: Design) -> Iterator[Taken]:
    """New students take all of it, and earlier ones the lessons that none of theirs has begun."""
    begun = {(each.assigned, each.lesson) for each in now.taken}
    for assigned, design in {**now.designs, version: amended}.items():
        # A student whose condition is gone keeps the version that they had.
        goes_on = design.condition_weights.keys() & amended.condition_weights.keys()
        for lesson in lesson_ids(amended) if goes_on and assigned in {*now.drew, version} else ():
            if (assigned, lesson) not in begun:
                yield Taken(assigned, lesson, version)


def _forms(pools: Pools) -> dict[tuple[str, str], list[Versions]]:
    if not any(design.lessons for design in pools.designs.values()):
        return {}
    met = {(each.version, each.lesson) for each in pools.taken}
    return outcome_forms(
        pools.designs, lambda version, lesson, _: not met or (version, lesson) in met
    )


def _lost(pools: Pools, version: int) -> Iterator[str]:
    """The comparisons that an amendment to a lesson which is under way may cost."""
    amended = pools.designs[version]
    cohorts = sorted((pools.drew - {version}) & pools.designs.keys())
    for lesson in lesson_ids(amended):
        changed = [
            name
            for name in amended.condition_weights
            for assigned in cohorts
            if name in pools.designs[assigned].condition_weights
            and any(each[:2] == (assigned, lesson) for each in pools.taken)
            and not pools.is_usual(Taken(assigned, lesson, version), name)
        ]
        if changed:
            yield (
                f"Some students have begun the lesson {lesson} as it was. If one who is already "
                f"assigned to {listed(dict.fromkeys(changed), 'or')} takes it as amended, that "
                "condition is in no comparison from this lesson on. Earlier lessons keep theirs."
            )
    before = {
        (each.outcome, each.lesson) for each in measures_in(pools.designs[min(pools.designs)])
    }
    names = {name for name, _ in before}
    again = [
        each.outcome
        for each in measures_in(amended)
        if amended.lessons and each.outcome in names and (each.outcome, each.lesson) not in before
    ]
    if again:
        yield (
            f"Of {listed(dict.fromkeys(again))}, only the values of the lessons that first had "
            "them are compared."
        )


def _mends_a_problem(before: Design, after: Design) -> bool:
    old, new = (
        {(posed.id, *posed.statement.split()): posed for posed in each.problems if posed.answer}
        for each in (before, after)
    )
    return any(
        (old[posed].answer, old[posed].tolerance) != (new[posed].answer, new[posed].tolerance)
        for posed in old.keys() & new.keys()
    )


def _mended_by(amended: Design, earlier: Sequence[Design]) -> Iterator[Question]:
    """The questions of the `earlier` versions to which it gives another key or guide."""
    for place, design in enumerate(earlier, 1):
        since = earlier[place:]
        for lesson, step in ((plan.id, step) for plan in design.schedule for step in plan.steps):
            tests = (mended_test(design, lesson, step, by) for by in (since, [*since, amended]))
            for was, now in zip(*tests, strict=True):
                if (was.key_words, was.tolerance) != (now.key_words, now.tolerance):
                    yield now


def _primary_has_forms(pools: Pools, design: Design) -> bool:
    primary = design.analysis.primary_outcome if design.analysis else ""
    if design.lessons:
        every = _forms(pools).items()
        return any(name == primary and len(forms) > 1 for (_, name), forms in every)
    forms = sum(form[min(form)].id == primary for form in item_forms(pools.designs))
    forms += len(subscale_forms(pools.designs, pools.sat).get(primary, ()))
    if primary in ("posttest", "gain"):
        forms = len(forms_of_test(pools.sat, "posttest"))
    return forms > 1 or (primary == "gain" and len(forms_of_test(pools.designs, "pretest")) > 1)


def _part(part: str) -> str:
    return _PARTS.get(part) or f"the {part.replace('_', ' ')}"


def _value(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | []:
            return "none"
        case list():
            return listed(map(str, value))
    return f"“{value}”" if " " in str(value) else str(value)


def _of_arms(pools: Pools) -> Iterator[str]:
    namesakes = defaultdict(list)
    for arm in pools.arms:
        namesakes[arm.name.lower()].append(arm)
        if len(names := [*dict.fromkeys(arm.names.values())]) > 1:
            others = {name for other in pools.arms if other != arm for name in other.names.values()}
            if others.intersection(names):
                names = [_with_its_versions(name, arm) for name in names]
            yield f"{listed(names)} are one tutor under two names, analysed as {arm.label}."
    for arms in namesakes.values():
        if len(arms) > 1:
            labels = listed(arm.label for arm in arms)
            said = f"{labels} are analysed apart, because they differ in {_why(arms, pools)}."
            yield sentences(said, _pooled_until(arms, pools))
    lone = [version for version, design in pools.designs.items() if len(design.conditions) == 1]
    lone = [version for version in lone if version in pools.drew]
    if lone and len(pools.arms) > 1:
        of_what = " of conditions" if trial_forms(pools.designs) else ""
        yield (
            f"With one condition in {in_versions(lone)}, nobody there is randomised, so those "
            f"students are in no comparison{of_what}."
        )


def _pooled_until(arms: Sequence[PooledArm], pools: Pools) -> str:
    said, names = "", [(arm.versions[-1], arm.name.lower()) for arm in arms]
    for lesson in lesson_ids(pools.designs[arms[0].versions[-1]]):
        if len({*map(pools.until(lesson).labels.get, names)}) > 1:
            break
        said = f"They are one condition up to the end of the lesson {lesson}."
    return said


def _with_its_versions(name: str, arm: PooledArm) -> str:
    versions = [version for version in arm.names if arm.names[version] == name]
    return f"{name} of {in_versions(versions)}"


def _why(arms: Sequence[PooledArm], pools: Pools) -> str:
    designs = [pools.designs[arm.versions[0]] for arm in arms]
    aspects = differing(arm.facts for arm in arms)
    reasons = [
        *(_aspect(aspect) for aspect in aspects),
        *(_part(key) for key in LESSON if len({getattr(design, key) for design in designs}) > 1),
    ]
    courses = (pools.courses.of(arm.versions[-1], arm.name) for arm in arms)
    if len({tuple(each.steps for each in course) for course in courses}) > 1:
        reasons.append("their steps")
    return listed(reasons or ["the conditions' weights"])


def _aspect(aspect: str) -> str:
    return "the kind of tutor" if aspect == "tutor" else f"the tutor's {ASPECTS[aspect].lower()}"


def _of_pairs(pools: Pools) -> Iterator[str]:
    pairs = pools.pairs()
    for first, second in combinations(pools.arms, 2):
        versions = pairs[first.label, second.label]
        if versions and not versions == first.versions == second.versions:
            yield (
                f"{first.label} and {second.label} are compared only in {in_versions(versions)}, "
                "where a student could have drawn either."
            )
    if withheld := [pair for pair, versions in pairs.items() if not versions]:
        named = [f"{first} with {second}" for first, second in withheld[:_MOST_PAIRS_NAMED]]
        if more := len(withheld) - len(named):
            named.append(f"{more} more pairs")
        cause = "No student could have drawn either arm, so these are not compared"
        yield f"{cause}: {'; '.join(named)}."


def _of_trials(pools: Pools) -> Iterator[str]:
    for name, forms in trial_forms(pools.designs).items():
        if len(drawn := sorted(version for form in forms for version in form)) < len(pools.designs):
            yield f"The trial {name} is drawn and analysed only in {in_versions(drawn)}."
        if len(forms) > 1:
            yield (
                f"The trial {name} has other moves, or another arrow or success, in "
                f"{listed(in_versions(tuple(form)) for form in forms)}, which are analysed apart."
            )
        for form in forms:
            pooled = f"Its draws in {in_versions(tuple(form))} are pooled"
            split = "though any change of strategy splits its condition"
            if len({each.trial.chance for each in form.values()}) > 1:
                yield (
                    f"The trial {name} has another chance. {pooled}, with the chance as a "
                    f"covariate, {split}."
                )
            elif len({strategy_facts(each.strategy).fingerprint for each in form.values()}) > 1:
                yield f"Only the rules around the trial {name} change. {pooled}, {split}."


def _of_measures(pools: Pools) -> Iterator[str]:
    changed = (problem.id for problem in pools.problems if problem.label != problem.id)
    for name in dict.fromkeys(changed):
        forms = listed(problem.label for problem in pools.problems if problem.id == name)
        yield f"The problem {name} was changed, so {forms} are analysed apart."
    if any(design.lessons for design in pools.designs.values()):
        return  # `changed_outcomes` says it, of the forms that were met.
    items = defaultdict(list)
    for form in item_forms(pools.designs):
        items[form[min(form)].id].append(form)
    for name, own in items.items():
        if not any(item.scale for form in own for item in form.values()):
            continue
        if len(asked := sorted(version for form in own for version in form)) < len(pools.designs):
            yield f"The item {name} is asked only in {in_versions(asked)}, and analysed only there."
        if len(own) > 1:
            forms = listed(in_versions(tuple(form)) for form in own)
            yield f"The item {name} has other words or labels in {forms}, which are analysed apart."
    for sitting in SITTINGS:
        designs = pools.sat if sitting == "posttest" else pools.designs
        tests = forms_of_test(designs, sitting)
        if len(tests) > 1:
            forms = listed(map(in_versions, tests))
            test = _part(sitting).capitalize()
            wordings = {
                (*sorted(question.wording for question in designs[own[0]].questions(sitting)),)
                for own in tests
            }
            differs = "asks other questions" if len(wordings) > 1 else "gives other points"
            yield f"{test} {differs} in {forms}, so their scores are not pooled."
    for name, alike in subscale_forms(pools.designs, pools.sat).items():
        if len(alike) > 1:
            forms = listed(map(in_versions, alike))
            yield f"The subscale {name} is made up differently in {forms}, which are not pooled."
    for version, design in pools.designs.items():
        both = design.pretest and design.posttest
        if both and not gain_questions(design.pretest, design.posttest)[0]:
            sizes = sizes_of(design.pretest, design.posttest)
            yield f"In version {version} {sizes}, and share none, so no gain is given."
