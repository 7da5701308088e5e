"""Which of a file's problems a run takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.errors import UserError
from app.files.mistakes import suggestion
from app.lab.duet.problem_files import Posed, Read, subject_key
from app.render.wording import counted, listed
from app.study.randomisation import in_turn

UNANSWERED_NAMED = 5

_LEVELS = re.compile(r"(?:level\s*)?(\d{1,3})(?:\s*[-\u2013]\s*(\d{1,3}))?", re.IGNORECASE)


@dataclass(frozen=True)
class Wanted:
    levels: Sequence[str] = ()
    subjects: Sequence[str] = ()
    sample: int | None = None
    skip_unanswered: bool = False


def chosen(read: Sequence[Read], wanted: Wanted, seed: int) -> list[Posed]:
    """In the order of play. The subjects take turns, so any first few are a balanced sample."""
    levels, subjects = _levels(read, wanted.levels), _subjects(read, wanted.subjects)
    kept = [it for it in read if it.posed.level in levels and it.posed.subject in subjects]
    unanswered = [it.where for it in kept if not it.posed.answer]
    if unanswered and not wanted.skip_unanswered:
        cause = (
            "this problem has no answer that can be read. Give the answer alone, or end a worked "
            "one with \\boxed{18} or #### 18."
        )
        lines = [f"{it}: {cause}" for it in unanswered[:UNANSWERED_NAMED]]
        count = counted(len(unanswered), "such problem")
        raise UserError("\n".join([*lines, f"--skip-unanswered leaves out the {count}."]))
    # By what it says, so that a sample does not depend on the order of the file.
    problems = {(it.posed.subject, it.posed.problem, it.posed.answer): it.posed for it in kept}
    by_key = {"\0".join(key): it for key, it in problems.items() if it.answer}
    if not by_key:
        raise UserError("No problem with an answer has both such a level and such a subject.")
    order = in_turn({key: it.subject for key, it in by_key.items()}, str(seed))
    return [by_key[it] for it in order[: wanted.sample]]


def _levels(read: Sequence[Read], given: Sequence[str]) -> set[int | None]:
    known, wanted = {it.posed.level for it in read}, set[int | None]()
    for each in given:
        if not (span := _LEVELS.fullmatch(each)):
            raise UserError(f"{each[:80]!r} is not a level. Write 5, or 3-5.")
        if not (found := known & {*range(int(span[1]), int(span[2] or span[1]) + 1)}):
            had = [*map(str, sorted(it for it in known if it is not None))]
            there = f"The levels are {listed(had)}." if had else "The file gives no levels."
            raise UserError(f"No problem has level {each}. {there}")
        wanted |= found
    return wanted or known


def _subjects(read: Sequence[Read], given: Sequence[str]) -> set[str]:
    known = {subject_key(it.posed.subject): it.posed.subject for it in read}
    for each in given:
        if subject_key(each) not in known:
            advice = suggestion(each[:80], known.values())
            raise UserError(f"No problem has the subject {each[:80]!r}; {advice}")
    return {known[subject_key(it)] for it in given} or {*known.values()}
