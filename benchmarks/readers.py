"""Each reader of text from outside, with the pieces that mean something to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.acts.chunks import chunks_of
from app.analysis.reading.records import MAX_CELL
from app.classroom.approaches.by_words import group_by_words
from app.classroom.board.circling import circling
from app.content import check
from app.content.problem import MAX_TEXT_LENGTH, load_problem
from app.errors import UserError
from app.files import cells
from app.files.reading import as_text, json_records
from app.files.spreadsheets import guarded, unguarded
from app.files.yaml_documents import MAX_YAML_BYTES, parse_yaml
from app.lab.duet.marking.extraction import boxed_answer
from app.lab.duet.marking.marker import MAX_ANSWER_LENGTH as MAX_BOX
from app.lab.duet.marking.units import without_unit
from app.lab.students.student import own_words
from app.llm.answer import MAX_ANSWER_LENGTH as MAX_REPLY
from app.maths import key, marking
from app.moments.moment import MAX_TURN_LENGTH, lines_in
from app.safety.distress import distress_in
from app.safety.masking import masked
from app.staff.classes.class_list import MAX_CLASS_LIST_BYTES, read_class_list
from app.text.encoder import load_encoder
from app.text.formulas import without_unfinished_formula
from app.text.markdown import render_authored, render_markdown, render_student
from app.text.quotes import turn_quoted
from app.tutor.answers import last_answer
from app.tutor.conversation import MAX_MESSAGE_LENGTH, Conversation
from app.tutor.fast.evidence import gather
from app.tutor.giveaway.detect import giveaways
from app.tutor.prompt_tags import defused, for_the_student
from app.tutor.strategies import logic

ODD = ("\0", "\r", "\t", "\xa0", "\u2028", "\ufeff", "\ue000", "²", "٣", "İ", "ﷺ", "😀", "\u0301")
MARKDOWN = (
    *("$", "$$", "\\(", "\\)", "\\[", "\\]", "\\begin{a}", "\\end{a}", "\\", "`", "```", "~~~"),
    *("\n", "\n\n", " ", "> ", "- ", "1. ", "*", "_", "|", "|-|", "a", "1", "![", "<", "#", "."),
)
SUMS = (
    *("0", "1", "9", "999999", "0.5", ",", ".", " ", "x", "+", "-", "*", "/", "^", "=", "<", "%"),
    *("(", ")", "|", "\\frac{", "}", "{", "sqrt", "$", "e", ":", "!", "hundred ", " of ", "\n"),
)
PROSE = ("Mike", " is ", " the most ", "a", "I ", "my name is ", "@", "?", "die ", "not ", "'")
TAGS = ("<", ">", "</", "<think>", "</think>", "<teaching_notes", "tutor", "student:", "[END]")
JSON = ("{", "}", "[", "]", '"', ":", ",", '{"a":', '"features"', "\\", "\\ud800", "1", " ", "\n")
YAML = (
    *("a", ": ", "- ", "\n", " ", "[", "]", "{", "}", ",", "? ", "&a ", "*a", "!!", "|", "'", '"'),
    *("#", "---\n", "%YAML 1.", "\\x", "\\U", "FFFFFFFF", "9", "```", "%"),
)
TABLE = ("Name", "Class", "Anna", "9a", ",", ";", "\t", '"', "\n", " ", "sep=", "1.", "é", "'", "=")
BOXES = ("\\boxed{", "\\boxed ", "{", "}", "\\text{", " cm", "\\,", "\n\n", "^2", "1", " ", "i")
LOGIC = ("a", "b", " and ", " or ", "not ", "(", ")", "always", " ", "asks")

PROBLEM = load_problem("consistency")


@dataclass(frozen=True)
class Reader:
    read: Callable[[str], object]
    longest: int
    pieces: Sequence[str]
    refusal: tuple[type[Exception], ...] = ()


def _file(read: Callable[[bytes], object], longest: int, pieces: Sequence[str]) -> Reader:
    return Reader(lambda text: read(text.encode()[:longest]), longest, pieces, (UserError,))


def _as_a_problem(text: str) -> object:
    problem = PROBLEM.model_copy(update={"statement": text, "solution": text[::2] + text})
    return [*check.problem_warnings(problem)], giveaways(
        Conversation(problem, "", (), "1"), "It is 1."
    )


READERS = {
    "a student's message": Reader(render_student, MAX_REPLY, MARKDOWN),
    "a researcher's text": Reader(
        lambda text: render_authored(text, lambda _: ""),
        MAX_REPLY,
        [*MARKDOWN, "![", "](", "![a](", "https://a(", "_"],
    ),
    "a reply": Reader(render_markdown, MAX_REPLY, MARKDOWN),
    "half a reply": Reader(without_unfinished_formula, MAX_REPLY, MARKDOWN),
    "tags": Reader(
        lambda it: (defused(it), for_the_student(it, finished=False), own_words(it)),
        MAX_REPLY,
        (*TAGS, " ", "\n", "a", "|"),
    ),
    "a model's JSON": Reader(lambda it: last_answer(it, "features"), MAX_REPLY, JSON),
    "a rater's quote": Reader(lambda it: turn_quoted(it, {1: it[::-1]}, 1), MAX_REPLY, SUMS),
    "a boxed answer": Reader(lambda it: boxed_answer(it, "Find all x."), MAX_REPLY, BOXES),
    "a unit": Reader(without_unit, MAX_BOX, BOXES),
    "dialogue acts": Reader(chunks_of, MAX_REPLY, (*MARKDOWN, "?", "=", "so ", "e.g.")),
    "giveaways": Reader(
        lambda it: giveaways(Conversation(PROBLEM, "", (), it[:MAX_MESSAGE_LENGTH]), it),
        MAX_REPLY,
        (*SUMS, *PROSE[:4]),
    ),
    "a problem's text": Reader(_as_a_problem, MAX_TEXT_LENGTH, (*SUMS, *PROSE[:4], "![", "**")),
    "the fast tracer": Reader(
        lambda it: gather(load_encoder(), PROBLEM, it, it), MAX_MESSAGE_LENGTH, (*SUMS, *PROSE[:4])
    ),
    "masking, distress and circling": Reader(
        lambda it: (masked(it), distress_in(it), circling([it, it, it])),
        MAX_MESSAGE_LENGTH,
        (*PROSE, *SUMS[:12]),
    ),
    "approaches": Reader(lambda it: group_by_words(PROBLEM, [it]), 400, (*SUMS, *PROSE[:4])),
    "a test's answer": Reader(
        lambda it: [marking.is_right(it, each, 0, "de") for each in ("2x+1", "25%", "5 m", "1:30")],
        key.MAX_ANSWER_LENGTH,
        SUMS,
    ),
    "a test's key": Reader(key.check_key, key.MAX_ANSWER_LENGTH, SUMS, (ValueError,)),
    "a condition": Reader(
        lambda it: logic.parse_when(it, {"a": "a", "b": "b"})({"a"}),
        logic.MAX_LENGTH,
        LOGIC,
        (ValueError,),
    ),
    "a moment's turns": Reader(lines_in, MAX_TURN_LENGTH, ("Turn 1. ", "tutor:", "\n", " ", "1")),
    "a guarded cell": Reader(lambda it: unguarded(guarded(it)), MAX_REPLY, (*TABLE, "-", "1")),
    "a number in a cell": Reader(cells.milliseconds, MAX_CELL, (*SUMS[:12], "e"), (ValueError,)),
    "YAML": _file(
        lambda it: parse_yaml(as_text(it, "f", MAX_YAML_BYTES), "f"), MAX_YAML_BYTES, YAML
    ),
    "JSON lines": _file(
        lambda it: [*json_records(as_text(it, "f", 10**6), "f")], 10**6, (*JSON, "```", "#")
    ),
    "a class list": _file(lambda it: read_class_list(it, "f"), MAX_CLASS_LIST_BYTES, TABLE),
}
