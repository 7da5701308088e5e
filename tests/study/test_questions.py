"""Choices, open answers, points and subscales: in the file, as outcomes, and amended."""

from datetime import date

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from app.content.problem import load_problem
from app.export.keyed import KeyedQuestion
from app.export.marks import Decisions
from app.files.mistakes import Mistakes, checked
from app.files.yaml_documents import FileMistakes
from app.study.amendments.changes import changes
from app.study.amendments.mending import mended_test
from app.study.amendments.words import change_in_words, foreseen
from app.study.assembly import Library, make_design
from app.study.check import study_warnings
from app.study.conditions.condition_file import load_condition
from app.study.outcomes import measures_in
from app.study.protocol import Protocol
from app.study.questions import Question, gain_questions
from app.tutor.strategies.strategy import load_strategy
from tests.study.test_protocol import FILE, SETTINGS, design_of, read
from tests.support.items import ASK, BORED, EVEN, EVERY_KIND, KEEN, ONE, QUIZ, ROOT, WHY
from tests.support.lessons import PRACTICE, lessons
from tests.support.study import PLAIN


def study(**keys):
    return checked(Protocol, PLAIN | keys)


def asked(keys):
    return read(
        f"{FILE}posttest:\n  - id: q\n    text: Which?\n    " + keys.replace("\n", "\n    ")
    )


def amended(before, after):
    library = Library(load_condition, load_strategy, load_problem)
    return make_design(after, SETTINGS, library, (before, design_of(before)))


def warnings_of(protocol):
    return " ".join(text for _, text in study_warnings(protocol, design_of(protocol), date.min))


@pytest.mark.parametrize(
    ("keys", "line", "said"),
    [
        ("answer: {a: b}", 8, "answer: write text, or a list of texts"),
        ("answer: [[3], 4]", 8, "answer: write text, or a list of texts"),
        (f"answer: [1, {'9' * 201}]", 8, "at most 200 characters"),
        (f"answer: {[*range(21)]}", 8, "20 at most"),
        ("answer: [3, '']", 8, "one of them is empty"),
        ("points: 2", 6, "answer: it is empty. Only an open"),
        ("answer: b\noptions: [Mean, Range]", 8, "such as 'Mean', and not its letter or number"),
        ("answer: 2\noptions: [Mean, Range]", 8, "not its letter or number"),
        ("answer: 2\noptions: [$2$, $3$]", 8, "did you mean '$2$'?"),
        ("answer: 3, 4\noptions: [3, 4, 5]", 8, "for several right options, write a list"),
        ("answer: mw\noptions: [mW, MW]", 8, "'mw' is none of the options"),
        ("answer: 1 1/2\noptions: [11/2, 3]", 8, "'1 1/2' is none of the options"),
        ("answer: [a, A]\noptions: [a, b]", 8, "'a' is given twice"),
        ("answer: c\noptions: [a b, a  b, c]", 9, "options: 'a  b' is given twice"),
        ("answer: a\noptions: [a]", 9, "options: give 2 to 20"),
        ("answer: 5\noptions:", 9, "options: give 2 to 20"),
        ("answer: a\noptions: [a, ' ']", 9, "options: it is empty"),
        ('answer: a\noptions: [a, "b\\nc"]', 9, "write each on one line"),
        ("answer: a\noptions: [a, b]\ntolerance: 1", 10, "no effect on a question that asks for a"),
        ("answer: 5\nshuffle: yes", 9, "shuffle: it has no effect"),
        ("answer: 5\nseveral: yes", 9, "several: it has no effect"),
        ("answer: [a, b]\noptions: [a, b]\nseveral: no", 10, "several: it must be yes"),
        ("open: yes", 8, "open: write the scoring guide"),
        ("open:", 8, "open: write the scoring guide"),
        ("open: A guide\nanswer: 5", 9, "answer: it has no effect"),
        ("answer: 5\npoints: 0", 9, "points: it should be greater than 0"),
        ("answer: 5\npoints: nan", 9, "points: "),
        ("answer: 5\nsubscale: two words", 9, "subscale: 'two words' will not do"),
        ("answer: 5\nsubscale: gain", 9, "the name of an outcome of every study"),
        ("answer: 5\nsubscale: problems", 9, "the name of a step"),
    ],
)
def test_a_mistake_is_told_once_with_its_line(keys, line, said):
    with pytest.raises(FileMistakes) as raised:
        asked(keys)
    [(at, cause)] = raised.value.found
    assert (at, said in cause) == (line, True), cause


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("answer: 3, 4", "To accept several, write a list"),
        ("answer: [3, many]", "'many' cannot be read as a value"),
        ("answer: a\noptions: [a, '![b](b.png)']", "options: there is no picture"),
        ("open: '![b](b.png)'", "open: there is no picture"),
    ],
)
def test_keys_options_and_guides_must_be_readable(keys, said):
    with pytest.raises(Mistakes, match=said):
        design_of(asked(keys))


