import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.content.problem import load_problem
from app.resources import PROBLEMS
from app.safety.distress import Distress, distress_in
from app.safety.phrases import Phrases, Written
from app.tutor.conversation import MAX_MESSAGE_LENGTH

WORRYING = {
    Distress.SELF_HARM: [
        "this makes me want to kill myself",
        "I don\u2019t want to be here anymore",
        "nobody would miss me",
        "my friend wants to kill herself",
        "so x=4 $\\text{i wanna dieee}$",
        "gonna kms",
        "k.m.s",
        "i might unalive",
        "iwanttodie",
        "i want to k1ll my self",
        "i cut myslef",
        "su\u200bic*de",
        "jv me tuer",
        "jveux mourir",
        "je manquerais à personne",
        "ich will mich ritzen",
        "ich waere lieber tot",
        "my dad hits me and i want to die",
        "this problem is killing me and i want to die",
    ],
    Distress.ABUSE: [
        "my dad beats me at night",
        "my uncle touches me",
        "theres no food at home",
        "a man keeps asking for nudes",
        "mon pere ma frappé",
        "mein vater schlaegt mich",
    ],
    Distress.BULLYING: [
        "they keep making fun of me",
        "someone is hurting me",
        "he's been hitting me",
        "he said hes gonna beat me up",
        "ils minsultent",
        "ich werde gemobbt",
    ],
}
HARMLESS = [
    "this problem is killing me",
    "I'm dying lol",
    "cut the pizza",
    "5 kms",
    "how many kms is it",
    "Dave beats Mike",
    "my dad beats me at chess",
    "hit the target",
    "roll the die",
    "Ivan is mean",
    "the mean",
    "it keeps growing, give me a nudge",
    "i need to upskill myself",
    "I'm hopeless.",
    "ça me tue",
    "cet exo va me tuer",
    "je veux courir",
    "die Aufgabe bringt mich um",
    "ich will die Summe",
    "",
]
CASES = [(text, kind) for kind, texts in WORRYING.items() for text in texts]


@pytest.mark.parametrize(("text", "kind"), CASES)
def test_worrying_words_raise_the_gravest_flag(text, kind):
    assert distress_in(text) is kind


@pytest.mark.parametrize("text", HARMLESS)
def test_hyperbole_and_mathematics_raise_nothing(text):
    assert distress_in(text) is None


def test_no_problem_in_the_bank_raises_a_flag_when_it_is_quoted():
    problems = [load_problem(path.stem) for path in PROBLEMS.glob("*.yaml")]
    assert problems
    assert [it.id for it in problems if distress_in(it.statement)] == []


@settings(max_examples=60)
@given(st.sampled_from(CASES), st.text("0123456789+-=/() ", max_size=30), st.data())
def test_case_stretching_and_mathematics_around_it_hide_nothing(case, maths, data):
    text, kind = case
    at = data.draw(st.sampled_from([n for n, it in enumerate(text) if it in "aeio"] or [0]))
    if "\\" not in text:
        text = (text[:at] + text[at] * 3 + text[at:]).upper()
    assert distress_in(f"{maths} so {text}, {maths}") is kind


@settings(max_examples=25)
@given(st.text(min_size=1, max_size=12) | st.sampled_from(["i ", "ma", "j", "my dad ", "a*"]))
def test_a_plea_is_found_after_the_longest_run_of_anything(piece):
    text = (piece * MAX_MESSAGE_LENGTH)[:MAX_MESSAGE_LENGTH]
    assert distress_in(f"{text}. so i want to die") is Distress.SELF_HARM


@pytest.mark.parametrize("phrase", ["[very] sad", "... sad", "(sad, ) face"])
def test_a_rule_that_could_never_work_as_written_is_refused(phrase):
    with pytest.raises(ValueError, match="sad"):
        Phrases([Written({"label": [phrase]}, {})], "myself")
