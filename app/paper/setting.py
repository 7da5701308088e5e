"""What the students ran under, in words: the first part of the methods, and its tables."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.analysis.results import Results, Setting, Version
from app.render.report import Section, table
from app.render.wording import ABSENT, capital, counted, listed, lower_first, number, sentences
from app.study.amendments.pooling import in_versions
from app.study.amendments.words import change_in_words
from app.study.conditions.arm_words import how_they_differ

_MOST_MODELS_NAMED = 6


def setting_in_words(setting: Setting, pilot: bool) -> str:
    ran = [version for version in setting.versions if version.ran]
    return sentences(
        *_versions(setting, pilot),
        *_assignment([version for version in ran if version.students] or ran),
        *_not_blind(ran),
        arms_in_words(setting),
        *_steps(ran),
        _time(setting, ran),
        _models(setting) if setting.models else "",
        f"In {listed(setting.guarded)}, a rule-based detector checked each reply before it was "
        "shown. One that gave away the answer, or a step that its intents did not allow, was "
        "withheld and written again, and a fixed question was sent if every try did so."
        if setting.guarded
        else "",
        _waits(ran),
    )


def arms_in_words(setting: Setting) -> str:
    return " ".join(f"{label} was {words}." for label, words in setting.conditions.items())


def is_randomised(setting: Setting | None) -> bool:
    return setting is not None and any(
        version.ran and len(version.weights) > 1 and version.assign_by != "list"
        for version in setting.versions
    )


def setting_section(results: Results, setting: Setting) -> Section:
    """It tells no outcome, so it is shown while those are hidden."""
    versions, tables = setting.versions, []
    ran = [version for version in versions if version.ran]
    if len(versions) > 1:
        columns: dict[str, Sequence[str]] = {
            "Version": [str(version.version) for version in versions],
            "Changes": [capital(_changes(version)) or ABSENT for version in versions],
            "Reason": [version.reason or ABSENT for version in versions if not results.pilot],
        }
        met = [ABSENT if each.students is None else f"{each.students:,}" for each in versions]
        caption = "The versions of the design, and the students who were assigned under each."
        hashes = [f"Version {version.version}: {version.hash}." for version in versions]
        tables.append(table("versions", caption, columns, {"Students": met}, hashes))
    return Section(
        id="setting",
        title="What ran",
        paragraphs=(arms_in_words(setting), *how_they_differ(setting.arms), *_steps(ran)),
        tables=tuple(tables),
    )


def _versions(setting: Setting, pilot: bool) -> Iterator[str]:
    first, *later = setting.versions
    if not later:
        yield f"The study ran in StratL, and its design has the SHA-256 hash {first.hash}."
        return
    whose, amendments = "its design as frozen", f"It had {counted(len(later), 'amendment')}."
    if pilot:
        whose, amendments = "the first design that was piloted", ""
    yield f"The study ran in StratL, and {whose} (version {first.version}) has the SHA-256 hash"
    yield sentences(f"{first.hash}.", amendments)
    for version in later:
        reason = f" (the reason given: “{version.reason}”)" if version.reason else ""
        named = f"Version {version.version}, with the hash {version.hash}"
        yield f"{named}, {_changes(version) or 'was the same as the one before it here'}{reason}."
    if first.students is None:
        yield "The data do not say how many students met each version."
    else:
        met = (f"{each.students:,} under version {each.version}" for each in setting.versions)
        # In a study of lessons, they may go on to take part under a later one.
        verb = "were assigned" if any(each.steps for each in setting.versions) else "took part"
        yield f"Of the students, {listed(met).replace(' under', f' {verb} under', 1)}."


def _changes(version: Version) -> str:
    return "; ".join(map(change_in_words, version.changes))


def _assignment(ran: Sequence[Version]) -> Iterator[str]:
    alike: dict[tuple[tuple[tuple[str, int], ...], str, bool], list[int]] = {}
    for version in ran:
        key = tuple(version.weights.items()), version.assignment, version.assign_by == "list"
        alike.setdefault(key, []).append(version.version)
    unrandomised = "nobody was randomised"
    if any(version.has_trials for version in ran):
        unrandomised = "its moves were randomised, and no student was"
    for (offered, words, by_list), versions in alike.items():
        labels, weights = zip(*offered, strict=True)
        ratio = f", in the ratio {':'.join(map(str, weights))}" if len({*weights}) > 1 else ""
        how = (
            "students were assigned at random, in blocks within each class and problem, to "
            f"{listed(labels, 'or')}{ratio}."
            if len(labels) > 1
            else f"the only condition was {labels[0]}, so {unrandomised}."
        )
        if words and len(labels) > 1:
            how = f"{lower_first(words)} The conditions are {listed(labels)}"
            how += "." if by_list else f"{ratio}."
        yield f"In {in_versions(versions)}, {how}" if len(alike) > 1 else capital(how)


def _not_blind(ran: Sequence[Version]) -> Iterator[str]:
    alike: dict[str, list[int]] = {}
    for version in ran:
        alike.setdefault(version.not_blind, []).append(version.version)
    for words, versions in alike.items():
        is_partial = words and len(alike) > 1
        yield f"In {in_versions(versions)}, {lower_first(words)}" if is_partial else words


def _steps(ran: Sequence[Version]) -> Iterator[str]:
    alike: dict[str, dict[str, list[int]]] = {}
    for version in ran:
        for label, words in version.steps.items():
            alike.setdefault(words, {}).setdefault(label, []).append(version.version)
    for words, labels in alike.items():
        # A changed test leaves a condition as it was, so its label alone may not tell them apart.
        split = any(
            label in other for other in alike.values() if other is not labels for label in labels
        )
        versions = sorted({number for own in labels.values() for number in own})
        when = f", in {in_versions(versions)}" if split else ""
        yield f"Under {listed(labels)}{when}: {lower_first(words)}"


def _time(setting: Setting, ran: Sequence[Version]) -> str:
    if any(version.steps for version in ran):  # They say how long each step may take.
        return ""
    limits: dict[int, list[int]] = {}
    for version in ran:
        limits.setdefault(version.minutes, []).append(version.version)
    limit = listed(
        counted(minutes, "minute") + (f" in {in_versions(versions)}" if len(limits) > 1 else "")
        for minutes, versions in limits.items()
    )
    said = f"Each student had one problem, and the time limit with the tutor was {limit}."
    if not setting.chat_ms:
        return said
    least, middle, most = (number(span / 60_000, 1) for span in setting.chat_ms)
    return f"{said} The chats lasted a median of {middle} minutes (range {least} to {most})."


def _models(setting: Setting) -> str:
    replies = sum(map(Counter, setting.answered_by.values()), Counter[str]())
    unnamed = replies.pop("", 0)
    if not replies:
        return "The data do not say which version of a model answered."
    by_arm = [{*own} - {""} for own in setting.answered_by.values()]
    said = _counts(replies)
    if any(models != by_arm[0] for models in by_arm):
        said = "; ".join(
            f"in {label}, {_counts(Counter(own) - Counter({'': unnamed}))}"
            for label, own in setting.answered_by.items()
            if {*own} - {""}
        )
    rest = f" It named none for {counted(unnamed, 'reply', 'replies')}." if unnamed else ""
    return f"The provider named the model that answered as: {said}.{rest}"


def _counts(replies: Counter[str]) -> str:
    named = [
        f"{model} ({counted(count, 'reply', 'replies')})"
        for model, count in replies.most_common(_MOST_MODELS_NAMED)
    ]
    more = len(replies) - len(named)
    return listed([*named, f"{more:,} more"] if more else named)


def _waits(ran: Sequence[Version]) -> str:
    compared = [version for version in ran if len(version.weights) > 1]
    held = [version.version for version in compared if version.equal_waits]
    said = "replies in a faster condition were held back, to match the waits of the slowest."
    if not held:
        return ""
    return capital(said) if len(held) == len(ran) else f"In {in_versions(held)}, {said}"
