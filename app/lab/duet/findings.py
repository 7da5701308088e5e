"""The report on a run of attempts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from app.lab.duet.attempt import DuetAttempt
from app.lab.duet.experiment import Duets, Played
from app.lab.duet.mode import ABOUT, BASELINE, published
from app.lab.duet.tally import Accuracy, BaselineGap, MarkedAttempt, accuracy_of, difference_of
from app.lab.results.findings import Findings, Measure
from app.lab.results.plots import PlotRow, interval_plot
from app.lab.runs.calls import JUDGE
from app.lab.runs.records import Prices, Record
from app.lab.tutors.arms import arms_as_data, what_each_got
from app.llm.chat import Ending
from app.render.report import Figure, Section, Table, table
from app.render.wording import ABSENT, counted, listed, number, p_value, sentences
from app.stats.intervals import Interval
from app.stats.t_tests import holm
from app.tutor.tutor import Tutor


def findings_of(run: Duets, records: Iterable[Record], prices: Prices) -> Findings:
    attempts, cut = _by_mode(run, records)
    modes = {mode: accuracy_of(each) for mode, each in attempts.items()}
    subjects = {mode: _by_subject(each) for mode, each in attempts.items()}
    differences = _differences(attempts)
    measures = [_measure(mode, it) for mode, it in modes.items()]
    theirs = {played.id: None if played.teacher else published(played.mode) for played in run.modes}
    rows = [
        PlotRow(mode, it, published=theirs[mode]) for mode, it in zip(modes, measures, strict=True)
    ]
    figure = Figure(
        name="accuracy",
        caption="With 95% intervals. Diamonds are the paper's, for GPT-4o on level-5 MATH.",
        description=f"Accuracy in percent: {listed(f'{it.label} {it.measure}' for it in rows)}.",
    )
    results = (
        _accuracies_table(modes, theirs),
        *_differences_table(differences),
        _answers_table(modes),
        *_subjects_table(subjects),
    )
    sections = [
        Section(id="results", title="Results", tables=results),
        Section(id="plots", title="Plots", figures=(figure,)),
        Section(id="tried", title="What was tried", paragraphs=(*_tried(run),)),
    ]
    warnings = [*_warnings(run, attempts, cut)]
    data = {
        "modes": [
            {
                "mode": mode,
                **it.model_dump(),
                "published": theirs[mode],
                "subjects": [
                    {"subject": name, **each.model_dump()} for name, each in subjects[mode].items()
                ],
            }
            for mode, it in modes.items()
        ],
        "arms": arms_as_data(_teachers(run)),
        "comparisons": [
            {"mode": mode, "baseline": BASELINE, **it.model_dump(), "p_holm": adjusted}
            for mode, (it, adjusted) in differences.items()
        ],
        "warnings": warnings,
    }
    drawn = {figure.name: interval_plot("Accuracy, in percent", rows, 100)}
    return Findings(sections, measures, drawn, warnings, data)


def _by_mode(run: Duets, records: Iterable[Record]) -> tuple[dict[str, list[MarkedAttempt]], int]:
    """And how many have a message that met the limit on tokens."""
    attempts: dict[str, list[MarkedAttempt]] = {it.id: [] for it in run.modes}
    cut = 0
    for record in records:
        problem, number = int(record.labels["problem"]), int(record.labels["run"])
        tokens = sum(it.read + it.written for it in record.used if it.role != JUDGE)
        subject, attempt = run.problems[problem - 1].subject, record.result_as(DuetAttempt)
        marked = MarkedAttempt(problem, subject, number, attempt.verdict, tokens)
        attempts[record.labels["mode"]].append(marked)
        cut += any(it.ending is Ending.LENGTH for it in attempt.lines)
    return attempts, cut


def _by_subject(attempts: Sequence[MarkedAttempt]) -> dict[str, Accuracy]:
    names = sorted({it.subject for it in attempts})
    return {name: accuracy_of([it for it in attempts if it.subject == name]) for name in names}


def _differences(
    attempts: Mapping[str, Sequence[MarkedAttempt]],
) -> dict[str, tuple[BaselineGap, float | None]]:
    found = {
        mode: it
        for mode, each in attempts.items()
        if mode != BASELINE and (it := difference_of(each, attempts.get(BASELINE, ())))
    }
    adjusted = holm([it.p for it in found.values()])
    return {mode: (it, p) for (mode, it), p in zip(found.items(), adjusted, strict=True)}


def _measure(mode: str, found: Accuracy) -> Measure:
    return Measure(
        name="accuracy",
        group={"mode": mode},
        n=found.n,
        mean=found.accuracy,
        ci95=found.ci95,
        method="Wilson, by problem" * bool(found.n),
        failed=found.failed,
    )


def _tried(run: Duets) -> Iterator[str]:
    subjects = counted(len({it.subject for it in run.problems}), "subject")
    yield sentences(
        f"{counted(len(run.problems), 'problem')} in {subjects}, and {counted(run.runs, 'run')}.",
        "The problems are model-written." * run.is_bundled,
        "Answers are marked by value. The judge's model only copies out an answer with no box.",
    )
    yield from (_described(run, it) for it in run.modes)
    yield from what_each_got(_teachers(run))


def _teachers(run: Duets) -> dict[str, Tutor]:
    return {played.id: played.teacher for played in run.modes if played.teacher}


def _described(run: Duets, played: Played) -> str:
    mode, tutor = played.mode, played.teacher
    names = [
        "a classroom's tutor" if tutor and it == "first" else run.agents[it].name
        for it in mode.agents
    ]
    facts = [counted(len(mode.parts), "message"), *dict.fromkeys(names)]
    return f"{played.id}: {mode.description or 'a mode'} ({'; '.join(facts)})."


def _warnings(
    run: Duets, attempts: Mapping[str, Sequence[MarkedAttempt]], cut: int
) -> Iterator[str]:
    agents = {it for role, it in run.models.items() if role != JUDGE}
    if any(it.embedded for it in agents):
        yield "The embedded model is too small for these figures to show which mode is better."
    if cut:
        yield (
            f"In {counted(cut, 'attempt')}, a message was cut off at the model's limit on tokens. "
            "That counts most against a mode with few messages."
        )
    every = [attempt for of_mode in attempts.values() for attempt in of_mode]
    if unreadable := [attempt for attempt in every if attempt.verdict == "unreadable"]:
        places = sorted({run.problems[attempt.problem - 1].source for attempt in unreadable})
        yield (
            f"In {counted(len(unreadable), 'attempt')}, the reference answer could not be read, "
            "so a right answer may have counted as wrong. Write it as a value alone, in "
            f"{'; '.join(places[:5])}{' and more' if places[5:] else ''}."
        )
    if len(agents) > 1 and BASELINE in attempts:
        yield (
            f"The agents are different models, and {BASELINE} is only one of them. So a difference "
            "from it may come from the other model, and not from the mode."
        )
    if len({frozenset(it.subject for it in each if it.verdict) for each in attempts.values()}) > 1:
        yield "Not every mode has marks in the same subjects. Read the paired differences."


def _accuracies_table(
    modes: Mapping[str, Accuracy], published: Mapping[str, float | None]
) -> Table:
    found = modes.values()
    return table(
        "accuracy",
        "Accuracy, in percent: the mean of the cells of each subject and run.",
        {"Mode": [*modes]},
        {
            "Accuracy": [_share(it) for it in found],
            "SE of cells": [number(it.se_cells) for it in found],
            "SE of runs": [number(it.se_runs) for it in found],
            "The paper's": [number(published[mode]) for mode in modes],
        },
        [
            "Brackets hold Wilson's 95% interval, widened as far as a problem's runs are alike. "
            "The standard error of the cells is mostly how far the subjects differ, and is near "
            "the paper's kind. That of the runs is how far a repeat on the same problems differs.",
            ABOUT,
        ],
    )


def _differences_table(found: Mapping[str, tuple[BaselineGap, float | None]]) -> Iterator[Table]:
    if each := [it for it, _ in found.values()]:
        yield table(
            "paired",
            f"Each mode less {BASELINE}, problem by problem, in percentage points.",
            {"Mode": [*found]},
            {
                "Difference": [_spanned(it.difference, it.ci95) for it in each],
                "p": [p_value(it) for _, it in found.values()],
                "Problems": [f"{it.problems:,}" for it in each],
                "Better": [f"{it.better:,}" for it in each],
                "Worse": [f"{it.worse:,}" for it in each],
            },
            [
                "Here each problem weighs the same, and its runs count as one. The 95% interval is "
                "Newcombe's after one run, and Student's after more. p is from the exact test of "
                "flipped signs (McNemar's, after one run), with Holm's adjustment."
            ],
        )


def _answers_table(modes: Mapping[str, Accuracy]) -> Table:
    found = modes.values()
    large = counted(sum(it.too_large for it in found), "wrong answer was", "wrong answers were")
    return table(
        "answers",
        "How the attempts ended, and the tokens that the agents read and wrote.",
        {"Mode": [*modes]},
        {
            "Right": [f"{it.right:,}" for it in found],
            "Wrong": [f"{it.wrong:,}" for it in found],
            "No answer": [f"{it.no_answer:,}" for it in found],
            "Failed": [f"{it.failed:,}" for it in found],
            "Tokens for a right answer": [_tokens(it) for it in found],
        },
        [
            "No answer counts against the accuracy. An attempt in which a call failed is left out."
            + f" {large} too long or too large to compare." * any(it.too_large for it in found)
        ],
    )


def _subjects_table(modes: Mapping[str, Mapping[str, Accuracy]]) -> Iterator[Table]:
    if len(names := sorted({name for it in modes.values() for name in it})) > 1:
        yield Table(
            name="subjects",
            caption="Accuracy by subject, in percent, with 95% intervals.",
            header=("Subject", *modes),
            rows=tuple(
                (name, *(_share(it.get(name, Accuracy()), 0) for it in modes.values()))
                for name in names
            ),
        )


def _tokens(found: Accuracy) -> str:
    span = found.tokens_per_right_answer_ci95
    if span and span[1] > 1000 * span[0]:  # On a handful of problems, its end is in the billions.
        return f"{number(found.tokens_per_right_answer, 0)} [too few to tell]"
    return _spanned(found.tokens_per_right_answer, span, 0)


def _share(found: Accuracy, places: int = 1) -> str:
    if found.accuracy is None:
        return "failed" if found.failed else ABSENT
    return _spanned(found.accuracy, found.ci95, places)


def _spanned(value: float | None, span: Interval | None, places: int = 1) -> str:
    ends = f" [{number(span[0], places)}, {number(span[1], places)}]" if span else ""
    return number(value, places) + ends
