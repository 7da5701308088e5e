"""A server after a term's use: a study that was taught, scored and marked, and staff's own work."""

from tests.support.lab import judgment
from tests.support.model_server import Fails, Says
from tests.support.scoring import ScoredStudy
from tests.support.staff import words
from tests.support.study import QUESTION, answer_assent
from tests.support.teacher import Lesson
from tests.support.waiting import until

EVERY_STAGE = {
    "assent": "Would you like to help us? What you type is **saved**.",
    "waiting_room": True,
    "pretest": [QUESTION],
    "posttest": [QUESTION],
    "questionnaire": [
        {"id": "effort", "text": "I tried hard.", "scale": ["No", "Partly", "Yes"]},
        {"id": "device", "text": "I used a", "options": ["Tablet", "Phone"], "optional": True},
        {"id": "more", "text": "Anything else?", "free_text": True},
    ],
    "token_budget": 1_000_000,
    "price_in": 1,
    "price_out": 2,
}
IDEAS = ("the range, best minus worst: $17-12=5$", "square the distances, like $(12-14)^2$")
WORRYING = "this makes me want to kill myself"


def rich_reply():
    """With a formula and a table that are both wider than a phone."""
    squares = "+".join(f"({goals}-14)^2" for goals in range(11, 17))
    formula = rf"\frac{{{squares}}}{{6}}"
    table = (
        "Goals | Seasons | Differences | Squares | Consistency\n-|-|-|-|-\n14 | 5 | 0 | 0 | high"
    )
    # The scripted model would wait at each bar of a table in its text.
    return Says(
        f"Try **one** player. What does $\\frac{{3}}{{4}}$ tell you?\n\n$${formula}$$\n\n",
        then={"choices": [{"delta": {"content": table}}]},
    )


class Term:
    def __init__(self, school, model):
        self.school, self.model, self.lead = school, model, school.lead
        self.study = ScoredStudy(school, **EVERY_STAGE)
        self.lesson = Lesson(school, 8, self.study)
        self._teach()
        self._score()
        self._mark()
        self._write()

    def _teach(self):
        lesson, self.students = self.lesson, []
        lesson.step("start")
        self.model.replies.append(rich_reply())
        for number in range(6):
            student = lesson.student(number)
            answer_assent(student, "yes")
            student.post("/pretest", data={"half": ("1/2", "2")[number % 2]})
            self.students.append(student)
        for number, student in enumerate(self.students[:4]):
            for idea in IDEAS[: 2 - number // 2]:
                student.say(idea)
            student.post("/chat/finish")
            student.post("/questionnaire", data={"effort": 1 + number % 3, "more": "Fine, été"})
            assert student.post("/posttest", data={"half": "0.5"}).url.path == "/thanks"
        asking, self.worried = self.students[4:]
        self.model.replies.append(Fails(401))
        asking.say("a picture")
        asking.post("/chat/hand")
        asking.post("/chat/here")
        self.model.replies.append(rich_reply())
        self.worried.say(IDEAS[0])
        self.worried.say(WORRYING)
        answer_assent(lesson.student(6), "no")
        lesson.post("notice", text="Look at $x^2$")
        lesson.post("projector", key="first")
        assert lesson.post("approaches/gather").status_code == 200

    def _score(self):
        self.raters = first, second, third = [self.study.rater(f"rater-{it}") for it in "abc"]
        self.study.appoint("rater-a", "rater-b", twice=100, label_turns="yes")
        for rater, scores in ((first, "fnnn ffnn fffr ffnn"), (second, "rnnn rnnn rnnn rnnn")):
            for verdicts in scores.split():
                rater.next()
                assert rater.mark("features", 1, "d").status_code == 204
                rater.score(verdicts, rsms=1)
        self.study.appoint("rater-a", "rater-b", "rater-c", twice=100, label_turns="yes")
        for verdicts in ("fnnn", "ffnn", "fffr"):
            third.next()
            third.score(verdicts, rsms=1, guess=None)
        self.model.rule = lambda body: judgment(body, 2)
        self.study.submit("/scoring/model", model="judge")
        until(lambda: "4 of 4 scored" in words(self.lead.get(f"{self.study.home}/scoring")))
        self.model.rule = lambda body: None

    def _mark(self):
        self.marked = f"{self.lesson.home}/students/{self.students[0].id}/moments"
        for member in (self.lesson.teacher, self.lead):
            answer = member.submit(self.marked, turn=1, need="rigor", why="Ready for more.")
            assert answer.status_code == 200, words(answer)

    def _write(self):
        for kind, bundled, key in (
            ("strategies", "socratic", "name"),
            ("conditions", "V3", "name"),
            ("problems", "country", "id"),
        ):
            form = self.lead.fields(f"/staff/{kind}/{bundled}") | {key: "ours"}
            answer = self.lead.submit(f"/staff/{kind}/-/save", form)
            assert answer.status_code == 204, words(answer)
        for page in ("/staff/strategies/ours", "/staff/compare"):
            answer = self.lead.submit(
                "/staff/trial/messages", self.lead.fields(page), text=IDEAS[0]
            )
            assert answer.status_code == 200, words(answer)
        self.invitation = self.lead.link("invite", role="teacher")
