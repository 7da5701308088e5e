"""Take a sketch from a student's page, whether it comes with a message, working or an answer."""

from collections.abc import Callable

from app.classroom.refusals import Reason, Refusal
from app.db.tables import Session
from app.safety.distress import distress_in
from app.sketch.strokes import BadSketch, sent_sketch
from app.study.design import Design
from app.text.figures import figures_in


def sketch_to_store(sent: str, about: str | None, as_stored: Callable[[str], str]) -> str:
    """Empty if nothing is drawn. `about` is the problem or question, or None if none is asked for.

    It may lie only over a figure of that text, since pages would show any other with it.
    """
    try:
        sketch = sent_sketch(sent)
    except BadSketch:
        raise Refusal(Reason.BAD_SKETCH) from None
    if not sketch.stored:
        return ""
    if about is None or (sketch.figure and sketch.figure not in figures_in(about)):
        raise Refusal(Reason.BAD_SKETCH)
    return sketch.reworded(as_stored).stored


def drawn_about(design: Design, session: Session) -> str | None:
    """The session's problem, if its step lets students draw."""
    if session.problem and design.step(session.lesson, session.step, session.condition).sketch:
        return design.problem(session.problem).statement
    return None


def worrying_labels(sent: str) -> list[str]:
    """Each is read alone, since the next may change how it reads. Or a sentence may span a few."""
    try:
        words = sent_sketch(sent).words if sent else []
    except BadSketch:
        return []
    for count in dict.fromkeys((1, 2, 3, len(words))):
        runs = (" ".join(words[at : at + count]) for at in range(len(words) - count + 1))
        if found := [run for run in runs if run and distress_in(run)]:
            return found
    return []
