import re
import statistics

import pytest

from app.paper.compose import compose
from app.render.markdown import markdown
from app.render.wording import number, p_value, percent
from tests.paper.made_up import study

BARE = ("designs", "participants", "ratings", "marks", "turns", "responses")


def sections(results):
    return {it.id: it for it in compose(results)[0].sections}


def table_of(section, name):
    table = next(it for it in section.tables if it.name == name)
    return [dict(zip(table.header, row, strict=True)) for row in table.rows]


def unscored(session):
    return {"pf_score": "", "n_rsms": "", "scoring": ""}


@pytest.fixture(scope="module")
def results():
    return study(change=lambda it: unscored(it) if it["session_id"] == 1 else {})


def said_in(results, name):
    return " ".join(sections(results)[name].paragraphs)


def test_the_report_leads_with_one_estimate_and_one_p(results):
    first, model = compose(results)[0].sections[0], results.models[0]
    low, high = map(number, model.ci95)
    assert (first.title, first.figures[0].name) == ("Confirmatory result", "estimate")
    said = f"a difference of {number(model.difference)} (95% CI {low} to {high}; p = {model.p:.3f})"
    assert said in first.paragraphs[0]
    assert " ".join(first.paragraphs).count("p = ") == 1
    assert "least squares on 16 students" in first.paragraphs[1]
    assert "samples are small" in first.paragraphs[1]
    values = [value for it in results.groups[:4] if it.condition == "V1" for value in it.values]
    assert table_of(first, "means")[0]["SD"] == number(statistics.stdev(values))
    assert "0 of 9 (0%) in V1 and 1 of 8 (12%) in V2" in said_in(results, "checks")


def test_the_methods_give_the_design_and_how_it_was_scored(results):
    methods, kappa = said_in(results, "summary"), results.reliability.between_raters[0].kappa
    for said in (results.setting.hash, "at random", "17 students", "intention to treat"):
        assert said in methods
    assert f"kappa of {number(kappa)}" in methods
    assert "were not shown the conditions" in methods


def test_the_tables_hold_the_analysiss_numbers(results):
    found, first = sections(results), results.comparisons[0]
    row = table_of(found["comparisons"], "comparisons")[0]
    assert (row["n"], row["Missing"]) == ("5 / 3†", "0 / 1")
    assert row["Hedges' g [95% CI]"].startswith(number(first.hedges_g))
    row = table_of(found["comparisons"], "tests")[0]
    expected = [f"{p:.3f}" for p in (first.p, first.p_pooled, first.p_permutation)]
    assert [row["Welch p"], row["Student p"], row["Permutation p"]] == expected
    assert "exploratory" in found["comparisons"].title

    helpful = next(it for it in results.groups if it.outcome == "helpfulness")
    row = table_of(found["ratings"], "table2")[0]
    rated = f"{helpful.mean:.2f} ({helpful.sd:.2f})"
    assert (row["Condition"], row["N"], row["Helpfulness"]) == ("V1", "5", rated)
    assert table_of(found["flow"], "attrition")[1]["Attrition"] == "1 (12%)"
    assert table_of(found["gains"], "gains")[1]["Paired p"] == f"{results.gains[1].p:.3f}"
    fired = [row["Fired"].split()[0] for row in table_of(found["strategy"], "strategy1")]
    assert fired == list(map(str, results.traffic[0].fired))


def test_exclusions_and_holms_correction_are_stated():
    def change(session):
        return {"status": "abandoned"} if session["session_id"] < 2 else {}

    results = study(40, ["A", "B", "C"], exclude=["abandoned"], change=change)
    found = sections(results)
    methods = said_in(results, "summary")
    assert "excluded 2 students (abandoned: 2). That left 38" in methods
    assert "intention to treat" not in methods
    assert "Holm" in methods
    assert "Holm" in found["scores"].figures[0].caption
    holm = table_of(found["comparisons"], "tests")[0]["Holm p"]
    assert holm == p_value(results.comparisons[0].p_holm)


def test_a_bare_file_of_sessions_earns_no_claim_of_blinding_or_randomising():
    results = study(without=BARE)
    methods, findings = said_in(results, "summary"), said_in(results, "primary")
    assert not re.search("blind|random|not shown|intention|primary|hash", methods + findings)
    assert "do not say who gave the scores" in methods
    assert "exploratory" in sections(results)["primary"].title


def test_model_scores_are_called_model_labelled_wherever_they_are_named():
    report, drawings = compose(study(model_scores=True))
    # The reliability of people's own scores is still reported.
    others = tuple(it for it in report.sections if it.id != "scoring")
    text = markdown(report.model_copy(update={"sections": others}))
    names = re.findall(r"(?<!the )(?:Productive Failure score|Number of RSMs)(.{17})", text)
    assert set(names) == {" (model-labelled)"}
    assert sum("(model-labelled)" in it.words for it in drawings["figure2"].texts) == 3


def test_hidden_outcomes_leave_a_report_that_no_score_can_change():
    def with_scores(score):
        def change(session):
            return {"pf_score": score, "posttest_score": score}

        report, drawings = compose(study(change=change, without=BARE[2:4], hide_outcomes=True))
        return [it for it in report.sections if it.id != "scoring"], drawings

    shown, drawings = with_scores(0)
    assert (shown, drawings) == with_scores(4)
    assert [it.id for it in shown] == ["setting", "flow", "fidelity", "strategy"]
    assert "revealing" not in markdown(compose(study(hide_outcomes=True))[0])


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"students": 0}, "No student has taken part yet"),
        ({"students": 0, "without": BARE}, "No student has been assigned"),
        ({"students": 1}, "nothing can be compared"),
        ({"students": 4}, "Only one student"),
        ({"change": unscored}, "No session has a score yet"),
        ({"change": lambda it: {"status": "withdrawn"}}, "No student who is left"),
        ({"change": lambda it: {"pf_score": 0, "n_rsms": 0}}, "do not vary"),
        ({"change": lambda it: {"n_turns": 0}}, "The data hold no turns"),
        ({"conditions": ["V1"]}, "needs students in two conditions"),
        ({"without": BARE}, "No student has rated the tutor"),
    ],
)
def test_an_empty_case_gets_a_plain_sentence(options, says):
    report, drawings = compose(study(**options))
    text = markdown(report) + " ".join(it.words for d in drawings.values() for it in d.texts)
    assert says in text
    assert not re.search(r"(?i:\bnan\b|\binf\b)|None(?! of)|\u22120\.0+\b|\(\)| [,.] ", text)
    for section in report.sections:
        assert section.paragraphs or section.figures or section.tables
        assert all(table.rows for table in section.tables)


def test_rounding_never_says_more_than_is_so():
    assert [number(-0.001), p_value(0.0009), p_value(0.001)] == ["0.00", "<0.001", "0.001"]
    assert list(map(percent, (0, 0.001, 0.999, 1))) == ["0%", "<1%", ">99%", "100%"]
