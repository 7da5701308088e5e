"""The dialogue acts on a study's results page."""

from tests.support.model_server import Says, traced
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.study import Study


def steered_to_ask(body):
    if not body.get("stream"):
        return traced("d")
    asks = "teaching_notes" in body["messages"][-1]["content"]
    return Says("What do you notice?" if asks else "The mean is the total divided by the count.")


@on_sqlite
def test_an_open_study_shows_the_tutors_acts_and_records_a_look_at_the_rest(school, model):
    model.rule = steered_to_ask
    study = Study(school, conditions=["V1", "V2"])
    for code in study.codes(4):
        study.student(code).say("how do i start")
    form = fields_of(study.lead.get(f"{study.home}/results?acts=yes"))
    assert set(form["acts"]) == {"yes"}

    def seen():
        return [it["kind"] for it in study.export().events].count("outcomes_seen")

    hidden = words(study.submit("/results", acts="yes"))
    assert "In V1 against V2, the tutor asks in 100% of its chunks against 0%" in hidden
    assert ("student's chunks" in hidden, "Acts and outcomes" in hidden, seen()) == (
        False,
        False,
        0,
    )
    shown = words(study.submit("/results", acts="yes", show_outcomes="yes"))
    assert ("student's chunks" in shown, "Acts and outcomes" in shown, seen()) == (True, True, 1)
