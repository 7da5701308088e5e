"""Which side of a trial a turn took reaches no student, teacher or rater."""

import json
import re

from app.clock import utc_now
from tests.support.marking import Marking, mark
from tests.support.model_server import Says, traced
from tests.support.school import on_sqlite
from tests.support.scoring import ScoredStudy

TUTOR = {"name": "Tutor", "based_on": "V1", "strategy": "productive-failure-trials"}
# What differs between any two classes.
OWN = r"\b[a-z]_[0-9a-f]{12}|[0-9a-f]{24,}|\b\w{4}-\w{4}\b|drew-\w+|<svg viewBox.*?</svg>"


def all_that_is_received(school, own):
    plan = {"trials": ["after_error"]}
    study = ScoredStudy(school, slug=f"drew-{own:d}", conditions=[TUTOR], analysis=plan)
    lesson = Marking(school, 1, study=study)
    student = lesson.chat(0, "The range is 17 - 12 = 5")
    with student.events() as (_, events), lesson.stream() as updates:
        received = [next(events), json.dumps(next(updates)), json.dumps(lesson.board())]
    pages = [student.get("/chat"), student.get("/chat/updates"), lesson.panel(student)]
    pages += [mark(lesson.teacher, student, 1, "rigor"), lesson.teacher.get(student.path)]
    student.finish()
    lesson.post("approaches/gather")
    for path in ("board", "summary", "moments", "approaches", "approaches/projector"):
        pages.append(lesson.teacher.get(f"{lesson.home}/{path}"))
    rater = study.rater(f"drew-{own:d}")
    study.appoint(f"drew-{own:d}", label_turns="yes")
    pages.append(rater.next())
    assert all(page.is_success for page in pages)

    (draw,) = study.export().draws
    assert draw["drawn"] == f"{own:d}"
    for browser in (lesson.teacher, rater.browser):
        assert browser.get(f"/staff/sessions/{draw['session_id']}").status_code in (403, 404)
    return re.sub(OWN, "", "\n".join([*received, *(page.text for page in pages)]))


@on_sqlite
def test_either_draw_gives_the_very_same_pages_and_events(school, model, monkeypatch):
    now, received = utc_now(), []
    monkeypatch.setattr("tests.support.school.utc_now", lambda: now)
    model.rule = lambda body: Says("Why so?") if body.get("stream") else traced("a")
    for own in (True, False):
        monkeypatch.setattr("app.tutor.draws.trial_draw", lambda *_, own=own: own)
        received.append(all_that_is_received(school, own))
    assert received[0] == received[1]
    assert "Why so?" in received[0]
    assert not re.search(r"after.error|self.correction|\bdraws\b", received[0])
