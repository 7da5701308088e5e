import re

import pytest

from app.study.languages import catalogue
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study
from tests.support.translatable import translatable


@pytest.mark.parametrize("language", ["fr", "de"])
def test_all_is_translated_with_its_blanks_and_numbers(language):
    assert set(catalogue(language)) == set(translatable())
    for english, translated in catalogue(language).items():
        assert re.findall(r"{\w+}", english) == re.findall(r"{\w+}", translated)
        assert re.findall(r"\d", english) == re.findall(r"\d", translated)


@on_sqlite
def test_the_pages_and_the_tutor_follow_the_study_and_not_the_browser(school, model):
    student = school.device()
    student.headers["Accept-Language"] = "it, de-CH;q=0.9"
    assert "maschinell übersetzt" in student.get("/").text
    page = student.log_in(Study(school, language="fr").codes(1)[0])
    assert '<html lang="fr">' in page.text
    assert all(it in words(page) for it in ("Envoyer", "trois attaquants", "Je suis ton tuteur"))
    assert "Tuteur" in student.say("Salut")
    assert "in French" in model.tutor_calls[0]["messages"][0]["content"]
    assert "Ton travail est enregistré" in student.finish().text
    assert "Your message" in student.log_in(school.codes(1)[0]).text
