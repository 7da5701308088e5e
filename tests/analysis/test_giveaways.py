"""The detector's counts and the answer guard, in the results and their words."""

from app.analysis.results import Detected, Guarded
from app.paper.fidelity import fidelity_section
from app.paper.methods import methods
from app.tutor.tutor import default_answer_guard
from tests.analysis.written import design


def test_the_detectors_count_is_kept_apart_and_hidden_with_the_outcomes(export):
    conditions = design().model_dump(mode="json")["conditions"]
    conditions[0]["tutor"]["answer_guard"] = default_answer_guard().model_dump(mode="json")
    export.designs = [design(conditions=conditions)]
    held = [{"held_back": 3, "stood_in": 1}, {"held_back": 1}, {"held_back": 0}]
    export.student(turns=[it | {"giveaway": "nothing"} for it in held])
    told = [{"giveaway": it, "held_back": 0} for it in ("answer", "step", "step", "nothing", None)]
    export.student("V2", turns=told)

    results = export.results()
    guarded, plain = results.fidelity
    assert (guarded.guarded, plain.guarded) == (Guarded(turns=2, replies=4, stand_ins=1), None)
    assert (plain.detected, plain.revealing) == (Detected(checked=4, answer=1, step=2), None)
    tables = {it.name: it for it in fidelity_section(results).tables}
    assert tables["giveaways"].rows[1] == ("V2", "4", "1 (25%)", "2 (50%)")
    assert tables["guard"].rows == (("V1", "4", "2 (67%)", "1 (33%)"),)
    assert "In V1, a rule-based detector checked each reply" in methods(results)
    hidden = export.results(hide_outcomes=True)
    assert [it.name for it in fidelity_section(hidden).tables] == ["fidelity", "time"]


def test_replies_that_were_never_checked_are_not_counted_as_clean(export):
    export.student(turns=[{}])
    [fidelity] = export.results().fidelity
    assert (fidelity.detected, fidelity.guarded) == (None, None)
