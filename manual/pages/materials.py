import re
from collections.abc import Iterator
from pathlib import Path

from app.acts.tags import ACTS
from app.content.problem import load_problem
from app.lab.duet.mode import ACCURACY, MODES, load_mode
from app.lab.moments.judge import MOVES
from app.lab.students.persona import bundled_personas
from app.resources import PROBLEMS
from app.study.conditions.condition_file import CONDITIONS, load_condition
from app.study.gallery import PAPER, TEMPLATES, load_template
from app.study.questionnaire import PAPER_STUDY
from app.tutor.strategies.strategy import STRATEGIES, Arrow, Strategy, load_strategy
from app.tutor.vocabulary import Feature, Intent
from manual.markdown import code, codes, link, sentence, table
from manual.source import ROOT, about, comment_on, opening_comment


def blocks() -> Iterator[str]:
    paper = load_strategy(PAPER)
    yield "These come with StratL, and [your own files](files.md) can name them."
    yield "## Templates"
    yield f"{link('stratl study template', 'commands.md')} prints each one's file."
    yield from _templates()
    yield "## Conditions"
    conditions = map(load_condition, _names(CONDITIONS))
    yield table(("Name", "Is"), [(code(each.name), each.description) for each in conditions])
    yield "## Features"
    yield f"{about(Feature)} These are the paper's: those of Puech et al. (2025)."
    yield _features(paper.features)
    yield "## Intents"
    yield f"{about(Intent)} These are the paper's."
    yield _intents(paper.intents)
    yield _guards(paper)
    yield "## Strategies"
    for name in _names(STRATEGIES):
        yield from _strategy(name, paper)
    yield "## Problems"
    yield from _problems()
    yield "## Personas"
    yield table(
        ("Name", "Is"), [(code(each.name), each.description) for each in bundled_personas()]
    )
    yield "## Modes"
    yield table(
        ("Name", "The agents", "Accuracy in Zhang et al. (2025), with GPT-4o (%)"),
        [
            (code(name), load_mode(name).description, f"{ACCURACY[name]:.2f}")
            for name in _names(MODES)
        ],
    )
    yield "## Dialogue acts"
    yield "The tags are those of Zhang et al. (2025), and the rules for them are StratL's own."
    rules = (ROOT / "app/acts/examples/README.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([A-Z]+) \| (.*?) \|(.*)\|$", rules, re.M)
    yield table(
        ("Tag", "Act", "A part of a message that…", "But not when…"),
        [(code(tag), ACTS[tag], does, unless) for tag, does, unless in rows],
    )
    yield "## Kinds of move"
    yield f"The judge of {link('stratl moments run', 'commands.md')} gives one to each action."
    moves = [(code(name), move.meaning, move.way) for name, move in MOVES.items()]
    yield table(("Kind", "The tutor", "Counts as"), moves)


def _names(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.yaml"))


def _templates() -> Iterator[str]:
    for name, template in TEMPLATES.items():
        study = load_template(name)
        path = PAPER_STUDY if name == PAPER else PAPER_STUDY.parent / "templates" / f"{name}.yaml"
        result = codes(study.analysis.trials or [study.analysis.primary_outcome])
        if study.analysis.covariates:
            result += f", given {codes(study.analysis.covariates)}"
        yield f"### {template.title}"
        yield f"{template.summary} {opening_comment(path)}"
        arms = codes(arm.name for arm in study.conditions)
        row = code(name), arms, study.assign_by, str(len(study.lessons) or 1), result
        yield table(("Name", "Conditions", "Assigned by", "Lessons", "Planned result"), [row])


def _features(features: dict[str, Feature]) -> str:
    rows = [(letter, code(each.name), each.description) for letter, each in features.items()]
    return table(("Letter", "Name", "The student"), rows)


def _intents(intents: dict[str, Intent]) -> str:
    rows = [(code(name), each.group, each.instruction) for name, each in intents.items()]
    return table(("Intent", "Group", "The tutor is told"), rows)


def _guards(strategy: Strategy) -> str:
    rows = [(guard.instruction, codes(guard.unless)) for guard in strategy.guards]
    return table(("With any intent, the tutor is also told", "Except with"), rows)


def _strategy(name: str, paper: Strategy) -> Iterator[str]:
    strategy = load_strategy(name)
    yield f"### {name}"
    comment = opening_comment(STRATEGIES / f"{name}.yaml")
    start = f"It starts from {codes(strategy.start)}."
    yield " ".join(filter(None, [strategy.description.strip(), comment, start]))
    rows = []
    for rule in strategy.rules:
        source, target = "any, if no arrow holds", code(rule.to)
        if isinstance(rule, Arrow):
            source = codes(rule.sources) + (f", unless {codes(rule.unless)}" if rule.unless else "")
            if trial := rule.trial:
                other = code(trial.otherwise) if trial.otherwise else "nothing"
                target += f" or {other}, drawn in the trial {code(trial.id)}"
        rows.append((source, code(strategy.by_name(rule.when)), target))
    yield table(("From", "When", "To"), rows)
    yield " ".join(
        f"{code(each.drop)} gives way to {codes(each.by)}." for each in strategy.displacements
    )
    features = {
        key: each for key, each in strategy.features.items() if each != paper.features.get(key)
    }
    intents = {
        key: each for key, each in strategy.intents.items() if each != paper.intents.get(key)
    }
    if features:
        yield _features(features)
    if intents:
        yield _intents(intents)
    if strategy.guards and strategy.guards != paper.guards:
        yield _guards(strategy)


def _problems() -> Iterator[str]:
    problems = sorted(
        map(load_problem, _names(PROBLEMS)), key=lambda each: (each.topic, each.grade)
    )
    yield "Grades and minutes are estimates. Those that practise something have an answer box."
    rows = [
        (
            code(problem.id),
            f"{sentence(problem.title)} " + comment_on("topic", PROBLEMS / f"{problem.id}.yaml"),
            problem.topic,
            problem.kind,
            *map(str, (problem.grade, problem.minutes, len(problem.hints))),
            problem.source,
        )
        for problem in sorted(problems, key=lambda each: bool(each.answer))
    ]
    yield table(("Id", "Problem", "Topic", "Kind", "Grade", "Minutes", "Hints", "Source"), rows)
