"""Hold the export against what students saw and what the provider said."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.content.problem import load_problem
from benchmarks.drill.provider import FaultyProvider
from benchmarks.drill.screen import as_message, as_reply
from benchmarks.drill.student import Student

Row = dict[str, str]


@dataclass(frozen=True)
class Export:
    sessions: list[Row]
    turns: list[Row]
    responses: list[Row]


def read_export(folder: Path) -> Export:
    def rows(name: str) -> list[Row]:
        with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    return Export(rows("sessions"), rows("turns"), rows("responses"))


def audit(export: Export, students: Sequence[Student], provider: FaultyProvider) -> Iterator[str]:
    """Each thing that is lost, doubled or changed."""
    if len(export.sessions) != len(students):
        yield f"{len(students)} students have {len(export.sessions)} sessions"
    if len(export.turns) != (sent := sum(len(it.acknowledged) for it in students)):
        yield f"{sent} messages were acknowledged, and {len(export.turns)} are stored"
    for student in students:
        name = f"pupil{student.number}"
        ids = {it["session_id"] for it in export.turns if it["student_text"].startswith(f"{name}-")}
        sessions = [it for it in export.sessions if it["session_id"] in ids]
        if len(sessions) != 1:
            yield f"{name}: their messages are in {len(sessions)} sessions"
            continue
        turns = [it for it in export.turns if it["session_id"] in ids]
        answers = {it["item"]: it["value"] for it in export.responses if it["session_id"] in ids}
        for fault in _of_session(sessions[0], turns, answers, student, provider):
            yield f"{name}: {fault}"
        for turn in turns:
            for fault in _of_turn(turn, student, provider):
                yield f"{name}, turn {turn['turn']}: {fault}"


def _of_session(
    session: Row, turns: list[Row], answers: Row, student: Student, provider: FaultyProvider
) -> Iterator[str]:
    if [it["student_text"] for it in turns] != student.acknowledged:
        yield "the stored messages are not those acknowledged, once each and in order"
    if provider.conditions[student.number] - {session["condition"]}:
        yield "the condition changed"
    if student.screen.titles != {load_problem(session["problem"]).title}:
        yield "the problem changed"
    if (session["status"], session["n_turns"]) != ("finished", str(len(turns))):
        yield f"the session is {session['status']}, with {session['n_turns']} turns"
    if answers != student.answers:
        yield "the stored answers are not those given"


def _of_turn(turn: Row, student: Student, provider: FaultyProvider) -> Iterator[str]:
    number, screen = int(turn["turn"]), student.screen
    complete = turn["reply_status"] == "complete"
    if turn["reply_status"] in ("", "pending"):
        yield "it has neither a reply nor a recorded failure"
    if screen.messages_seen[number] != {as_message(turn["student_text"])}:
        yield "the stored message is not the one shown"
    if screen.replies_seen[number] != ({as_reply(turn["tutor_text"])} if complete else set()):
        yield "the stored reply is not the one shown"
    if complete and turn["tutor_text"] not in provider.whole_replies[student.number, number]:
        yield "the reply counts as complete, but the provider gave no such reply to it"
