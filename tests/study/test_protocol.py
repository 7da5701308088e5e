import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import settings as trying
from hypothesis import strategies as st

from app.content.problem import load_problem
from app.files.mistakes import Mistakes
from app.files.yaml_documents import FileMistakes, parse_yaml
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.check import study_warnings
from app.study.conditions.condition_file import load_condition
from app.study.design import Design
from app.study.gathering import gathered
from app.study.protocol import Protocol, paper_study
from app.tutor.strategies.strategy import load_strategy

FILE = "slug: mine\ntitle: Mine\nconditions: [V1, V2]\nproblems: [country]\n"
SETTINGS = Settings(openai_api_key="key", model="m")


def read(text):
    return parse_yaml(text, "mine.yaml").read(Protocol)


def design_of(protocol):
    return make_design(protocol, SETTINGS, Library(load_condition, load_strategy, load_problem))


def test_the_template_is_the_papers_study():
    design = design_of(paper_study())
    steering = design.tutor("V1").steering
    assert steering.strategy.name == "productive-failure-released"
    assert (steering.placement, steering.tracer) == ("first-system", "full")
    assert design.tutor("V2").steering is None
    assert (design.minutes, list(design.problem_weights)) == (15, ["consistency", "country"])
    assert [len(item.scale) for item in design.questionnaire.items] == [3, 3, 3]
    assert Design.model_validate(design.model_dump(mode="json")).hash() == design.hash()


def test_the_embedded_model_is_not_made_to_start_a_french_question_in_english():
    library = Library(load_condition, load_strategy, load_problem)
    grammar = make_design(paper_study("fr"), Settings(), library).tutor("V2").model.grammar
    assert ('"Pourquoi"' in grammar, '"Can"' in grammar) == (True, False)


def test_a_file_as_people_type_it_reads_like_a_clean_one():
    typed = read(
        "Slug: Mine\nTITLE: Mine\nconditions: V1; V2\nproblems: country\nLanguage: DE\n"
        "keep_until:\ntoken_budget: 2.000.000\nprice_in: 0,15\npretest:\nguardian_consent: Yes"
    )
    clean = "language: de\ntoken_budget: 2000000\nprice_in: 0.15\nguardian_consent: true"
    assert typed == read(FILE + clean)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("minuts: 5", "line 5: 'minuts' is not a known key; did you mean 'minutes'?"),
        ("pretest: [{id: a, text: Why?}]", "put text that holds a question mark in quotes"),
        ("minutes: 0", "line 5: minutes: it should be greater than or equal to 1."),
        ("language: it", "line 5: language: 'it' is not a choice"),
        ("keep_until: 01/02/2031", "line 5: keep_until: '01/02/2031' will not do"),
        ("price_in: 1,500", "line 5: price_in: write a number"),
        ("posttest_later: yes", "line 5: posttest_later: there is no post-test"),
        ("analysis:\n  primary_outcome: gain", "line 6: primary_outcome: this study does not"),
        ("questionnaire:\n- {id: a, text: A}", "line 6: 'a' needs one of scale, options"),
        ("questionnaire:\n- id: a\n  text: A\n  scale: [x]", "line 8: scale: give 2 to 101"),
        ("questionnaire:\n- {id: gain, text: A, free_text: yes}", "line 6: id: 'gain' is the name"),
        (
            "pretest:\n" + "- {id: a, text: A, answer: 1}\n" * 2,
            "line 7: pretest: 'a' is given twice",
        ),
        (
            "pretest:\n" + "- {id: a, text: A, answer: 1}\n" * 51,
            "line 5: pretest: a study may have 50",
        ),
    ],
)
def test_a_mistake_has_its_line_and_cause(more, cause):
    with pytest.raises(FileMistakes, match=re.escape(cause)):
        read(FILE + more)


def test_all_that_cannot_be_found_is_named_at_once():
    text = FILE.replace("V1,", "Mine, {name: V1, strategy: sokratic},").replace("country", "contry")
    with pytest.raises(Mistakes) as raised:
        design_of(read(text + "pretest: [{id: a, text: A, answer: the mean}]"))
    assert [it.place[:2] for it in raised.value.found] == [
        ("conditions", 0),
        ("conditions", 1),
        ("problems", 0),
        ("pretest", 0),
    ]


def test_twin_conditions_and_an_untranslated_problem_are_warned_of():
    text = FILE.replace("V2", "{name: B, based_on: V1}").replace("country", "country, paint")
    protocol = read(text + "language: fr\ncontact: Us\nkeep_until: 2031-01-01")
    found = [it.text for it in study_warnings(protocol, design_of(protocol), date(2031, 1, 1))]
    assert found == [
        "B and V1 are the same tutor.",
        "'paint' is in English. Translate a copy of it.",
    ]


def test_files_named_by_path_are_gathered_into_the_study(tmp_path):
    (tmp_path / "p.yaml").write_text(load_problem("paint").model_dump_json())
    (tmp_path / "s.yaml").write_text(
        "name: own\nstart: hint\narrows: [{from: any, when: always, to: hint}]"
    )
    (tmp_path / "c.yaml").write_text("name: C\nstrategy: s.yaml\ntop_p: 0.2\ntemperature: 0.3")
    text = FILE.replace("country", "p.yaml").replace(
        "V1", "{name: A, based_on: c.yaml, top_p: 0.5}"
    )
    design = design_of(read(gathered(parse_yaml(text, "mine.yaml"), tmp_path).as_file()))
    tutor = design.tutor("A")
    assert (tutor.steering.strategy.name, tutor.model.top_p, tutor.model.temperature) == (
        "own",
        0.5,
        0.3,
    )
    assert design.problems == (load_problem("paint"),)
    with pytest.raises(FileMistakes, match="line 4: Cannot read"):
        gathered(parse_yaml(text.replace("p.yaml", "q.yaml"), "mine.yaml"), tmp_path)


@pytest.mark.parametrize("name", ["own", "p.yaml"])
def test_a_step_names_a_problem_that_the_study_gives_by_its_path(tmp_path, name):
    own = load_problem("paint").model_copy(update={"id": "own"})
    (tmp_path / "p.yaml").write_text(own.model_dump_json())
    text = "slug: s\ntitle: S\nconditions: V1\nproblems: p.yaml\n"
    text += f"lessons: [{{id: one, steps: [{{id: work, problems: [{name}]}}]}}]"
    assert design_of(gathered(parse_yaml(text, "mine.yaml"), tmp_path)).problems == (own,)


TEXT = st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1, max_size=30
)


@trying(max_examples=60)
@given(TEXT, TEXT, st.lists(TEXT, min_size=2, max_size=4))
def test_a_printed_file_reads_back_unchanged(title, assent, labels):
    items = [{"id": "a", "text": title, "scale": labels}]
    written = read(FILE).written() | {"title": title, "assent": assent, "questionnaire": items}
    protocol = Protocol.model_validate(written)
    assert read(protocol.as_file()) == protocol
