"""Each template is sound as it is, and its answers are right."""

import re
from datetime import date
from fractions import Fraction
from itertools import combinations, product
from statistics import mean, pvariance

import pytest

from app.content.problem import Problem, load_problem
from app.errors import UserError
from app.maths.marking import is_right
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.check import study_warnings
from app.study.conditions.condition_file import load_condition
from app.study.gallery import PAPER, TEMPLATES, for_embedded_model, load_template, template_file
from app.study.protocol import paper_study
from app.study.steps import placed_steps
from app.tutor.strategies.strategy import load_strategy
from tests.study.test_protocol import read


def solved(left, right):
    (root,) = (x for x in range(-50, 50) if eval(left, {"x": x}) == eval(right, {"x": x}))
    return root


def in_python(side):
    side = re.sub(r"\\frac\{(\w+)\}\{(\w+)\}", r"\1/\2", side)
    return re.sub(r"(\d)([x(])", r"\1*\2", side)


def chance(cases, holds):
    cases = [*cases]
    return Fraction(sum(map(holds, cases)), len(cases))


def dice(total):
    return chance(product(range(1, 7), repeat=2), lambda pair: sum(pair) == total)


def both_black(black, other):
    return chance(combinations("b" * int(black) + "o" * int(other), 2), lambda two: "o" not in two)


def moved(variance, change):
    return variance * pvariance([change(x) for x in (1, 2, 6)]) / pvariance([1, 2, 6])


# By a question's words: its answer, from the numbers in its text.
RULES = {
    "price is cut": lambda price, cut: price * (100 - cut) / 100,
    "grows from": lambda old, new: (new - old) / old,
    "After a rise": lambda rise, price: price * 100 / (100 + rise),
    "for each": lambda fixed, each, bill: (bill - fixed) / each,
    "gradient of the line": lambda x1, y1, x2, y2: (y2 - y1) / (x2 - x1),
    "cross the": lambda gradient, x, y: y - gradient * x,
    "not blue": lambda red, blue, green: (red + green) / (red + blue + green),
    "their sum is": dice,
    "both are black": both_black,
    "of the mixture": lambda v1, d1, v2, d2: (v1 * d1 + v2 * d2) / (v1 + v2),
    "What is its density": lambda mass, volume: mass / volume,
    "What is the mass": lambda density, volume: density * volume,
    "What is the volume": lambda density, mass: mass / density,
    "whole trip": lambda way, out, back: 2 * way / (way / out + way / back),
    "average speed": lambda way, hours: way / hours,
    "How far": lambda speed, minutes: speed * minutes / 60,
    "How many minutes": lambda speed, way: way / speed * 60,
    "What is the mean": lambda *values: mean(values),
    "What is the range": lambda *values: max(values) - min(values),
    "one more number": lambda first, second, middle: 3 * middle - first - second,
    "raised by": lambda variance, by: moved(variance, lambda x: x + by),
    "lowered by": lambda variance, by: moved(variance, lambda x: x - by),
    "doubled": lambda variance: moved(variance, lambda x: 2 * x),
    "tripled": lambda variance: moved(variance, lambda x: 3 * x),
    "values twice": lambda variance: variance * pvariance([1, 2, 6] * 2) / pvariance([1, 2, 6]),
    "What is the variance": lambda *values: pvariance(values),
}


def computed(text):
    sides = re.findall(r"Solve \$(.*) = (.*)\$", text) or [re.findall(r"\$y = (.*?)\$", text)]
    if sides[0]:
        return solved(*map(in_python, sides[0]))
    rule = next(rule for words, rule in RULES.items() if words in text)
    return rule(*map(Fraction, re.findall(r"[0-9]+(?:\.[0-9]+)?", text)))


@pytest.mark.parametrize("name", sorted(TEMPLATES.keys() - {PAPER, "trials", "online"}))
def test_every_key_is_what_its_question_works_out_to(name):
    study = load_template(name)
    keys = {given.statement: given.answer for given in study.problems if isinstance(given, Problem)}
    for _, step in placed_steps(study.lessons):
        keys |= {question.text: question.answer for question in step.test if not question.open}
        for question in step.test:
            right = [each for each in question.options if is_right(each, question.answer)]
            assert len(right) == (question.kind == "choice")
    assert len(keys) >= 8
    for text, key in keys.items():
        value = Fraction(computed(text)).limit_denominator(1000)
        assert is_right(str(value), key), text
        assert not is_right(str(value + 1), key), text


def found_in(study):
    design = make_design(study, Settings(), Library(load_condition, load_strategy, load_problem))
    return {place[0]: text for place, text in study_warnings(study, design, date(2030, 1, 1))}


@pytest.mark.parametrize("name", TEMPLATES)
def test_with_the_embedded_model_it_lacks_only_a_contact_and_a_date(name):
    study = read(template_file(name))
    assert study == load_template(name)
    assert all((study.slug == name, study.assent, study.purpose, study.analysis.hypothesis))
    own = {"finish_url"} if study.entry == "link" else set()
    assert found_in(study).keys() == {"contact", "keep_until", *own}
    assert not study.stratify_by


@pytest.mark.parametrize("name", TEMPLATES)
def test_fitted_to_the_embedded_model_no_tracer_calls_it(name):
    study = for_embedded_model(load_template(name))
    design = make_design(study, Settings(), Library(load_condition, load_strategy, load_problem))
    for steering in filter(None, (arm.tutor.steering for arm in design.chats)):
        assert (steering.tracer, steering.placement) == ("fast", "last-user")
    assert found_in(study) == found_in(load_template(name))


def test_languages_are_not_mixed_in_silence():
    with pytest.raises(UserError, match="'hints' is in English only"):
        load_template("hints", "fr")
    french = load_template("hints").model_copy(update={"language": "fr"})
    assert "more are still in English" in found_in(french)["assent"]


def test_the_papers_assent_is_not_taken_for_another_designs():
    study = load_template("hints").model_copy(update={"assent": paper_study().assent})
    assert "one problem with an AI tutor, which is not" in found_in(study)["assent"]


@pytest.fixture
def database_url():
    return None


def test_the_command_prints_one_or_lists_them(stratl):
    printed = stratl("study", "template", "hints").stdout
    assert printed.startswith("# After Pardos and Bhandari (2024)")
    assert ", ".join(TEMPLATES) in stratl.mistake("study", "template", "nonesuch")
