"""The report on a run of attempts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from app.lab.duet import tables
from app.lab.duet.attempt import Attempt
from app.lab.duet.experiment import Duets, Played
from app.lab.duet.published import BASELINE, published
from app.lab.duet.tally import Accuracy, Difference, Marked, accuracy_of, difference_of
from app.lab.runs.arms import arms_as_data, what_each_got
from app.lab.runs.calls import JUDGE
from app.lab.runs.findings import Findings, Measure
from app.lab.runs.plots import Row, interval_plot
from app.lab.runs.records import Prices, Record
from app.llm.chat import Ending
from app.render.report import Figure, Section
from app.render.wording import counted, listed, sentences
from app.stats.t_tests import holm
from app.tutor.tutor import Tutor


def findings_of(run: Duets, records: Iterable[Record], prices: Prices) -> Findings:
    attempts, cut = _by_mode(run, records)
    modes = {mode: accuracy_of(each) for mode, each in attempts.items()}
    subjects = {mode: _by_subject(each) for mode, each in attempts.items()}
    differences = _differences(attempts)
    measures = [_measure(mode, it) for mode, it in modes.items()]
    theirs = {played.id: None if played.teacher else published(played.mode) for played in run.modes}
    rows = [Row(mode, it, published=theirs[mode]) for mode, it in zip(modes, measures, strict=True)]
    figure = Figure(
        name="accuracy",
        caption="With 95% intervals. Diamonds are the paper's, for GPT-4o on level-5 MATH.",
        description=f"Accuracy in percent: {listed(f'{it.label} {it.measure}' for it in rows)}.",
    )
    results = (
        tables.accuracies(modes, theirs),
        *tables.differences(differences),
        tables.answers(modes),
        *tables.subjects(subjects),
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


def _by_mode(run: Duets, records: Iterable[Record]) -> tuple[dict[str, list[Marked]], int]:
    """And how many have a message that met the limit on tokens."""
    attempts: dict[str, list[Marked]] = {it.id: [] for it in run.modes}
    cut = 0
    for record in records:
        problem, number = int(record.labels["problem"]), int(record.labels["run"])
        tokens = sum(it.read + it.written for it in record.used if it.role != JUDGE)
        subject, attempt = run.problems[problem - 1].subject, record.result_as(Attempt)
        marked = Marked(problem, subject, number, attempt.verdict, tokens)
        attempts[record.labels["mode"]].append(marked)
        cut += any(it.ending is Ending.LENGTH for it in attempt.lines)
    return attempts, cut


def _by_subject(attempts: Sequence[Marked]) -> dict[str, Accuracy]:
    names = sorted({it.subject for it in attempts})
    return {name: accuracy_of([it for it in attempts if it.subject == name]) for name in names}


def _differences(
    attempts: Mapping[str, Sequence[Marked]],
) -> dict[str, tuple[Difference, float | None]]:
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


def _warnings(run: Duets, attempts: Mapping[str, Sequence[Marked]], cut: int) -> Iterator[str]:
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
