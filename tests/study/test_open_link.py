import re
from urllib.parse import parse_qs, urlsplit

import jinja2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.files.mistakes import Mistakes, checked
from app.files.spreadsheets import guarded
from app.resources import TEMPLATES
from app.study.design import USUAL_SUPPORT
from app.study.languages import adult_words
from app.study.open_link import finish_address, outside_id_in
from app.study.protocol import Protocol
from tests.support.lessons import PAGE, lessons
from tests.support.online import CHAT, ONLINE
from tests.support.study import PLAIN


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"entry": "code"}, "no effect without `entry: link`"),
        ({"assign_by": "class"}, "assign by student"),
        ({"stratify_by": ["grade"]}, "nothing is known to block on"),
        ({"guardian_consent": True}, "for adults"),
        ({"guardian_consent": True, "audience": "students"}, "no class list"),
        ({"id_parameter": "", "audience": "students"}, "students share devices"),
        ({"id_parameter": ""}, "no `id_parameter` to fill"),
        ({"id_parameter": "?PID={{%PID%}}"}, "only the parameter's name"),
        ({"id_parameter": "Lang"}, "uses 'Lang' itself"),
        ({"max_participants": 10_001}, "max_participants"),
        ({"finish_url": "javascript:alert(1)"}, "the whole address"),
        ({"finish_url": "survey.example/end"}, "the whole address"),
        ({"finish_url": "https://survey.example/a b"}, "no spaces"),
        ({"finish_url": "https://survey.example/?id={ID}"}, "only {id} is filled in"),
        ({"finish_url": "https://survey.example/?id=%7Bid%7D"}, "only {id} is filled in"),
        ({"finish_url": "https://survey.example/?id={{%PROLIFIC_PID%}}"}, "only {id}"),
        ({"finish_url": "https://{id}.example/"}, "its host"),
        ({"finish_url": f"https://survey.example/{'a' * 2000}"}, "2,000 characters"),
        (lessons([CHAT | {"min_minutes": 16}]), "more than the step's limit of 15"),
        (lessons([CHAT | {"min_messages": 51}]), "min_messages"),
        (lessons([PAGE | {"min_messages": 1}]), "no effect on a page step"),
    ],
)
def test_what_cannot_work_is_refused_with_its_cause(keys, cause):
    with pytest.raises(Mistakes, match=re.escape(cause)):
        checked(Protocol, PLAIN | ONLINE | keys)


def test_a_study_by_code_is_written_as_before():
    assert checked(Protocol, PLAIN).written().keys().isdisjoint(ONLINE.keys() - {"problems"})


@given(st.text(max_size=110) | st.from_regex(r"[!-~]{1,12}", fullmatch=True))
def test_an_id_that_is_taken_comes_back_whole_and_is_no_formula(typed):
    if (outside_id := outside_id_in([("pid", typed)], "PID")) is not None:
        address = finish_address("https://survey.example/?id={id}&cc=1", outside_id)
        assert parse_qs(urlsplit(address).query) == {"id": [typed.strip()], "cc": ["1"]}
        assert guarded(outside_id) == outside_id


def test_every_sentence_about_a_school_has_one_for_adults():
    jinja = jinja2.Environment(extensions=["jinja2.ext.i18n"])
    # The device check belongs to no study.
    pages = {*TEMPLATES.glob("*.html"), *TEMPLATES.glob("student/*.html")}
    pages.remove(TEMPLATES / "student/check.html")
    texts = {USUAL_SUPPORT}
    for path in pages:
        texts |= {text for _, _, text in jinja.extract_translations(path.read_text("utf-8"))}
    read = {adult_words().get(text, text) for text in texts}
    never_shown = {"Ask my teacher", "Your hand is up on your teacher's screen."}
    assert {text for text in read if re.search("teacher|slip|guardian", text)} == never_shown
    assert adult_words().keys() <= texts