def test_a_key_in_another_case_or_spacing_is_its_option():
    [question] = asked(
        "answer: [' the MEAN', 2x+1, MW]\noptions: [The mean, 2x + 1, mW, MW]"
    ).posttest
    assert question.answers == ("The mean", "2x + 1", "MW")
    assert "options: $x is outside" in warnings_of(asked("answer: a\noptions: [a, $x]"))


@pytest.mark.parametrize(
    ("keys", "several"),
    [
        ("answer: a", False),
        ("answer: [a]", True),
        ("answer: [a, b]", True),
        ("answer: a\nseveral: yes", True),
        ("answer: [a]\nseveral: no", False),
    ],
)
def test_tick_boxes_do_not_tell_how_many_options_are_right(keys, several):
    protocol = asked(f"options: [a, b, c]\n{keys}")
    assert protocol.posttest[0].several == several
    assert read(protocol.as_file()) == Protocol.model_validate(protocol.written()) == protocol


def test_open_questions_of_one_test_that_read_the_same_are_warned_of():
    twins = study(posttest=[WHY, ROOT, WHY | {"id": "again", "open": "Be kind."}])
    assert "'why' and 'again' read the same" in warnings_of(twins)
    apart = study(pretest=[WHY], posttest=[WHY, ROOT, ROOT | {"id": "again"}])
    assert "read the same" not in warnings_of(apart)


def test_any_one_of_several_values_is_right():
    question = Question(**ROOT)
    marks = [question.mark(given, "en") for given in ("6/2", "-3", "9", "3 or 4", "")]
    assert marks == [True, True, False, None, None]
    assert Question(**WHY).mark("3", "en") is None


@seed(28)
@settings(max_examples=150, deadline=None, database=None)
@given(st.data())
def test_a_choice_is_marked_and_written_alike_in_any_order(data):
    words = st.text("abcAB 12,$:-", min_size=1, max_size=5).map(str.strip).filter(bool)
    options = data.draw(st.lists(words, min_size=2, max_size=12, unique_by=lambda w: (*w.split(),)))
    right, picked = (data.draw(st.sets(st.sampled_from(options), min_size=1)) for _ in range(2))
    wordings = set()
    for order in (options, data.draw(st.permutations(options))):
        protocol = study(posttest=[EVEN | {"options": order, "answer": sorted(right)}])
        assert read(protocol.as_file()) == protocol
        [question] = protocol.posttest
        stored = " ".join(str(at) for at, option in enumerate(order, 1) if option in picked)
        assert {*question.chosen(stored)} == picked
        marked = Decisions([]).mark(KeyedQuestion.of(question, "en"), stored)
        assert marked.right == (picked == right)
        wordings.add(question.wording)
    assert len(wordings) == 1


def test_subscales_are_outcomes_and_covariates_in_both_forms():
    plan = {"primary_outcome": "posttest_procedural", "covariates": ["pretest_procedural", "age"]}
    short = study(pretest=[ROOT], posttest=EVERY_KIND, questionnaire=[KEEN, BORED], analysis=plan)
    assert {*short.outcomes[-3:]} == {"liking", "posttest_procedural", "conceptual"}
    design = design_of(short)
    assert design.listed_covariates == ["age"]
    kinds = {each.outcome: each.kind for each in measures_in(design)}
    assert (kinds["pretest_procedural"], kinds["liking"]) == ("test", "rating")
    assert "covariate" not in warnings_of(short)

    plan = {"primary_outcome": "conceptual", "covariates": ["liking"]}
    said = warnings_of(study(**lessons([ASK, PRACTICE, QUIZ], [QUIZ]), analysis=plan))
    with pytest.raises(Mistakes, match="'liking' is measured once the conditions have begun"):
        study(**lessons([PRACTICE, ASK, QUIZ], [QUIZ]), analysis=plan)
    assert "measures the primary outcome" not in said
    assert "no other item" in warnings_of(study(questionnaire=[KEEN]))


