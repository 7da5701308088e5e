"""A damaged file is either usable or refused, with a message that names it."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from app.analysis.reading.table import read_columns
from app.content import check as problem_check
from app.content.problem import load_problem
from app.errors import UserError
from app.files.reading import read_document
from app.lab.duet.mode import MODES, load_mode
from app.lab.duet.problem_files import read_problems
from app.lab.moments.check.labelled import read_replies
from app.lab.students.persona import PERSONAS, load_persona
from app.moments.reading import read_moments
from app.resources import PROBLEMS
from app.settings import Settings
from app.staff.classes.class_list import read_class_list
from app.staff.materials.picture import picture
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import ConditionFile, load_condition, make_tutor
from app.study.gathering import gathered
from app.study.protocol import paper_study
from app.tutor.fast.labelled import read_labelled
from app.tutor.strategies import check as strategy_check
from app.tutor.strategies.strategy import STRATEGIES, load_strategy
from benchmarks.readers import YAML
from benchmarks.refusals import workbook_parts, zipped
from tests.fuzz.damage import changed, changes_to, examples, spliced

SETTINGS = Settings(openai_api_key="sk-test", model="scripted")
SAID = {"turn_number": 1, "role": "student", "text": "Is it 4?"}
MOMENT = {
    "id": "m1",
    "context": [SAID],
    "dimension": "rigor",
    "student": {"reference": "Turn 2. TUTOR: Why?", "trait": {"persona": "Quick."}},
    "rubric": {"gold": "rigor"},
    "provenance": {"conv_id": "c1"},
}
QUESTION = {"id": "q1", "text": "What is 1 + 1?", "answer": "2", "tolerance": 0}


def strategy(path):
    read = load_strategy(str(path))
    return strategy_check.strategy_warnings(read), picture(read)


def condition(path):
    document = read_document(path)
    with document.with_lines():
        return make_tutor(document.read(ConditionFile), SETTINGS).model_dump_json()


def study(path):
    document = read_document(path)
    protocol = gathered(document, path.parent)
    with document.with_lines():
        design = make_design(
            protocol, SETTINGS, Library(load_condition, load_strategy, load_problem)
        )
    return design.hash(), protocol.as_file(), protocol.analysis.model_dump_json()


def bundled(path):
    return yaml.safe_load(path.read_text("utf-8"))


FILES = {
    "strategy": (strategy, bundled(STRATEGIES / "scaffold-or-rigor.yaml")),
    "problem": (
        lambda it: [*problem_check.problem_warnings(load_problem(str(it)))],
        bundled(PROBLEMS / "country.yaml"),
    ),
    "condition": (
        condition,
        ConditionFile(name="own", intents_from="model").model_dump(exclude_none=True),
    ),
    "study": (study, paper_study().written() | {"pretest": [QUESTION]}),
    "mode": (lambda it: load_mode(str(it)).is_a_lesson, bundled(MODES / "teacher-student.yaml")),
    "persona": (lambda it: load_persona(str(it)), bundled(PERSONAS / "misconception.yaml")),
    "moments": (lambda it: read_moments(it).moments[0].model_dump_json(), MOMENT),
    "replies": (
        lambda it: read_replies(it).model_dump_json(),
        {"context": [SAID], "reply": "Why?", "direction": "rigor", "over_scaffolds": False},
    ),
    "problems": (
        lambda it: read_problems(it)[0].posed.model_dump_json(),
        {"problem": "1 + 1?", "solution": "\\boxed{2}", "level": "Level 1", "type": "Sums"},
    ),
    "labels": (
        lambda it: read_labelled([it]),
        {"problem": "country", "tutor": "", "student": "4", "features": ["a"], "turn": 1},
    ),
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("files") / "damaged"


def refusal(read, path, data):
    """The file's name if it was read."""
    path.write_bytes(data)
    try:
        read(path)
    except UserError as error:
        return str(error)
    return path.name


@pytest.mark.parametrize("kind", FILES)
def test_the_sound_file_is_read(kind, path):
    read, sound = FILES[kind]
    assert refusal(read, path, json.dumps(sound).replace("null", '""').encode()) == path.name


@pytest.mark.parametrize("kind", FILES)
def test_a_file_with_odd_values(kind, path):
    read, sound = FILES[kind]
    sound = json.loads(json.dumps(sound).replace("null", '""'))

    @examples(20)
    @given(changes_to(sound))
    def holds(changes):
        # JSON is YAML too.
        assert path.name in refusal(read, path, json.dumps(changed(sound, changes)).encode())

    holds()


@examples(40)
@given(spliced((STRATEGIES / "constant.yaml").read_bytes(), [it.encode() for it in YAML]))
def test_a_file_with_odd_bytes(path, data):
    assert path.name in refusal(strategy, path, data)


PARTS = workbook_parts()
XML = [b"<", b">", b'"', b"9" * 9, b"-1", b"&a;", b'<row r="999999999"/>', b'<c r="ZZZ1"/>']
TABLE_READERS = [
    lambda it: read_class_list(it.read_bytes(), it.name),
    read_problems,
    lambda it: read_columns(it, "sessions", ["name", "problem"]),
]


@st.composite
def tables(draw):
    name = draw(st.sampled_from(["xl/worksheets/sheet1.xml"] * 4 + [*PARTS]))
    return draw(
        spliced(PARTS[name], XML).map(lambda it: zipped(PARTS | {name: it}))
        | spliced(zipped(PARTS), [b"\xff" * 4, b"\0" * 4])
        | spliced(b"Name,problem,answer\nAnna,1 + 1?,2\n", [b'"', b",", b"\n", b"\r", b"sep="])
    )


@examples(30)
@given(tables())
def test_a_table_with_odd_bytes(path, data):
    for read in TABLE_READERS:
        assert path.name in refusal(read, path, data)


@examples(30)
@given(
    spliced(
        zipped({"moments.jsonl": json.dumps(MOMENT), "manifest.json": '{"n": 1}'}),
        [b"\xff" * 4, b"\0" * 4, b"\x0c", b"\x0e"],
    )
)
def test_a_zip_with_odd_bytes(path, data):
    assert path.name in refusal(read_moments, path, data)
