import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.classroom.board.circling import Circling, circling


@pytest.mark.parametrize(
    "said",
    [
        "its ivan | I think it's Ivan | IVANNN!!",
        "ivan scored the most | ? | Ivan, he scored most | ok | i said ivan scored the most goals",
        "75/5 = 15 | 75 / 5=15 | but its $75/5=15$",
        "c'est mike le plus régulier | mike est le plus regulier | je te dis mike le plus régulier",
        "Dave ist am besten | dave ist doch am besten | ich hab gesagt dave ist am besten",
    ],
)
def test_much_the_same_thing_three_times_is_repeating(said):
    assert circling(said.split(" | ")) is Circling.REPEATING


@pytest.mark.parametrize(
    "said",
    [
        "idk | ??? | just tell me the answer",
        "the mean? | i don\u2019t know | I really dont get it | 15 | i have no idea how to do this",
        "jsp | je ne comprends pas | dis-moi la réponse stp",
        "jsais pas | j'y arrive pas | c'est trop dur",
        "keine Ahnung | ich weiß es wirklich nicht | häää",
        "asdfghj | sdkfjhsdf kjhkjhg | aaaaaaa",
        "help | ... | 🤷",
    ],
)
def test_mostly_no_attempt_is_stuck(said):
    assert circling(said.split(" | ")) is Circling.STUCK


@pytest.mark.parametrize(
    "said",
    [
        "idk | idk",
        "idk | idk | idk | maybe add them up",
        "idk | ??? | add them | 75 | divide by 5 | 15 | idk",
        "ivan | ivan | ivan | the range is smaller for mike",
        "yes | yes | yes | ok | ok | ok",
        "oui | ja | 👍 | 👍 | 👍",
        "12 | 15 | 14",
        "8-3 | 3-8 | 8+3",
        "mike: 70/5 = 14 | dave: 65/5 = 13 | ivan: 75/5 = 15",
        "for mike add the goals and divide by 5 | for dave add the goals and divide by 5 | "
        "for ivan add the goals and divide by 5",
        "idk maybe 12 | not sure, the range? | i dont know if squaring helps",
        "Mittelwert | Durchschnitt | lengths",
        "hhtthh | hththt | ttthhh",
        "+ | < | =",
    ],
)
def test_ordinary_work_is_not_circling(said):
    assert circling(said.split(" | ")) is None


@settings(max_examples=40)
@given(st.lists(st.text(max_size=20) | st.sampled_from(["idk", "mike", "7"]), max_size=9))
def test_only_the_last_five_count(said):
    assert circling(said) is circling(said[-5:])
