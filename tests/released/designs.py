"""A study of each design that `Term` lacks. Each function returns what the tests need to know."""

import csv

from tests.support.answers import LENGTH, SHAPES, VAGUE, WHY, Review, Scorer, exam
from tests.support.lessons import EFFORT, HINTS, PAGE, SUM, TALK, lessons, press, where, work
from tests.support.online import OnlineStudy
from tests.support.pictures import Figures
from tests.support.scoring import ScoredStudy
from tests.support.sketches import sketch
from tests.support.study import Study
from tests.support.trials import TrialStudy

SLUGS = ("steps", "classes", "listed", "online", "trials")
CHAT = {"name": "Chat", "based_on": "V2"}
BORED = EFFORT | {"id": "bored", "text": "How bored were you?", "reversed": True}
ANSWERS = (
    {"length": VAGUE, "shapes": ["1", "3"], "why": "It uses two values.", "why.sketch": sketch()},
    {"length": "150 cm", "shapes": "2", "why": "One outlier moves it."},
)


def steps(school, stratl):
    """A crossover in strata, with every kind of step and of question. Most stop mid-problem."""
    study = ScoredStudy(school, "draft", **_crossover(school))
    key = stratl("roster import steps class-list-with-covariates.csv --class 9A")
    study.become("open").raise_for_status()
    students = [study.student(row["code"]) for row in csv.DictReader(key.splitlines())]
    for student in students:
        press(student)
        if where(student) == "/chat":
            student.say("I drew it", sketch("mean"))
        else:
            drawn = {"working.sketch": sketch()}
            work(student, working="400 + 300", answer="700", check="yes", **drawn)
            work(student, hint=1)
    with_hints = [student for student in students if where(student) == "/problem"]
    in_chat = [student for student in students if student not in with_hints]
    for student, answers in zip((with_hints[0], in_chat[0]), ANSWERS, strict=True):
        press(student)
        press(student, **answers)
        assert press(student, effort=3, bored=1) == "/thanks"
    scorer = Scorer(school.staff("rater", "scorer"), study.key)
    study.appoint("scorer")
    Review(school.lead, f"/staff/scoring/{study.key}/answers", "").decide(VAGUE, "half")
    scorer.score_all({"It uses two values.": 1, "One outlier moves it.": 2})
    return {"mid_problem": dict(with_hints[1].cookies)}


def _crossover(school):
    figures = Figures()
    problem = SUM | {"statement": f"{SUM['statement']}\n\n{figures('chart')}"}
    figures.send_to(school)
    practice = {"id": "practice", "problems": ["sum"], "sketch": True, "minutes": 30}
    test = exam(LENGTH, SHAPES | {"shuffle": True}, WHY | {"sketch": True}) | {"minutes": 10}
    items = [item | {"subscale": "engagement"} for item in (EFFORT, BORED)]
    ratings = {"id": "ratings", "questionnaire": items}
    return lessons([PAGE, practice, test, ratings], [TALK, practice, test]) | {
        "slug": "steps",
        "problems": [problem],
        "conditions": [CHAT, HINTS],
        "crossover": True,
        "stratify_by": ["prior"],
        "images": True,
        "analysis": {"primary_outcome": "exam", "covariates": ["prior"]},
    }


def assigned(school, stratl, folder):
    """By class, and by a list. In each, one student has begun, and one has an arm in store."""
    by_class = Study(school, "draft", slug="classes", assign_by="class")
    first, classmate = by_class.codes(2, "9A")
    by_class.codes(1, "9B")
    by_list = Study(
        school, "draft", slug="listed", assign_by="list", analysis={"covariates": ["prior"]}
    )
    listed = by_list.codes(2)
    rows = f"code,arm,prior\n{listed[0]},V1,4.5\n{listed[1]},V2,3\n"
    (folder / "covariates.csv").write_text(rows, "utf-8")
    stratl("study covariates listed covariates.csv")
    for study, code in ((by_class, first), (by_list, listed[0])):
        study.become("open").raise_for_status()
        study.student(code).say("the range")
    arm = by_class.export().sessions[0]["condition"]
    return {"not_begun": {"classes": (classmate, arm), "listed": (listed[1], "V2")}}


def online(school):
    participant = OnlineStudy(school, slug="online").join("first")
    participant.say("My first idea")
    return {"online": dict(participant.cookies)}


def trials(school, model):
    study = TrialStudy(school, model, slug="trials")
    for features in ("afagd", "adagf", "agdaf", "afadg"):
        study.chat(*features)
    model.rule = lambda body: None
