"""Did a student have the time that the export says? By their stopwatch, and the drill's."""

from collections.abc import Iterator

from benchmarks.drill.evidence import Evidence, Export, seconds
from benchmarks.drill.student import Student

# As the docs promise them. They are not imported, so that a wrong change to the product shows.
ORDINARY_WAIT_SECONDS = 10
ASKING_AGAIN_SECONDS = 30
# A shorter outage need not be noticed, and a busy server's last beat may be this long before one.
NOTICED_OUTAGE_SECONDS = 5


def audit_time(own: Export, student: Student, evidence: Evidence) -> Iterator[str]:
    if not student.ended[1]:
        yield "the student never got out of the chat"
        return
    yield from _of_the_whole(own, student, evidence)
    yield from _of_outages(own, student, evidence)
    yield from _of_waits(own, student, evidence)
    steps = evidence.troubles.steps
    surely = sum(student.began[1] < at < student.ended[0] - 1 for at in steps)
    if surely and not any(event["kind"] == "clock_stepped" for event in own.events):
        yield "the clock stepped, and no event says so"


def _of_the_whole(own: Export, student: Student, evidence: Evidence) -> Iterator[str]:
    [session], tolerance = own.sessions, evidence.scenario.tolerance_seconds
    had, lost = seconds(session, "chat_ms"), seconds(session, "lost_ms")
    given_back = seconds(session, "given_back_ms")
    for_turns = sum(seconds(turn, "given_back_ms") for turn in own.turns)
    if abs(given_back - for_turns - seconds(session, "outage_ms")) > 0.01:
        yield "given_back_ms is not the sum of its parts"
    if student.walked_out:  # What was given back after that, they never had.
        ended = [turn for turn in own.turns if int(turn["turn"]) in student.screen.ended_at]
        given_back = sum(seconds(turn, "given_back_ms") for turn in ended)
    least = student.ended[0] - student.began[1] - given_back
    most = student.ended[1] - student.began[0] - given_back
    if not least - tolerance <= had <= most + tolerance:
        yield f"chat_ms says {had:.1f} s, and the stopwatch {least:.1f} to {most:.1f} s"
    unused = evidence.scenario.minutes * 60 - had
    if abs(lost - (unused if student.walked_out else 0)) > tolerance:
        yield f"lost_ms says {lost:.1f} s, with {unused:.1f} s of the lesson unused"
    if not (student.pressed_finish or student.walked_out) and abs(unused) > tolerance:
        yield f"their time ran out after {had:.1f} s"


def _of_outages(own: Export, student: Student, evidence: Evidence) -> Iterator[str]:
    tolerance, outages = evidence.scenario.tolerance_seconds, evidence.troubles.outages
    surely = _overlaps(outages, student.began[1], student.ended[0])
    possibly = _overlaps(outages, student.began[0] - tolerance, student.ended[1] + tolerance)
    least = sum(span - tolerance for span in surely if span > NOTICED_OUTAGE_SECONDS + tolerance)
    most = sum(span + max(tolerance, NOTICED_OUTAGE_SECONDS) for span in possibly)
    if (least or student.walked_out) and not any(event["kind"] == "outage" for event in own.events):
        yield "there was an outage, and no event says so"
    said = seconds(own.sessions[0], "outage_ms")
    if not student.walked_out and not least <= said <= max(most, tolerance):
        yield f"outage_ms says {said:.1f} s, and the drill {least:.1f} to {most:.1f} s"


def _of_waits(own: Export, student: Student, evidence: Evidence) -> Iterator[str]:
    tolerance = evidence.scenario.tolerance_seconds
    for turn in own.turns:
        number, given_back = int(turn["turn"]), seconds(turn, "given_back_ms")
        sent, ended = student.sent_at.get(number), student.screen.ended_at.get(number)
        if sent is None or ended is None:
            continue
        whole = ended - sent
        if not 0 <= seconds(turn, "wait_ms") <= whole + tolerance:
            yield f"turn {number} took {whole:.1f} s, and its wait_ms is {turn['wait_ms']}"
        if given_back > whole + ASKING_AGAIN_SECONDS * student.failures[number] + tolerance:
            yield f"turn {number} took {whole:.1f} s, and {given_back:.1f} s were given back"
        down = sum(_overlaps(evidence.troubles.outages, sent, ended))
        kept = student.waited(number) - given_back - down
        # The server cannot know how long poor Wi-Fi held a message up.
        if not evidence.scenario.kills and kept > ORDINARY_WAIT_SECONDS + tolerance:
            yield f"{kept:.1f} s of the wait in turn {number} were not given back"


def _overlaps(outages: list[tuple[float, float]], start: float, end: float) -> list[float]:
    spans = (min(end, back) - max(start, down) for down, back in outages)
    return [span for span in spans if span > 0]
