"""The primary outcome of a template's study that never ran, and an export of it. Tests use it."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from app.analysis.observations import Covariate, Observed
from app.content.problem import load_problem
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import load_condition
from app.study.design import Design
from app.study.gallery import TEMPLATES, load_template
from app.study.measured import baselines, lessons_measuring
from app.study.power import PowerModel
from app.study.questions import total_points
from app.study.randomisation import draw
from app.study.steps import Step
from app.study.subscales import subscale_outcomes
from app.tutor.strategies.strategy import load_strategy
from benchmarks.made_up_export import TIME, Row, Tables, made_up_turns

ABSENT = 0.05  # From each lesson of several, beyond the plan's attrition.


# Those that compare conditions.
# `online` has the paper's design again.
COMPARED = [
    name for name in TEMPLATES if len(load_template(name).conditions) > 1 and name != "online"
]


@cache
def template_design(name: str) -> Design:
    library = Library(load_condition, load_strategy, load_problem)
    return make_design(load_template(name), Settings(model="made-up"), library)


@dataclass(frozen=True)
class MadeUpStudy:
    rows: list[Observed]  # With a mean of 0 and an SD of 1, before any effect.
    covariates: tuple[Covariate, ...]
    arms: dict[str, tuple[str, str]]  # Each student's class and arm.


def made_up_study(design: Design, students: int, effect: float, seed: int) -> MadeUpStudy:
    """As its plan assumes, but that classes differ in size and weaker students drop out more.

    The first condition of the first contrast has the effect.
    """
    model, chance = PowerModel.of(design), np.random.default_rng(seed)
    assert model
    plan, conditions = model.plan, [*design.condition_weights]
    count = max(1, round(students / plan.class_size))
    shares = chance.uniform(0.6, 1.4, count)
    classes = np.sort(
        np.searchsorted(np.cumsum(shares / shares.sum()), np.arange(students) / students)
    )
    measured = lessons_measuring(design.schedule, design.crossover, plan.primary_outcome)
    places = [design.schedule.index(lesson) for lesson in measured]

    within, shape = 1 - model.icc, (students, len(places))
    known, own = chance.normal(size=(2, students))
    rest = np.sqrt(plan.correlation) * own[:, None]
    rest = rest + np.sqrt(1 - plan.correlation) * chance.normal(size=shape)
    values = np.sqrt(within * (1 - model.explained)) * rest
    values += np.sqrt(within * model.explained) * known[:, None]
    values += np.sqrt(model.icc) * chance.normal(size=count)[classes, None]
    lost = chance.random(students) < plan.attrition * np.where(own < 0, 1.4, 0.6)
    absent = chance.random(shape) < ABSENT * (len(places) > 1 and not design.crossover)
    absent[lost, int(design.crossover) :] = True
    before = own[:, None] + chance.normal(size=shape) if design.crossover else known[:, None]

    rows, arms, arrived, treated = [], {}, Counter[object](), plan.pairs(conditions)[0][0]
    of_class = [draw(f"{seed}", "", design.arm_weights, number, 1) for number in range(count)]
    given: dict[tuple[str, ...], float | str] = {}
    for number, school_class in enumerate(classes):
        student, class_id, arm = f"p{number}", f"c{school_class}", of_class[school_class]
        problem = "" if design.lessons else design.problems[arrived[class_id] % 2].id
        if not model.by_class:
            arm = draw(
                f"{seed}", class_id + problem, design.arm_weights, arrived[class_id, problem]
            )
        arrived.update([class_id, (class_id, problem)])
        arms[student] = class_id, arm
        for column, lesson in enumerate(measured):
            given[student, lesson.id] = float(before[number, column % before.shape[1]])
            condition = design.condition_in(arm, places[column])
            if not absent[number, column]:
                value = float(values[number, column]) + effect * (condition == treated)
                where = student, lesson.id, plan.primary_outcome
                rows.append(Observed(*where, condition, value, class_id, class_id, 1, "", problem))
    return MadeUpStudy(rows, tuple(Covariate(name, given) for name in plan.covariates), arms)


def as_scored(value: float, most: float) -> float:
    """In whole points, with a floor and a ceiling."""
    return min(most, max(0, round(most * (0.45 + 0.25 * value))))


def tables_of(design: Design, study: MadeUpStudy, turns: int = 0) -> Tables:
    """For a design with lessons. `turns` is the average for a chat."""
    assert design.analysis
    chance, before = random.Random(0), baselines(design.schedule, design.crossover)
    measured = lessons_measuring(design.schedule, design.crossover, design.analysis.primary_outcome)
    tables: Tables = defaultdict(list)
    taken: dict[str, dict[str, float]] = defaultdict(dict)
    for observed in study.rows:
        taken[observed.student][observed.lesson] = observed.value
    for student, (class_id, arm) in study.arms.items():
        own: Row = {
            "participant_id": student,
            "class_id": class_id,
            "pilot": 0,
            "design_version": 1,
        }
        first = len(tables["sessions"])
        for place, lesson in enumerate(design.schedule):
            where = own | {"lesson": lesson.id, "condition": design.condition_in(arm, place)}
            level = taken[student].get(lesson.id, next(iter(taken[student].values()), None))
            is_there = lesson.id in taken[student] or (lesson not in measured and level is not None)
            known = [each.values.get((student, lesson.id)) for each in study.covariates]
            for step in lesson.steps_for(where["condition"]) if is_there or not place else ():
                at = where | {"step": step.id, "started_at": TIME, "status": "finished"}
                at["session_id"] = f"{student}_{lesson.id}_0"
                tables["steps"].append(at | {"kind": step.kind})
                value = float(known[0] or 0) if step.id in before else level if is_there else None
                for table, row in _rows_of(design, step, at, value, turns, chance):
                    tables[table].append(row)
        for number, session in enumerate(tables["sessions"][first:], start=1):
            session["session_number"] = number
        stratum = "classes" if design.assign_by == "class" else class_id
        drawn = {"arm": arm, "stratum": stratum, "position": 0, "assigned_version": 1}
        drawn["session_id"] = tables["sessions"][first]["session_id"]
        for covariate in study.covariates:
            if covariate.name in design.listed_covariates:
                drawn[covariate.name] = covariate.values[student, design.schedule[0].id]
        tables["participants"].append(own | drawn)
    return dict(tables)


def _rows_of(
    design: Design, step: Step, at: Row, level: float | None, turns: int, chance: random.Random
) -> Iterator[tuple[str, Row]]:
    def outcome(name: str, value: float, out_of: float | None = None) -> tuple[str, Row]:
        return "outcomes", at | {"outcome": name, "value": value, "out_of": out_of}

    tutor, sent = design.tutor_kind(at["condition"]), 0
    for number, problem in enumerate(step.problem_ids[: step.problems_each]):
        session = at | {"session_id": f"{at['session_id'][:-1]}{number}", "problem": problem}
        if tutor == "chat":
            sent += (count := chance.randint(0, 2 * turns))
            condition = next(each for each in design.chats if each.name == at["condition"])
            for turn in made_up_turns(chance, condition, count):
                yield "turns", {"session_id": session["session_id"]} | turn
            session["n_turns"] = count
        yield "sessions", session | {"tutor": tutor, "reached": 1, "chat_ms": 300_000}
    if level is None:
        return
    if step.problems:
        yield outcome(step.id, as_scored(level, step.problems_each), step.problems_each)
        yield outcome("time_on_task", round(chance.uniform(200, 1200), 1))
        yield from [outcome("n_turns", sent)] if tutor == "chat" else []
    subscales, parts = subscale_outcomes(design.schedule), defaultdict(list)
    for question in step.test:
        points = as_scored(level + chance.gauss(0, 1), question.points)
        subscale = subscales.get((step.id, question.subscale))
        marks = {"points": points, "out_of": question.points, "readable": 1, "answer": "42"}
        marks |= {"test": step.id, "item": question.id, "subscale": subscale}
        yield "tests", at | marks | {"correct": int(points == question.points)}
        for name in filter(None, (step.id, subscale)):
            parts[name].append((points, question))
    for name, own in parts.items():
        yield outcome(name, sum(points for points, _ in own), total_points(each for _, each in own))
    ratings = defaultdict(list)
    for item in (item for item in step.questionnaire if item.scale):
        scored = 1 + int(as_scored(level + chance.gauss(0, 1), len(item.scale) - 1))
        subscale, value = subscales.get((step.id, item.subscale)), item.scored(scored)
        answer = {"item": item.id, "value": value, "subscale": subscale}
        yield "responses", at | answer | {"scored": scored if subscale else None}
        yield outcome(item.id, value)
        ratings[subscale].append(scored)
    yield from (outcome(name, sum(own) / len(own)) for name, own in ratings.items() if name)
