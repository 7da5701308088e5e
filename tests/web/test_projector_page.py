from sqlalchemy import update

from app.db.tables import Participant
from app.render.qr import qr_picture
from app.study.codes import read_code
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study, answer_assent


def test_students_on_paper_are_counted_like_the_others(school):
    study = Study(school, assent="Will you take part?")
    agrees, declines, withdrawn, _ = study.codes(4)
    study.student(study.codes(1, "9C")[0])
    door = f"{study.class_page()}/door"
    assert "0 of 4 are in" in words(school.lead.get(door))

    answer_assent(study.student(agrees), "yes")
    answer_assent(study.student(declines), "no")
    own = update(Participant).where(Participant.code == read_code(withdrawn))
    school.in_database(lambda db: db.execute(own.values(came_withdrawn=True)))
    assert school.lead.get(f"{door}/count").json() == {"came": 3, "total": 4}


@on_sqlite
def test_the_square_opens_the_login_at_the_address_given_in_the_studys_language(school):
    study = Study(school, language="fr")
    (code,) = study.codes(1)
    door = f"{study.class_page()}/door"
    assert "only on this computer" in school.lead.get(door).text

    page = school.lead.get(door, params={"address": "https://maths.school.example/"})
    assert qr_picture("https://maths.school.example/?lang=fr") in page.text
    assert '<html lang="fr">' in page.text
    assert "maths.school.example/check" in words(page)
    assert not any(it in page.text for it in (code, "only on this computer", "Scan the square"))
    assert school.lead.get(door, params={"address": "javascript:x"}).status_code == 422

    stranger = school.staff("teacher")
    assert [stranger.get(it).status_code for it in (door, f"{door}/count")] == [404, 404]
