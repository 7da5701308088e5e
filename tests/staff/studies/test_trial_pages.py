"""What a study's pages say of its trials, before the lesson and after it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import update

from app.content.problem import load_problem
from app.db.tables import Session
from app.files.yaml_documents import write_yaml
from app.settings import Settings
from app.staff.materials.kinds import STRATEGY_KIND
from app.staff.materials.store import items
from app.study.amendments.pooling import Pools
from app.study.amendments.words import consequences
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import load_condition
from app.study.plan import AnalysisPlan
from app.study.protocol import Protocol
from app.study.trials import students_for_trial
from app.tutor.strategies.strategy import load_strategy
from tests.support.lab import invoked, playing
from tests.support.model_server import traced
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import PLAIN
from tests.support.trials import PLAN, TrialStudy, strategy

TUTOR = {"name": "Tutor", "based_on": "V1", "strategy": "ours"}


def needed(draws_each, **plan):
    return students_for_trial(AnalysisPlan(**PLAN | plan), 0.5, draws_each)


def on(study, page=""):
    return words(study.lead.get(study.home + page))


def keep(study, trial="after_error", version="1"):
    return study.submit("/keep-move", trial=trial, version=version)


def upload(school, graph):
    assert school.lead.upload("strategies", write_yaml(graph).encode()).is_success


def saved(school):
    found = school.in_database(lambda db: items(db, STRATEGY_KIND))
    return {name: item.value for name, item in found.items() if item.author}


def test_the_students_needed_follow_a_rehearsal_then_a_pilot_and_never_the_study(school, model):
    study = TrialStudy(school, model, "pilot")
    for page in (on(study), on(study, "/design")):
        assert re.search(" ?".join(str(needed(each)) for each in (1, 2, 4, 8)), page)
        assert "run a pilot" in page
        assert "nothing to compare" not in page
        assert "nothing is compared" not in page

    study.chat("a")
    school.in_database(lambda db: db.execute(update(Session).values(simulated=True)))
    assert "1 time a student in rehearsal, of 1 simulated student" in on(study)

    # One has three draws, one has none, and one never chats.
    for code, features in zip(study.codes(3, "9C"), ("aaa", "d", ""), strict=True):
        study.chat(*features, code=code)
    said = "1.5 times a student in the pilot, of 2 students who sent 4 messages"
    for page in (on(study), on(study, "/design")):
        assert f"{needed(1.5)} students give 80% power for a difference of 15 points" in page
        assert said in page
        assert "Its arrow never held in the pilot" in page

    study.become("open")
    study.chat("a", "a", "g", code=study.codes(1, "9D")[0])
    assert said in on(study)


@on_sqlite
def test_a_rate_holds_for_another_chance_but_not_for_another_move(school, model):
    upload(school, strategy())
    study = TrialStudy(school, model, "pilot", strategies=[])
    study.chat("a")
    for change, is_kept in (({"chance": 0.7}, True), ({"otherwise": "correct"}, False)):
        upload(school, strategy(**change) | {"name": (name := f"by-{next(iter(change))}")})
        fields = study.lead.fields(f"{study.home}/design")
        (key,) = (key for key in fields if re.fullmatch(r"conditions.*strategy", key))
        page = words(study.submit("/design/check", fields | {key: name}))
        assert ("1 time a student in the pilot" in page) == is_kept


@on_sqlite
def test_a_simulation_gives_each_trials_rate_to_its_report_and_its_study(school, model, stratl):
    study = TrialStudy(school, model, "draft", analysis=PLAN | {"trial_difference": 0.3})
    model.rule = playing(tracer=lambda body: traced("a"))
    options = ("--conversations", 2, "--turns", 3)
    printed = invoked("simulate", "mine", *options, env=stratl.settings).stdout
    students = needed(3, trial_difference=0.3)
    assert re.search(rf"after_error\W+2\W+3.00\W+{students}\b", printed)
    page = on(study)
    # Its arrow held at every message, and the study has 15 minutes.
    students = needed(15, trial_difference=0.3)
    assert f"{students} students give 80% power for a difference of 30 points" in page
    assert "3 times a student in the latest simulation, of 2 simulated students" in page


@on_sqlite
def test_the_plans_trials_round_trip_and_take_the_headline(school, model):
    study = TrialStudy(school, model, "draft", conditions=[TUTOR, "V2"], analysis={})
    assert "128 students in all give" in on(study)
    typed = {"analysis-trials": "When_Stuck, after_error", "analysis-trial_difference": "0,2"}
    assert study.edit(**typed).is_success
    fields = study.lead.fields(f"{study.home}/design")
    assert [fields[key] for key in typed] == [["when_stuck, after_error"], ["0.2"]]
    page = on(study)
    assert "students in all give" not in page
    assert "comparing the conditions is exploratory" in page
    assert "Students in Tutor" in page
    assert study.edit(**dict.fromkeys(typed, "")).is_success
    assert "128 students in all give" in on(study)


@on_sqlite
@pytest.mark.parametrize(
    ("language", "others", "said"),
    [
        ("en", [], "At some points in the chat, chance decides"),
        ("fr", ["V2"], "Dans certaines versions, à certains moments"),
        ("de", [], "An manchen Stellen im Chat entscheidet"),
    ],
)
def test_the_letters_tell_of_chance_and_name_no_move(school, model, language, others, said):
    study = TrialStudy(school, model, "draft", language=language, conditions=[TUTOR, *others])
    summary, letters = on(study, "/ethics").split("Draft letter to parents")
    assert "of the tutor's moves are picked by chance" in summary
    assert "draws “guide self correction”, with a chance of 0.5, or else “hint”" in summary
    assert letters.count(said) == 2
    assert not re.search("self.correction|after.error", letters)


@pytest.mark.parametrize(
    ("amended", "said"),
    [
        (strategy(chance=0.7), "after_error has another chance. Its draws in versions 1 and 2 are"),
        (strategy(otherwise="correct"), "in version 1 and version 2, which are analysed apart"),
        (strategy(id="anew"), "after_error is drawn and analysed only in version 1"),
        (strategy(id="anew"), "anew is drawn and analysed only in version 2"),
        (strategy(id="anew"), "the trial when_stuck change. Its draws in versions 1 and 2 are"),
    ],
)
def test_an_amendment_says_what_it_does_to_each_trial(amended, said):
    def design(graph):
        protocol = Protocol.model_validate(PLAIN | {"conditions": [TUTOR], "strategies": [graph]})
        return make_design(
            protocol, Settings(), Library(load_condition, load_strategy, load_problem)
        )

    designs = {1: design(strategy()), 2: design(amended)}
    told = " ".join(consequences(Pools(designs, designs)))
    assert said in told
    assert "any change of strategy splits its condition" in told


def test_the_better_move_is_kept_once_and_only_from_a_closed_study(school, model):
    upload(school, strategy() | {"name": "ours-after_error"})
    study = TrialStudy(school, model)
    study.teach(after_a_hint=True)
    assert "Close the study first" in words(keep(study))
    study.become("closed")
    with ThreadPoolExecutor(2) as clicks:
        answers = [*clicks.map(lambda _: keep(study), range(2))]
    assert all('href="/staff/strategies/ours-after_error-2"' in it.text for it in answers)
    taken, kept = saved(school).values()
    assert [*taken.trials] == ["after_error", "when_stuck"]
    assert ([*kept.trials], kept.arrows[0].to) == (["when_stuck"], "hint")
    assert re.search(
        r"study mine.* 48 turns of 8 students.*model-labelled.* points \(95% CI .*; p [<=]",
        kept.description,
    )
    assert on(study, "/log").count("as the strategy ours-after_error-2") == 1
    assert "ran no such trial" in words(keep(study, version="2"))


@on_sqlite
def test_an_arrow_goes_if_nothing_was_better(school, model):
    study = TrialStudy(school, model, graph=strategy(to="hint", otherwise=""))
    assert school.lead.upload("studies", study.lead.get(f"{study.home}/file").content).is_success
    study.teach(after_a_hint=False)
    study.become("closed")
    assert "a fallback may now fire" in words(keep(study))
    assert [arrow.to for arrow in saved(school)["ours-after_error"].arrows] == ["prompt_intuition"]


@on_sqlite
def test_data_that_do_not_decide_save_nothing(school, model):
    study = TrialStudy(school, model, analysis=PLAN | {"alpha": 0.0001})
    # What they send does not depend on the move.
    for code, features in zip(study.codes(6), ["afadafad", "adadafaf"] * 3, strict=True):
        study.chat(*features, code=code)
    study.become("closed")
    assert re.search("do not decide, so nothing was saved.*95% CI", words(keep(study)))
    assert not saved(school)
