import contextlib
import json

from sqlalchemy import select

from app.acts.from_export import corpus_in_export
from app.analysis.run import analyze
from app.db.studies import DesignCache
from app.db.tables import Session
from app.export.columns import SESSIONS
from app.llm.chat import ModelSettings
from app.llm.connect import connect
from app.scoring.blind import blind_transcript
from app.scoring.model_rater import rate
from tests.support.lessons import press
from tests.support.model_server import Fails, Says, azure_filters
from tests.support.school import on_sqlite
from tests.support.scoring import NOT_REACHED, ScoredStudy, rated
from tests.support.sketches import WITH_DRAWING, sketch
from tests.support.staff import words
from tests.support.waiting import until

COLUMNS = "pf_score model_pf_score model_n_rsms"
ONE_POINT = rated(
    ("found", 1, "little variation"),
    ("found", 1, "never said"),
    *[NOT_REACHED] * 2,
    rsms=[("Eyeballing", 1, "little variation")],
)


def score_by_model(study, name="judge"):
    assert study.submit("/scoring/model", model=name).status_code == 204
    return when_it_stops(study)


def when_it_stops(study):
    page = f"{study.home}/scoring"
    return until(lambda: "Scoring now" not in (said := words(study.lead.get(page))) and said)


def test_a_models_scores_are_labelled_kept_apart_and_hidden_from_raters(school, model):
    study = ScoredStudy(school, conditions=["V2"])
    ana = study.rater("ana")
    for _ in range(2):
        study.chat("Dave has little variation")
    model.assessments.extend([ONE_POINT, Says("No idea")])
    page = score_by_model(study)
    assert "judge model-labelled 1 of 2 scored" in page
    assert "1 of its marks is void" in page
    assert "Not scored: 1 (invalid answer)" in page
    assert sorted(study.scores(COLUMNS)) == [("", "", ""), ("", "1", "1")]

    model.assessments.append(ONE_POINT)
    assert "2 of 2 scored" in score_by_model(study)
    assert len(model.tracer_calls) == 3
    export = study.export()
    assert {(it["rater"], it["model_labelled"], it["used"]) for it in export.ratings} == {
        ("judge", "1", "1")
    }
    assert [it["quote"] for it in export.marks if it["void"] == "1"] == ["never said"] * 2
    labels = [it.label for it in SESSIONS.columns if it.name.startswith("model_")]
    assert [it.split()[0] for it in labels] == ["Model-labelled"] * 2

    study.appoint("ana")
    assert not any(it in ana.next().text for it in ("judge", "Eyeballing", 'found" checked'))
    ana.score("ffnn", guess=None)
    assert sorted(study.scores(COLUMNS)) == [("", "1", "1"), ("2", "1", "1")]
    assert "Agreement of model-labelled scores" in when_it_stops(study)

    model.rule = lambda _: rated(*[NOT_REACHED] * 4)
    score_by_model(study, "another")
    assert study.scores("model_pf_score") == [("0",)] * 2
    assert [it["used"] for it in study.export().ratings if it["rater"] == "judge"] == ["0"] * 2


@on_sqlite
def test_a_run_gives_up_on_a_bad_key_and_can_be_stopped(school, model, monkeypatch):
    monkeypatch.setattr("app.scoring.model_run.RENEWAL_SECONDS", 0.05)
    study = ScoredStudy(school, conditions=["V2"])
    for code in study.codes(6):
        study.student(code).finish()
    model.rule = lambda _: Fails(401)
    assert "The run gave up. The provider refused the key." in score_by_model(study)
    assert len(model.requests) < 6

    model.rule = lambda _: Says("Never| ends")
    study.submit("/scoring/model")
    assert "scoring this study already" in study.submit("/scoring/model").text
    study.submit("/scoring/model", stop="yes")
    assert "gave up" not in when_it_stops(study)
    assert study.scores("model_pf_score") == [("",)] * 6