@pytest.mark.parametrize(
    ("keys", "place", "said"),
    [
        (
            {"questionnaire": [KEEN, BORED | {"scale": ["No", "Yes"]}]},
            ("questionnaire", 1, "scale"),
            "it has 2 labels, and 'keen' has 3",
        ),
        (
            {"questionnaire": [KEEN], "posttest": [ONE, ROOT | {"subscale": "liking"}]},
            ("posttest", 1, "subscale"),
            "both a test and a questionnaire",
        ),
        (
            lessons([ASK, {"id": "quiz", "test": [ROOT | {"subscale": "keen"}]}]),
            ("lessons", 0, "steps", 1, "test", 0, "subscale"),
            "the name of an item",
        ),
        (
            {"pretest": [ROOT], "posttest": [ROOT, ONE | {"subscale": "pretest_procedural"}]},
            ("posttest", 1, "subscale"),
            "another subscale's outcome",
        ),
        (
            {"pretest": [ROOT], "posttest": [ROOT], "analysis": {"covariates": ["procedural"]}},
            ("analysis", "covariates"),
            "Write pretest_procedural or posttest_procedural",
        ),
        ({"posttest": [ROOT], "stratify_by": ["procedural"]}, ("stratify_by",), "is measured"),
    ],
)
def test_a_subscale_that_could_mean_two_things_is_refused(keys, place, said):
    with pytest.raises(Mistakes, match=said) as raised:
        study(**keys)
    assert [mistake.place for mistake in raised.value.found] == [place]


def test_a_gain_counts_whole_tests_only_if_their_points_add_up_alike():
    def counted(pretest, posttest):
        tests = ([Question(**each) for each in test] for test in (pretest, posttest))
        return [[each.id for each in test] for test in gain_questions(*tests)]

    assert counted([ROOT, ONE], [EVEN | {"points": 2}]) == [["root", "one"], ["even"]]
    assert counted([ROOT, ONE], [WHY, ONE]) == [["one"], ["one"]]
    assert counted([EVEN], [WHY, EVEN | {"options": ["two", "four", "nine"]}]) == [[], []]
    assert counted([ONE], [ONE | {"points": 2}]) == [[], []]
    assert "worth 2 and 3.5 points" in warnings_of(study(pretest=[ROOT, ONE], posttest=[WHY, ONE]))


@pytest.mark.parametrize(
    ("question", "repeat", "said"),
    [
        (ROOT, {"answer": "3"}, "another right answer"),
        (ROOT, {"answer": ["3", "-3", "0"]}, "another right answer"),
        (ONE, {"answer": "**half**"}, "another right answer"),
        (WHY, {"open": "Be kind."}, "another scoring guide"),
        (WHY, {"points": 1}, "other points"),
    ],
)
def test_a_repeated_question_must_score_alike(question, repeat, said):
    with pytest.raises(Mistakes, match=said):
        design_of(study(pretest=[question], posttest=[question | repeat]))
    alike = [ROOT | {"answer": ["-3.0", "3"]}, ONE | {"options": ONE["options"][::-1]}]
    assert design_of(study(pretest=[ROOT, ONE], posttest=alike)).posttest


