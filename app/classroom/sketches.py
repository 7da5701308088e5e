"""Take a sketch from a student's page, whether it comes with a message, working or an answer."""

from collections.abc import Callable

from app.classroom.refusals import Reason, Refusal
from app.db.tables import Session
from app.sketch.strokes import BadSketch, Sketch, sent_sketch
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


def labels_in(sent: str) -> str:
    """To be screened for distress, on one line, since a sentence may run over several labels."""
    try:
        sketch = sent_sketch(sent) if sent else Sketch()
    except BadSketch:
        return ""
    return " ".join(sketch.words)
