from http.cookies import SimpleCookie
from types import SimpleNamespace

import pytest

from app.lab.harness import pages
from app.lab.harness.tablet import Tablet
from app.lab.rehearse.visit import Outlook, Score, Seen, Visit, Work, in_short
from tests.support.waiting import run


@pytest.mark.parametrize("mark", ["", "__Host-", "__Secure-"])
def test_a_tablet_names_its_session_whatever_marks_its_cookie(mark, monkeypatch):
    asked = []

    async def fetch(http, address, headers, form, seconds):
        asked.append((address, headers["Cookie"]))
        cookies = SimpleCookie(f"{mark}stratl_student=s_1.secret; Secure")
        return SimpleNamespace(status=200, cookies=cookies), b""

    monkeypatch.setattr("app.lab.harness.tablet.fetch", fetch)
    tablet = Tablet(None, "https://localhost", pytest.fail)
    run(tablet.go(pages.login("x")))
    run(tablet.go(pages.PageRequest("/assent", {})))
    assert asked[1] == ("https://localhost/assent?session=s_1", f"{mark}stratl_student=s_1.secret")


def test_the_list_says_that_a_score_is_a_models():
    outlook = Outlook(students=1, enrolled=False, class_size=1, turns=1)
    work = Work(condition="V1", problem="country", score=Score(pf_score=4 / 3))
    visit = Visit(seen=Seen(student=1), outlook=outlook, works=[work])
    assert in_short(visit) == {"turns": "0", "model-labelled score": "1.33"}
