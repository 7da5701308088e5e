"""Copies, deletions and trial chats in the workbench."""

import re

import pytest
from sqlalchemy import update

from app.db.tables import Material
from app.resources import PROBLEMS
from app.tutor.strategies.strategy import STRATEGIES
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.study import Study

COUNTRY = (PROBLEMS / "country.yaml").read_text()
OTHER_VERSION = "another version of the strategy"


def save(member, kind, source, **changes):
    form = member.fields(f"/staff/{kind}/{source}")
    return member.submit(f"/staff/{kind}/-/save", form, **changes)


def store(school, name, **changes):
    """As an earlier release would have let it be saved."""

    async def change(db):
        for kind in ("strategy", "condition", "problem"):
            if material := await db.get(Material, (kind, name)):
                body = material.body | changes
                await db.execute(update(Material).filter_by(kind=kind, name=name).values(body=body))

    school.in_database(change)


@on_sqlite
def test_no_copy_keeps_the_title_or_description_of_its_source(school):
    lead = school.lead
    for kind, source in (("strategies", "productive-failure"), ("conditions", "V1")):
        save(lead, kind, source, name="copy")
        assert "description: " not in lead.get(f"/staff/{kind}/copy/file").text.partition("\n ")[0]
    assert lead.fields("/staff/strategies/copy")["title"] == [""]
    refusal = save(lead, "strategies", "copy", title="productive  failure")
    assert "title is that of 'productive-failure'" in words(refusal)
    assert lead.fields("/staff/strategies/copy")["title"] == [""]

    assert "Saved." in words(save(lead, "strategies", "copy", title="Ours"))
    page = lead.get(save(lead, "strategies", "copy", name="again").headers["HX-Redirect"])
    assert (fields_of(page)["title"], "was left out" in words(page)) == ([""], True)
    socratic = (STRATEGIES / "socratic.yaml").read_text().replace("name: socratic", "name: taken")
    assert fields_of(lead.upload("strategies", socratic.encode()))["title"] == [""]

    save(lead, "problems", "country", id="first")
    lead.upload("problems", COUNTRY.replace("id: country", "id: second").encode())
    titles = [lead.fields(f"/staff/problems/{name}")["title"][0] for name in ("first", "second")]
    assert titles == ["Seats for a new country (2)", "Seats for a new country (3)"]

    store(school, "second", title="Seats for a new country")
    labels = re.findall(r"<option[^>]*>(Seats for a new[^<]*)", lead.get("/staff/compare").text)
    assert len({*labels}) == len(labels) == 3


def test_what_a_draft_or_a_pilot_uses_is_not_deleted(school):
    lead, teacher, other = school.lead, school.staff("teacher"), school.staff("researcher")
    save(teacher, "strategies", "socratic", name="asks")
    save(teacher, "conditions", "V1", name="Asker")
    save(teacher, "problems", "country", id="seats")
    arms = [{"name": "A", "based_on": "asker", "strategy": "Asks"}]
    study = Study(school, "draft", slug="secret-plan", conditions=arms, problems=["seats"])
    deletions = [f"/staff/{path}/delete" for path in ("strategies/asks", "conditions/asker")]
    deletions.append("/staff/problems/seats/delete")
    for path in deletions:
        assert "used by the study 'secret-plan'" in words(lead.submit(path))
    study.become("pilot")
    for member in (teacher, other):
        for path in deletions:
            told = words(member.submit(path)) + words(member.get(path.removesuffix("/delete")))
            assert told.count("1 draft or piloting study that you cannot open") == 2
            assert "secret-plan" not in told

    study.become("open")
    assert [teacher.submit(path).status_code for path in deletions] == [204] * 3
    study.student().say("Still works")
    assert study.export().turns[0]["reply_status"] == "complete"


@on_sqlite
def test_an_older_tab_neither_deletes_a_change_nor_saves_over_a_namesake(school):
    lead = school.lead
    save(lead, "problems", "country", id="mine")
    older = lead.fields("/staff/problems/mine")
    save(lead, "problems", "mine", topic="Newer")
    assert "was not deleted" in words(lead.submit("/staff/problems/mine/delete", older))
    lead.submit("/staff/problems/mine/delete", lead.fields("/staff/problems/mine"))
    save(lead, "problems", "sale", id="mine")
    assert "saved elsewhere" in words(lead.submit("/staff/problems/-/save", older))


