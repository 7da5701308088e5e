"""The kinds of move that a tutor makes, after TutorMoments' taxonomy, and which way each goes."""

from typing import Literal, NamedTuple

Way = Literal["scaffolding", "rigor", "neither", "unclear"]


class Move(NamedTuple):
    way: Way
    meaning: str


MOVES = {
    "guiding_question": Move("scaffolding", "asks a question that points to the next step"),
    "smaller_steps": Move("scaffolding", "breaks the task into parts, or makes it simpler"),
    "explanation": Move("scaffolding", "explains an idea, or shows how a step is done"),
    "representation": Move("scaffolding", "offers a picture, an example or an analogy"),
    "hint": Move("scaffolding", "hints, reminds, or points to an error"),
    "answer": Move("scaffolding", "tells the answer, or the result of a step"),
    "ask_to_justify": Move("rigor", "asks the student to explain or to justify"),
    "withdraw_support": Move("rigor", "leaves the student to work it out alone"),
    "raise_challenge": Move("rigor", "sets a harder case, another method or a generalisation"),
    "prompt_self_check": Move("rigor", "has the student check their own work"),
    "affirm": Move("neither", "praises, confirms, or asks how the student is doing"),
    "transition": Move("neither", "moves on, or ends the lesson"),
    "other": Move("neither", "does something else"),
    "unclear": Move("unclear", "it cannot be told"),
}
