"""Hold the export against what students saw, and what the provider was asked and said.

It keeps its own account of the lesson, so that a fault in the product cannot hide itself. It does
not cover these:

- A power cut, since a kill leaves the operating system running.
- The real page, since the students are scripts. Tests in a browser have lost Wi-Fi and a restart.
- A guesser who makes up cookies, or a model that reasons only now and then.
- The stalls of an overloaded server. It gives those back too, and the audit reports the difference.
"""

from collections.abc import Iterator

from app.content.problem import load_problem
from benchmarks.drill.audit_of_time import audit_time
from benchmarks.drill.evidence import Evidence, Export, Row
from benchmarks.drill.provider import FILTERED_WORD, Record
from benchmarks.drill.screen import as_message, as_reply
from benchmarks.drill.student import Student

STEERED = "V1"


def audit(evidence: Evidence) -> Iterator[str]:
    """Each thing that is lost, doubled, changed or leaked."""
    export, students = evidence.export, evidence.students
    if len(export.sessions) != len(students):
        yield f"{len(students)} students have {len(export.sessions)} sessions"
    sent = sum(len(student.acknowledged) for student in students)
    if not 0 <= len(export.turns) - sent <= sum(len(student.unconfirmed) for student in students):
        yield f"{sent} messages were acknowledged, and {len(export.turns)} are stored"
    for student in students:
        name, own = f"pupil{student.number}", export.of(student)
        if len(own.sessions) != 1:
            yield f"{name}: their messages are in {len(own.sessions)} sessions"
            continue
        for fault in (
            *_of_session(own, student),
            *_of_steering(own, student, evidence.provider),
            *audit_time(own, student, evidence),
        ):
            yield f"{name}: {fault}"
        for turn in own.turns:
            for fault in (
                *_of_turn(turn, student, evidence),
                *_of_filtering(turn, student, evidence),
            ):
                yield f"{name}, turn {turn['turn']}: {fault}"


def untraced_replies(student: Student, provider: Record) -> list[int]:
    """Of those that the student saw, whole or in part."""
    return sorted(
        number
        for number, shown_at in student.screen.replies_shown_at.items()
        if not (provider.replies[number].steered and provider.replies[number].traced_at <= shown_at)
    )


def _of_session(own: Export, student: Student) -> Iterator[str]:
    [session], stored = own.sessions, [turn["student_text"] for turn in own.turns]
    if stored not in (student.acknowledged, student.acknowledged + student.unconfirmed):
        yield "the stored messages are not those acknowledged, once each and in order"
    if student.screen.titles != {load_problem(session["problem"]).title}:
        yield "the problem changed"
    statuses = ("finished",) if student.pressed_finish else ("timed_out",)
    if session["status"] not in (("timed_out", "abandoned") if student.walked_out else statuses):
        yield f"the session is {session['status']}"
    if session["n_turns"] != str(len(stored)):
        yield f"the session counts {session['n_turns']} turns, and has {len(stored)}"
    if {answer["item"]: answer["value"] for answer in own.responses} != student.answers:
        yield "the stored answers are not those given"
    if student.screen.showed_reasoning:
        yield "reasoning was on the screen"
    if student.tablet.refused_logins:
        yield f"the right code was refused {student.tablet.refused_logins} times"


def _of_steering(own: Export, student: Student, provider: Record) -> Iterator[str]:
    is_steered = own.sessions[0]["condition"] == STEERED
    asked = [reply for reply in provider.replies.values() if reply.message[0] == student.number]
    if is_steered:  # A wrong guess, which nobody sees, may be of no intent at all.
        asked = [provider.replies[number] for number in student.screen.replies_shown_at]
    if any(reply.steered != is_steered for reply in asked):
        yield "the condition changed"
    if not is_steered:
        return
    for number in untraced_replies(student, provider):
        yield f"Reply{number} was shown in the steered arm, and was not traced and steered"
    for turn in own.turns:
        found = provider.features.get((student.number, int(turn["turn"])), set())
        if turn["reply_status"] == "complete" and found.isdisjoint(turn["features"]):
            yield f"the features of turn {turn['turn']} are not the tracer's"


def _of_turn(turn: Row, student: Student, evidence: Evidence) -> Iterator[str]:
    number, screen, status = int(turn["turn"]), student.screen, turn["reply_status"]
    is_last = number >= len(student.acknowledged)
    # A flooder's last turn may wait for minutes after they have gone.
    if status in ("", "pending") and not (student.floods and is_last):
        yield "it has neither a reply nor a recorded failure"
    shown = screen.messages_seen[number]
    if shown != {as_message(turn["student_text"])} and (shown or number != len(student.sent_at)):
        yield "the stored message is not the one shown"
    seen = screen.replies_seen[number]
    if status == "complete" and not seen:
        yield "the reply is exported as complete, and was not seen"
    elif status != "complete" and seen:
        # What a page has shown takes a moment to reach the database.
        just_before = student.ended[0] - evidence.scenario.tolerance_seconds
        if not (
            status == "unseen" and student.walked_out and screen.ended_at[number] > just_before
        ):
            yield f"the reply is exported as {status}, and was seen"
    elif seen - {as_reply(turn["tutor_text"])}:
        yield "the stored reply is not the one shown"
    if status in ("complete", "unseen") and not any(
        reply.whole
        and (reply.message, reply.text) == ((student.number, number), turn["tutor_text"])
        for reply in evidence.provider.replies.values()
    ):
        yield "the reply counts as whole, but the provider gave no such reply to it"


def _of_filtering(turn: Row, student: Student, evidence: Evidence) -> Iterator[str]:
    if not evidence.scenario.filters:
        return
    number, status = int(turn["turn"]), turn["reply_status"]
    if (student.number, number) in evidence.provider.after_filtered:
        yield "its prompt held an earlier message that was filtered"
    expected = "content_filter" if FILTERED_WORD in turn["student_text"] else "complete"
    cut_off = ("unseen", "pending", "interrupted") if number >= len(student.acknowledged) else ()
    if status not in (expected, *cut_off):
        yield f"beside the filter, it ended as {status} and not as {expected}"