def test_a_student_withdrawn_while_the_model_reads_leaves_no_quote(school, model):
    study = ScoredStudy(school, conditions=["V2"])
    student = study.chat("Dave has little variation")
    model.assessments.append(slow := Says(f"{ONE_POINT.text}|"))
    study.submit("/scoring/model")
    until(lambda: model.tracer_calls)
    study.submit("/withdraw", code=student.code)
    slow.go_on()
    when_it_stops(study)
    assert study.export().marks == []


@on_sqlite
def test_transcripts_go_to_no_other_provider_than_parents_were_told_of(school, model):
    study = ScoredStudy(school, conditions=["V2"])
    study.chat("Hello")
    school.settings.openai_base_url = model.url.replace("127.0.0.1", "localhost")
    assert "goes to 127.0.0.1, and this would use localhost" in words(
        study.submit("/scoring/model")
    )
    assert model.tracer_calls == []


@on_sqlite
def test_the_command_scores_and_says_what_it_could_not(school, model, stratl):
    study = ScoredStudy(school, conditions=["V2"])
    for _ in range(2):
        study.chat("Dave has little variation")
    model.assessments.extend([ONE_POINT, Says("No idea")])
    assert json.loads(stratl("score", study.slug, "--model", "judge", "--json").stdout) == {
        "model_labelled": 1,
        "void_marks": 1,
        "failures": {"invalid_answer": 1},
    }
    assert study.export().events[-1]["detail"] == "judge; to score: 2"


@on_sqlite
def test_a_closed_studys_results_need_no_click_and_use_the_model_when_asked(school, model):
    study = ScoredStudy(school)
    study.chat("Dave has little variation")
    model.rule = lambda _: ONE_POINT
    score_by_model(study)
    study.become("closed")
    assert "Outcomes are hidden" not in study.lead.get(f"{study.home}/results").text
    report = study.submit("/results", model_scores="yes")
    assert 'id="report-scores"' in report.text
    assert "Productive Failure score (model-labelled)" in words(report)
    assert "outcomes_seen" not in [it["kind"] for it in study.export().events]
    stranger = school.staff("researcher")
    for path in ("results", "bundle", "scoring", "scoring/model"):
        assert stranger.submit(f"{study.home}/{path}").status_code == 404


@on_sqlite
def test_filtered_words_do_not_stop_a_transcript_from_being_scored(school, model):
    model.rule = lambda body: "BLOCKED" in str(body) and azure_filters("violence")
    study = ScoredStudy(school, conditions=["V2"])
    student = study.chat("BLOCKED", finish=False)
    model.rule, blocking = lambda body: Fails(401), model.rule
    student.try_again()  # So the turn's last attempt does not say that it was filtered.
    model.rule = blocking
    student.say("Add them up")

    async def score(db):
        session_id = await db.scalar(select(Session.id))
        transcript = await blind_transcript(db, DesignCache(), session_id)
        async with contextlib.aclosing(connect(school.settings)) as provider:
            judge = ModelSettings(name="scripted")
            return await rate(provider, judge, transcript.problem, transcript.turns)

    model.assessments.append(rated(*[NOT_REACHED] * 4))
    assert school.in_database(score).failure is None
    assert "Add them up" in str(model.requests[-1])


@on_sqlite
def test_a_model_gives_no_score_to_a_transcript_whose_sketch_it_would_miss(school, model, tmp_path):
    study = ScoredStudy(school, conditions=["V2"], **WITH_DRAWING)
    student = study.student()
    student.say("Dave has little variation", sketch())
    press(student)
    assert "Not scored: 1 (has a sketch)" in score_by_model(study)
    assert (study.scores("model_pf_score"), model.tracer_calls) == ([("",)], [])

    study.chat("Dave has little variation")
    model.assessments.append(ONE_POINT)
    score_by_model(study)
    school.export_to(folder := tmp_path / "export", study.slug)
    assert "everyone who drew (sessions: 1)" in str(analyze(folder, model_scores=True).warnings)
    acts = corpus_in_export(folder, pilot=False, model_scores=False)
    assert "Only words are tagged, so sketches are left out: 1." in acts.warnings
