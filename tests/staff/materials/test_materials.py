import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.content.figure_files import among, parse_with_figures
from app.files.decoding import storable
from app.resources import PROBLEMS
from app.staff.materials.kinds import CONDITION_KIND, PROBLEM_KIND, STRATEGY_KIND
from app.staff.materials.picture import lights, picture
from app.tutor.select import select
from app.tutor.strategies.strategy import Strategy
from app.web.staff.workbench.strategy_form import to_form
from tests.support.graphs import LETTERS, small_strategies
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words

COUNTRY = (PROBLEMS / "country.yaml").read_text()
TEXT = st.text(st.sampled_from("ab \n\t\r:#-'\"\\$`|é\xa0\x85\u2028\ufeff😀"), max_size=12)


def read(kind, text):
    return parse_with_figures(text.encode(), "it", among({})).read(kind.shape)


@on_sqlite
@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (
            STRATEGY_KIND,
            [
                "productive-failure-plus",
                "socratic",
                "scaffold-or-rigor",
                "productive-failure-trials",
            ],
        ),
        (CONDITION_KIND, ["v2", "v3", "v4"]),
        (PROBLEM_KIND, ["country", "kiosk", "flower-beds", "two-socks"]),
    ],
    ids=["strategies", "conditions", "problems"],
)
def test_opening_saving_and_exporting_changes_only_what_it_is_called(school, kind, names):
    home = f"/staff/{kind.plural}"
    for name in names:
        saved = school.lead.submit(f"{home}/-/save", school.lead.fields(f"{home}/{name}"))
        assert saved.headers["HX-Redirect"].lower() == f"{home}/my-{name}?saved"
        copy = read(kind, school.lead.get(f"{home}/my-{name}/file").text)
        original = kind.bundled[name]
        if kind is STRATEGY_KIND:
            original = Strategy.model_validate(to_form(original))
        called = {kind.name_key, "title", "description"}
        assert copy.model_dump(exclude=called) == original.model_dump(exclude=called)
    assert school.lead.get(f"{home}/-/new").status_code == 200


@settings(max_examples=50)
@given(small_strategies(TEXT))
def test_an_exported_strategy_reads_back_the_same(strategy):
    assert read(STRATEGY_KIND, STRATEGY_KIND.as_file(strategy)) == strategy


@given(TEXT.filter(bool), st.lists(TEXT | st.sampled_from(["no", "1.10", "~"]), min_size=1))
def test_an_exported_problem_reads_back_the_same(statement, rubric):
    changes = {"statement": storable(statement), "rubric": tuple(rubric)}
    problem = PROBLEM_KIND.bundled["country"].model_copy(update=changes)
    assert read(PROBLEM_KIND, PROBLEM_KIND.as_file(problem)) == problem


@settings(max_examples=50)
@given(small_strategies(), st.sets(st.sampled_from(LETTERS)))
def test_the_picture_draws_each_rule_once_and_has_all_that_a_turn_lights(strategy, features):
    nodes = [node for part in picture(strategy) for node in part["nodes"]]
    edges = [edge for part in picture(strategy) for edge in part["edges"]]
    names = [node["name"] for node in nodes]
    assert len(names) == len({*names})
    assert sum("rule" in name for name in names) == len({*strategy.arrows, *strategy.fallbacks})
    classes = {word for it in nodes + edges for word in it["attributes"]["class"].split()}
    for wanted in lights(select(strategy, {*strategy.start}, features), strategy).values():
        assert {*wanted} <= classes


def test_an_import_is_stored_in_the_database_and_replaces_nothing(school):
    mine = COUNTRY.replace("id: country", "id: mine").replace("new country\n", "pays élu\n", 1)
    assert school.lead.upload("problems", mine.encode("utf-16")).url.path == "/staff/problems/mine"
    for again, free in [(mine.replace("élu", "autre"), "mine-2"), (COUNTRY, "country-2")]:
        page = school.lead.upload("problems", again.encode())
        assert "not saved yet" in words(page)
        assert fields_of(page)["id"] == [free]
    assert "Seats for a pays élu" in words(school.staff("teacher").get("/staff/problems"))
    assert not (PROBLEMS / "mine.yaml").exists()


@on_sqlite
def test_a_wrong_file_is_refused_with_its_cause(school):
    wide = "name: a\nstart: []\narrows:\n" + "- {from: any, when: a, to: hint}\n" * 101
    for kind, data, cause in [
        ("problems", COUNTRY.replace("grade: 9", "grade: x"), "<b>.yaml, line 5: grade"),
        ("strategies", COUNTRY, "'arrows' is missing"),
        ("strategies", wide, "may have 100 arrows"),
        ("problems", "#" * 300_000, "limit of 256,000 bytes"),
        ("conditions", "name: own\nstrategy: /etc/hostname", "no strategy named '/etc/hostname'"),
    ]:
        assert cause in words(school.lead.upload(kind, data.encode(), "<b>.yaml"))
        assert "Made here" not in words(school.lead.get(f"/staff/{kind}"))


def test_saving_never_overwrites_unseen_work(school):
    teacher, other = school.staff("teacher"), school.staff("teacher", "other")
    save = "/staff/problems/-/save"
    teacher.submit(save, teacher.fields("/staff/problems/country"), id="mine")
    opened = teacher.fields("/staff/problems/mine")
    assert "Saved." in words(teacher.submit(save, opened, title="Second"))

    assert "saved elsewhere" in words(teacher.submit(save, opened, title="Stale"))
    assert "already a problem" in words(teacher.submit(save, opened, id="Country"))
    assert "first mend" in words(teacher.submit(save, opened, grade=""))
    forged = other.fields("/staff/problems/mine") | {"id": "mine", "opened": "mine 2"}
    assert "already a problem" in words(other.submit(save, forged, title="Forged"))
    assert "Only its author" in words(other.submit("/staff/problems/mine/delete"))
    assert teacher.fields("/staff/problems/mine")["title"] == ["Second"]

    school.lead.submit("/staff/problems/mine/delete")
    assert teacher.get("/staff/problems/mine").status_code == 404


@on_sqlite
def test_a_strategy_that_a_condition_uses_is_kept(school):
    lead = school.lead
    lead.upload("strategies", b"name: mine\nstart: []\narrows: []")
    lead.upload("conditions", b"name: Own\nstrategy: Mine")
    assert "used by the condition 'Own'" in words(lead.submit("/staff/strategies/mine/delete"))
    assert "Only its author" in words(lead.submit("/staff/strategies/socratic/delete"))


@on_sqlite
def test_removing_an_intent_leaves_its_arrows_to_be_mended(school):
    form = school.lead.fields("/staff/strategies/productive-failure")
    changed = fields_of(school.lead.submit("/staff/strategies/-/rows", form, remove="intents.hint"))
    checks = words(school.lead.submit("/staff/strategies/-/check", changed, name="mine"))
    assert re.findall(r"Mistake in (\w+ \w+)", checks) == ["arrow 13"]

    for typed, cause in [("Seek strategy", "is taken"), ("", "First type a name")]:
        refused = school.lead.submit(
            "/staff/strategies/-/rows", form, add="intents", new_intent=typed
        )
        assert cause in words(refused)