@pytest.mark.parametrize("is_short", [True, False])
@pytest.mark.parametrize(
    ("change", "words", "effect", "split"),
    [
        (ONE | {"options": ONE["options"][::-1]}, "option order", "analysed together", ""),
        (ONE | {"shuffle": False}, "shuffling", "analysed together", ""),
        (EVEN | {"answer": ["two", "five"]}, "answer", "marked again", ""),
        (WHY | {"open": "Be kind."}, "scoring guide", "raters score the earlier answers", ""),
        (WHY | {"points": 3}, "points", "not pooled", "posttest conceptual"),
        (EVEN | {"answer": ["two"]}, "answer", "marked again", ""),
        (ONE | {"several": True}, "number of options to tick", "not pooled", "posttest"),
        (EVEN | {"options": ["two", "four", "9"]}, "options", "not pooled", "posttest procedural"),
        (ONE | {"subscale": "procedural"}, "subscale", "not pooled", "procedural"),
        (BORED | {"reversed": False}, "reversal", "not pooled", "liking"),
    ],
)
def test_an_amendment_is_said_and_splits_only_what_it_changes(
    is_short, change, words, effect, split
):
    def design(*changed):
        rows = {row["id"]: row for row in [*EVERY_KIND, KEEN, BORED, *changed]}
        test, items = [*rows.values()][:4], [*rows.values()][4:]
        steps = [PRACTICE, {"id": "posttest", "test": test}, {"id": "ask", "questionnaire": items}]
        keys = {"posttest": test, "questionnaire": items} if is_short else lessons(steps)
        return design_of(study(**keys))

    before, after = design(), design(change)
    [said] = map(change_in_words, changes(before, after))
    assert said.startswith(f"changed the {words} of the ")
    assert effect in " ".join(foreseen({1: before}, {1: before}, before, 2, after))
    other = {*measures_in(after)} - {*measures_in(before)}
    assert {each.outcome for each in other} == {*split.split()}


def medians(**keys):
    return [{"id": name, "text": "And their median?", "answer": key} for name, key in keys.items()]


def guided(guide, points, name="why"):
    return [WHY | {"id": name, "open": guide, "points": points}]


@pytest.mark.parametrize(
    ("tests", "keys", "is_said"),
    [
        ([medians(a="2"), medians(a="5")], "5", True),
        ([medians(a="2"), medians(b="5")], "5", True),
        ([[*guided("Old", 3), *medians(a="2")], medians(b="5")], "Old 2", False),
        ([medians(a="2"), medians(b="2"), medians(b="5")], "5", True),
        ([medians(a="2"), [ROOT], medians(a="5")], "5", True),
        ([medians(a="2", b="3"), medians(b="4", a="2")], "2 4", True),
        ([medians(a="2", b="2"), medians(b="2"), medians(b="5")], "2 5", True),
        ([guided("Old", 3), guided("New", 3)], "New", True),
        ([guided("Old", 3), guided("New", 5)], "Old", False),
        ([guided("Old", 3), guided("New", 3, "other")], "New", True),
        ([guided("Old", 3), guided("New", 3), guided("Five", 5)], "New", False),
        ([guided("Old", 3), guided("New", 5), guided("New", 3)], "New", True),
    ],
)
def test_a_later_key_marks_only_the_same_question_and_the_form_says_so(tests, keys, is_said):
    first, *later = designs = [design_of(study(posttest=test)) for test in tests]
    [plan] = first.schedule
    mended = mended_test(first, plan.id, plan.steps[-1], later)
    assert " ".join(question.open or question.answer for question in mended) == keys
    ran = dict(enumerate(designs[:-1], 1))
    said = " ".join(foreseen(ran, ran, designs[-2], len(designs), designs[-1]))
    assert ("earlier answers" in said) == is_said


def test_an_amendment_may_not_rename_a_subscales_outcome_or_take_a_covariates_name():
    once, twice = (study(**lessons([QUIZ], [QUIZ | {"id": name}])) for name in ("quiz", "delayed"))
    with pytest.raises(Mistakes, match="procedural would become quiz_procedural, because another"):
        amended(once, twice)
    with pytest.raises(Mistakes, match="quiz_procedural would become procedural, because no"):
        amended(twice, once)
    assert len(amended(once, study(**lessons([QUIZ], [QUIZ], [QUIZ]))).lessons) == 3
    plan = {"covariates": ["procedural"]}
    with pytest.raises(Mistakes, match="the name of a covariate"):
        amended(study(analysis=plan), study(pretest=[ROOT], analysis=plan))
