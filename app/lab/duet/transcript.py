"""An attempt, for a reader."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.lab.duet.attempt import DuetAttempt
from app.lab.duet.dialogue import Duet, DuetLine
from app.lab.duet.mode import Mode
from app.lab.duet.problem_files import Posed
from app.lab.results.findings import Said, Transcript
from app.lab.tutors.turns import reply_in
from app.llm.chat import Ending
from app.render.wording import capital
from app.tutor.strategies.words import spoken

_VERDICTS = {
    "right": "Right: it has the reference's value.",
    "wrong": "Wrong.",
    "too large": "Not right: it was too long or too large to compare.",
    "unreadable": "Not right: the reference could not be read, and its text differs.",
    "no answer": "The agents gave no answer.",
    None: "A call failed, so it has no mark.",
}


def in_short(posed: Posed, attempt: DuetAttempt) -> dict[str, str]:
    return {"subject": posed.subject, "mark": attempt.verdict or "none"}


def speaker_of(line: DuetLine, mode: Mode) -> str:
    """Its role, with a number if both agents play that."""
    both = len({it.agent for it in mode.parts if it.role == line.role}) > 1
    return f"{line.role} {1 if line.agent == 'first' else 2}" if both else line.role


def transcript_of(
    labels: dict[str, str], posed: Posed, duet: Duet, attempt: DuetAttempt
) -> Transcript:
    found, level = attempt.found, f", level {posed.level}" * (posed.level is not None)
    whose = "The agents' answer" + ", which had no box at the end" * bool(found.call)
    return Transcript(
        heading="Problem {problem}, {mode}, run {run}".format(**labels),
        problem=posed.problem,
        messages=[*said_in(duet, attempt.lines)],
        closing=[
            *[(whose, (found.answer or "")[:2000])] * bool(found.answer),
            ("The reference", posed.answer),
            ("Mark", _VERDICTS[attempt.verdict]),
            ("The problem", f"{posed.subject}{level}. {posed.source}"),
        ],
        calls={"finding the answer": found.call} if found.call else {},
    )


def said_in(duet: Duet, lines: Sequence[DuetLine]) -> Iterator[Said]:
    for number, line in enumerate(lines):
        said = Said("tutor" if line.agent == "first" else "student", line.text)
        if line.turn and duet.teacher:
            said = reply_in(duet.teacher, line.turn)
        elif line.call:
            call = line.call.model_copy(update={"prompt": tuple(duet.prompt(lines[:number]))})
            failed = [f"The call failed ({spoken(it.why)})." for it in line.failures]
            cut = ["It stopped at the limit of tokens."] * (line.ending is Ending.LENGTH)
            said = replace(said, warnings=failed or cut, calls={line.role: call})
        yield replace(said, speaker=capital(speaker_of(line, duet.mode)))