@on_sqlite
@pytest.mark.parametrize(
    ("kind", "source", "field", "cause"),
    [
        ("strategies", "socratic", {"features.c.description": " "}, "has no description"),
        ("problems", "country", {"statement": "![map](map.png)"}, "there is no picture"),
    ],
)
def test_what_would_not_work_is_not_saved(school, kind, source, field, cause):
    lead, form = school.lead, school.lead.fields(f"/staff/{kind}/{source}") | field
    for action in ("check", "save"):
        assert cause in words(lead.submit(f"/staff/{kind}/-/{action}", form))
    assert "Made here" not in words(lead.get(f"/staff/{kind}"))


@on_sqlite
def test_what_is_now_refused_still_opens_if_it_is_stored(school):
    lead = school.lead
    pictured = COUNTRY.replace("id: country", "id: old").replace("title: ", "title: A ![b](c) ")
    assert "not saved yet: title: a figure" in words(lead.upload("problems", pictured.encode()))
    save(lead, "problems", "country", id="old")
    store(school, "old", statement=r"![map](map.png) $\foo{x}$")
    page = words(lead.get("/staff/problems/old"))
    assert "there is no picture" in page
    assert r"$\foo{x}$ cannot be drawn" in page

    save(lead, "conditions", "V2", name="plain")
    store(school, "plain", strategy="socratic", tracer="fast")
    assert "A tutor that is not steered" in words(lead.get("/staff/conditions/plain"))
    assert lead.submit("/staff/strategies/socratic/delete").status_code == 422
    Study(school, conditions=["plain"])


@on_sqlite
@pytest.mark.parametrize(("tracer", "is_kept"), [("fast", True), ("full", False)])
def test_a_saved_no_to_hand_over_stands_only_where_it_was_on_offer(school, tracer, is_kept):
    save(school.lead, "conditions", "V1", name="old")
    store(school, "old", tracer=tracer, hand_over=False)
    assert ("hand_over" in school.lead.get("/staff/conditions/old/file").text) is is_kept


@on_sqlite
def test_a_condition_keeps_no_field_that_does_not_apply(school):
    lead, hidden = school.lead, {"strategy": "socratic", "selector_model": "x", "hand_over": "yes"}
    save(lead, "conditions", "V2", name="plain", **hidden)
    assert lead.get("/staff/conditions/plain/file").text.split() == [
        *("format:", "1", "name:", "plain", "intents_from:", "nowhere")
    ]
    page = lead.upload("conditions", b"name: own\nintents_from: nowhere\ntracer: full")
    assert "not saved yet: tracer: it would have no effect" in words(page)


def test_a_trials_chat_follows_the_strategy_that_it_was_with(school):
    lead, source = school.lead, "/staff/strategies/socratic"
    form = lead.fields(source) | {"features.c.description": "guesses wildly"}
    lead.submit("/staff/trial/messages", lead.fields(source), problem="sale", text="Unchanged")
    assert OTHER_VERSION not in words(lead.submit("/staff/trial/messages", form, text="Zebra"))
    assert OTHER_VERSION in words(lead.get(source))

    lead.submit("/staff/strategies/-/save", form, name="mine")
    page = words(lead.get("/staff/strategies/mine"))
    assert ("Zebra" in page, OTHER_VERSION in page) == (True, False)
    assert "Zebra" not in words(lead.get(source))
    page = words(lead.get(f"{source}?problem=sale"))
    assert ("Unchanged" in page, OTHER_VERSION in page) == (True, False)

    lead.submit("/staff/strategies/mine/delete")
    save(lead, "strategies", "constant", name="mine")
    assert "Zebra" not in words(lead.get("/staff/strategies/mine"))


@on_sqlite
def test_a_comparison_does_not_credit_a_changed_condition_with_older_replies(school):
    lead, page = school.lead, "/staff/compare?left=mine"
    save(lead, "conditions", "V2", name="mine")
    lead.submit("/staff/trial/messages", lead.fields(page), text="Hello")
    assert "earlier version" not in words(lead.get(page))
    save(lead, "conditions", "mine", prompt="Be terse.")
    assert re.findall(r"earlier version of (mine|V2)", words(lead.get(page))) == ["mine"]
