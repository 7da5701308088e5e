"""The effects of trials on arrows. `benchmarks.trials` simulates 2,000 classes."""

import json
import random
import subprocess
import sys

import pytest
from scipy import stats

from app.paper.compose import compose
from app.paper.files import write_analysis
from app.render.markdown import markdown
from benchmarks.made_up_study import template_design
from benchmarks.recomputed import differences
from benchmarks.trials import STUDENTS, coverage, of_a_class, rejected

HEADER = "participant_id,session_id,turn,trial,chance,drawn,success"


def amended(design, **trial):
    written = design.model_dump(mode="json")
    arrows = written["conditions"][0]["tutor"]["steering"]["strategy"]["arrows"]
    next(arrow for arrow in arrows if "trial" in arrow)["trial"] |= trial
    return design.model_validate(written)


def a_class(export, seed=0, version=1, chance=0.5, trial="after_error", **more):
    draws = [draw.row for draw in of_a_class(seed, STUDENTS, 0.3, chance)]
    for student in sorted({row.student for row in draws}):
        whose = {"participant_id": f"{seed}{student}", "design_version": version}
        session = export.student("Tutor", **whose, **more)
        for row in (row for row in draws if row.student == student):
            drawn = {"turn": row.turn, "trial": trial, "chance": chance, "drawn": int(row.drawn)}
            drawn |= {"success": int(row.success), "next_message": row.next_message, "delivered": 1}
            export.tables["draws"].append(whose | {"session_id": session} | drawn | more)
    return draws


def test_a_true_null_is_seldom_rejected_and_a_planted_effect_is_covered():
    classes = 300
    assert rejected(classes, STUDENTS, 0, 0.5) <= stats.binom.ppf(0.99, classes, 0.05) / classes
    covered, truth, mean = coverage(classes, 0.5)
    assert covered >= stats.binom.ppf(0.01, classes, 0.95) / classes
    assert mean == pytest.approx(truth, abs=0.015)


def test_a_folder_of_draws_alone_is_analysed(export, stratl):
    rows = [draw.row for draw in of_a_class(0, STUDENTS, 0.3, 0.5)]
    lines = (f"{r.student};{r.student};{r.turn};First;50%;{r.drawn};{r.success:d}" for r in rows)
    export.file("draws.csv", "Draws", HEADER.replace(",", ";").upper(), *lines)
    [found] = json.loads(stratl("analyze", export.folder, "--json").stdout)["trials"]
    rates = [[int(row.success) for row in rows if row.drawn == side] for side in (True, False)]
    assert found["trial"] == "First"
    assert found["difference"] == pytest.approx(stats.tmean(rates[0]) - stats.tmean(rates[1]))
    printed = " ".join(stratl("analyze", export.folder).stdout.split())
    assert f"a difference of {100 * found['difference']:.1f} points" in printed
    assert (export.folder / "analysis" / "trials.png").exists()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("p,s,1,t,0.5,0,1", "row 3: this draw of student 'p' is a duplicate of row 2"),
        ("p,s,2,t,0.5,2,1", "row 3: drawn '2' is neither 1 nor 0"),
        ("p,s,2,t,0.5,1,", "row 3: success must have a value"),
        ("p,s,2,t,50,1,1", "row 3: chance '50' is not between 0 and 1"),
        ("p,s,2,t,,1,1", "row 3: chance must have a value"),
    ],
)
def test_a_draw_that_is_ambiguous_is_refused_with_its_row(export, row, cause):
    export.file("draws.csv", HEADER, "p,s,1,t,0.5,1,1", row)
    assert cause in export.mistake()


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        (["a,1,1", "b,1,0"], "Only one side"),
        (["a,1,1", "a,1,0", "b,0,0", "c,0,1"], "only one student"),
        (["a,1,0", "b,1,0", "c,0,0", "d,0,0"], "does not vary"),
    ],
)
def test_too_little_gives_no_p_and_the_reason(export, rows, note):
    export.file("draws.csv", "participant_id,drawn,success,trial", *(f"{row},t" for row in rows))
    results = export.results()
    assert (results.trials[0].p, note in markdown(compose(results)[0])) == (None, True)


def test_the_plans_trials_lead_and_nobody_is_excluded_for_what_followed(export):
    design = template_design("trials")
    plan = design.analysis.model_copy(update={"exclude": ("abandoned",)})
    export.designs = [design.model_copy(update={"analysis": plan})]
    first = a_class(export, status="abandoned")
    second = a_class(export, 1, trial="when_stuck")
    a_class(export, 2, pilot=1)
    results = export.results()
    assert [(each.turns, each.exploratory) for each in results.trials] == [
        (len(first), False),
        (len(second), False),
    ]
    least = min(results.trials, key=lambda each: each.p)
    assert least.p_holm == pytest.approx(2 * least.p)
    assert not results.primary.confirmatory
    leading = compose(results)[0].sections[0]
    assert (leading.id, leading.title) == ("trials", "Confirmatory result")
    assert "success (model-labelled) followed" in leading.paragraphs[0]
    assert export.results(hide_outcomes=True).trials == ()


@pytest.mark.parametrize("change", [{"chance": 0.2}, {"otherwise": "correct"}, {"success": "f"}])
def test_only_a_change_of_chance_is_pooled_by_the_script_too(export, change, tmp_path):
    export.designs = [design := template_design("trials"), amended(design, **change)]
    counts = [len(a_class(export)), len(a_class(export, 1, 2, change.get("chance", 0.5)))]
    results = export.results()
    found = [each.turns for each in results.trials if each.id == "after_error"]
    assert sorted(found) == ([sum(counts)] if "chance" in change else sorted(counts))
    write_analysis(results, out := tmp_path / "out")
    for script in ("analysis.py", "trials.py"):
        subprocess.run([sys.executable, out / script, export.folder], check=True)
    assert differences(results, out / "recomputed-python").largest < 1e-9


def test_raters_labels_are_used_once_every_next_message_has_one(export):
    export.designs = [template_design("trials")]
    a_class(export)
    answered = [row for row in export.tables["draws"] if row["next_message"] != "none"]
    for row in answered[1:]:
        row["rater_success"] = row["drawn"]
    tables = dict(export.tables)
    assert export.results().trials[0].model_labelled
    answered[0]["rater_success"], export.tables = answered[0]["drawn"], tables
    found = export.results().trials[0]
    assert (found.model_labelled, found.sides[1].successes) == (False, 0)


def test_a_chance_that_follows_the_student_is_allowed_for(export):
    """The move does nothing, but the students who succeed are the ones who are likely to get it."""
    luck, lines = random.Random(1), []
    for turn in range(4000):
        chance = round(luck.uniform(0.1, 0.9), 6)
        drawn, success = (int(luck.random() < chance) for _ in range(2))
        lines.append(f"p{turn % 50},s,{turn},t,{chance},{drawn},{success}")
    export.file("draws.csv", HEADER, *lines)
    export.file("outcomes.csv", "participant_id,condition,outcome,value", "p1,A,exam,1")
    results = export.results()
    [found] = results.trials
    assert (found.turns, found.difference) == (4000, pytest.approx(0, abs=0.05))
    assert found.sides[0].rate - found.sides[1].rate > 0.15
    assert "at equal chance: a difference" in markdown(compose(results)[0])


def test_missing_draws_are_not_taken_for_an_arrow_that_never_held(export):
    export.designs = [template_design("trials")]
    export.student("Tutor")
    results = export.results()
    assert results.trials == ()
    assert "There is no draws.csv, so the trials are not analysed." in results.warnings
