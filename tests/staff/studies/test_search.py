import re

from tests.support.model_server import Says
from tests.support.study import Study


def test_a_chat_must_hold_every_word_in_any_order_and_each_quoted_phrase_whole(school, model):
    study = Study(school, conditions=["V2"])
    model.replies += [Says("Go on."), Says("Why squared?"), Says("Go on.")]
    first = study.student()
    first.say("The range")
    first.say("The Écart is the\nmean  <b>distance</b>, 2.5")
    study.student().say("The distance from the mean")

    def found(typed):
        page = school.lead.get("/staff/sessions", params={"words": typed}).text
        rows = re.findall(r">Turn (\d)</a>: (.*?)</td>", page, re.S)
        return sorted((turn, re.findall("<mark>(.*?)</mark>", text, re.S)) for turn, text in rows)

    assert found("DISTANCE, mean") == [("1", ["distance", "mean"]), ("2", ["mean", "distance"])]
    assert found("squared range écart") == [("2", ["Écart", "squared"])]
    assert found("range median") == found('"mean the"') == found("2+5") == []
    assert found('"is the mean" 2.5') == [("2", ["is the\nmean", "2.5"])]
    assert found("\u201cfrom the\u201d") == [("1", ["from the"])]
    assert found('"from') == [("1", ["from"])]
    assert found("<b>") == [("2", ["&lt;b&gt;"])]


def test_neither_a_keyboards_marks_nor_a_sentences_punctuation_hide_a_chat(school):
    Study(school, conditions=["V2"]).student().say("I don\u2019t get the mean if it's \u22122.5")

    def finds(typed):
        return ">Turn 1</a>" in school.lead.get("/staff/sessions", params={"words": typed}).text

    found = ["don't", "it\u2019s", "-2.5.", "the mean.", '"the mean."', "(the mean).", "'mean'..."]
    assert [typed for typed in found if not finds(typed)] == []
    assert [typed for typed in ("can't", "f'", "2.6.", "...", "(", "f(x)") if finds(typed)] == []
