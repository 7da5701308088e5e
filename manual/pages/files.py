from collections.abc import Iterator

from app.content.problem import Problem
from app.lab.duet.mode import AgentRole, Mode
from app.lab.moments.check.labelled import ReplyLine
from app.lab.students.persona import Persona
from app.moments.moment import Moment, MomentLine, RealStudent, Rubric, Trait
from app.study.conditions.condition_file import ConditionFile
from app.study.plan import AnalysisPlan
from app.study.protocol import Arm, Protocol
from app.study.questionnaire import Item
from app.study.questions import Question
from app.study.steps import LessonPlan, Step
from app.tutor.fast.labelled import LabelledLine
from app.tutor.strategies.strategy import Arrow, ArrowTrial, Displacement, Fallback, Strategy
from app.tutor.vocabulary import Feature, Guard, Implication, Intent
from manual.keys import Shape, key_table, keys_of
from manual.markdown import link
from manual.source import about, prose

_SHAPES: dict[Shape, str] = {
    Protocol: "## Study",
    LessonPlan: "## Lesson",
    Step: "## Step",
    Question: "## Question",
    Item: "## Item",
    AnalysisPlan: "## Plan",
    ConditionFile: "## Condition",
    Arm: "### Condition in a study",
    Strategy: "## Strategy",
    Arrow: "### Arrow",
    Fallback: "### Fallback",
    Displacement: "### Displacement",
    Feature: "### Feature",
    Implication: "### Implication",
    Intent: "### Intent",
    Guard: "### Guard",
    ArrowTrial: "## Trial",
    Problem: "## Problem",
    Persona: "## Persona",
    Mode: "## Mode",
    AgentRole: "### Role",
    Moment: "## Moment",
    MomentLine: "### Turn of a moment",
    RealStudent: "### Student of a moment",
    Trait: "### Trait of a student",
    Rubric: "### Rubric of a moment",
    LabelledLine: "## Labelled turns",
    ReplyLine: "## Labelled replies",
}
_READERS = {
    "## Checks of a study": "app.study.check",
    "## Problems for duet": "app.lab.duet.problem_files",
    "## Class list": "app.staff.classes.class_list",
    "## Covariates": "app.staff.classes.covariate_file",
    "## Figures": "app.text.figures",
}


def blocks() -> Iterator[str]:
    links = {shape: link(heading.lstrip("# ")) for shape, heading in _SHAPES.items()}
    yield prose("app.files.yaml_documents")
    yield "See also the [limits](limits.md), and the [bundled materials](materials.md)."
    for shape, heading in _SHAPES.items():
        inherited = ConditionFile.model_fields if shape is Arm else {}
        yield heading
        yield about(shape)
        yield key_table([key for key in keys_of(shape) if key.name not in inherited], links)
    for heading, module in _READERS.items():
        yield heading
        yield prose(module)
