"""A simulated study's measures, tables and plots."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from app.lab.results import intervals
from app.lab.results.findings import Findings, Measure
from app.lab.results.intervals import mean_of, share_of
from app.lab.results.plots import PlotRow, interval_plot, map_of_counts
from app.lab.runs.calls import JUDGE
from app.lab.runs.records import Prices, Record
from app.lab.simulate import paper
from app.lab.simulate.chat import Chat
from app.lab.simulate.experiment import Simulation
from app.lab.simulate.paper import RSMS, SCORE
from app.lab.simulate.trial_rates import RATES
from app.lab.students.student import STUDENT
from app.lab.tutors.arms import arms_as_data, what_each_got
from app.render.figures.drawing import Drawing
from app.render.report import Figure, Section, Table, table
from app.render.wording import ABSENT, counted, listed, number, sentences
from app.scoring.rubric import MAX_SCORE, counts_rsms
from app.study.design import Condition
from app.study.trial_sizes import TrialRate, rate_keys, rates_in, trial_sizes
from app.tutor.strategies.words import spoken

TURNS, GIVEAWAYS = "Turns", "Replies that give something away"
ANSWER_GIVEN, FAREWELLS = "Share with the answer given away", "Share with a farewell"


@dataclass(frozen=True)
class ChatTally:
    labels: dict[str, str]
    whole: bool  # It did not break off.
    score: float | None
    rsms: int | None
    marks: int  # Those that need a quote.
    void_marks: int
    intents: Sequence[Sequence[str]]  # Of each turn.
    draws: Sequence[Collection[str]]  # The trials whose arrows held, at each turn.
    giveaways: int
    answer_given: bool
    held_back: int
    ended_early: bool


def tally(record: Record) -> ChatTally:
    chat = record.result_as(Chat)
    judged, turns = chat.judgment, [it.record for it in chat.turns]
    return ChatTally(
        labels=record.labels,
        whole=chat.ended_by != "failure",
        score=judged.pf_score if judged else None,
        rsms=judged.n_rsms if judged else None,
        marks=sum(it.quote is not None for it in judged.marks) if judged else 0,
        void_marks=sum(it.void for it in judged.marks) if judged else 0,
        intents=[it.selection.intents if it.selection else () for it in turns],
        draws=[dict(it.selection.draws) if it.selection else () for it in turns],
        giveaways=sum(bool(it.giveaways) for it in turns),
        answer_given=any(it.gave_away == "answer" for it in turns),
        held_back=sum(len(it.held_back) for it in turns),
        ended_early=chat.ended_by in ("farewell", "student"),
    )


def among(tallies: Iterable[ChatTally], group: dict[str, str]) -> list[ChatTally]:
    return [it for it in tallies if group.items() <= it.labels.items()]


_VALUES: dict[str, Callable[[ChatTally], float | None]] = {
    SCORE: lambda it: it.score,
    RSMS: lambda it: it.rsms,
    TURNS: lambda it: len(it.intents),
    GIVEAWAYS: lambda it: it.giveaways,
    ANSWER_GIVEN: lambda it: it.answer_given,
    FAREWELLS: lambda it: it.ended_early,
}


def values_of(name: str, tallies: Iterable[ChatTally]) -> list[float | None]:
    """None for a conversation that broke off, or whose judge failed."""
    return [_VALUES[name](it) if it.whole else None for it in tallies]


def measure(name: str, group: dict[str, str], tallies: Iterable[ChatTally], turns: int) -> Measure:
    """The unit is a conversation, since the replies within one are not independent."""
    values = values_of(name, among(tallies, group))
    if name in (ANSWER_GIVEN, FAREWELLS):
        return share_of(name, group, [None if it is None else bool(it) for it in values])
    return mean_of(name, group, values, {SCORE: MAX_SCORE, RSMS: None}.get(name, turns))


DOUBTFUL_VOIDS = 0.2  # As a share of the judge's marks.
Outcome = tuple[str, str]  # A measure's name, and a problem's id.


def findings_of(run: Simulation, records: Iterable[Record], prices: Prices) -> Findings:
    return _Report(run, [*map(tally, records)]).findings()


class _Report:
    def __init__(self, run: Simulation, tallies: list[ChatTally]) -> None:
        self.run, self.tallies = run, tallies
        self.names = [it.name for it in run.conditions]
        self.tutors = {condition.name: condition.tutor for condition in run.conditions}
        self.versions = {name: paper.version_of(tutor) for name, tutor in self.tutors.items()}
        self.outcomes = [(RSMS, it.id) for it in run.problems if counts_rsms(it)]
        self.outcomes += [(SCORE, it.id) for it in run.problems]
        self.measures: list[Measure] = []
        self.drawings: dict[str, Drawing] = {}

    def findings(self) -> Findings:
        scored = {
            (name, problem): [
                self._measure(name, condition=it, problem=problem) for it in self.names
            ]
            for name, problem in self.outcomes
        }
        intents = {it.name: self._intents(it) for it in self.run.conditions if it.tutor.steering}
        rates = self._trial_rates()
        tables = (
            self._table_1(scored),
            *self._conduct(),
            *self._by_persona(),
            *self._trials(rates),
        )
        plots = (self._plot(outcome, measures) for outcome, measures in scored.items())
        maps = (self._map(name, counts, of) for name, (counts, of) in intents.items() if of)
        tried = (*what_each_got(self.tutors), _size_of(self.run), *self.run.left_out)
        sections = [
            Section(id="results", title="Results", tables=tables),
            Section(id="plots", title="Plots", figures=tuple(plots)),
            Section(id="intents", title="Intents over time", figures=tuple(maps)),
            Section(id="tried", title="What was tried", paragraphs=tried),
        ]
        data: dict[str, object] = {
            "scores_are": "model-labelled",
            "arms": arms_as_data(self.tutors),
            "left_out": self.run.left_out,
            "paper": [
                {"name": name, "group": {"condition": it, "problem": problem}, "mean": mean}
                for name, problem in self.outcomes
                for it in self.names
                if (mean := self._published((name, problem), it)) is not None
            ],
            "intents_by_turn": {
                name: {"conversations": of, "intents": counts}
                for name, (counts, of) in intents.items()
            },
        }
        if rates:
            data[RATES] = {key: rate.model_dump() for key, rate in rates.items()}
        filled = [it for it in sections if it.tables or it.figures or it.paragraphs]
        return Findings(filled, self.measures, self.drawings, [*self._warnings()], data)

    def _measure(self, name: str, **group: str) -> Measure:
        self.measures.append(found := measure(name, group, self.tallies, self.run.turns))
        return found

    def _published(self, outcome: Outcome, condition: str) -> float | None:
        name, problem = outcome
        return paper.published(name, self.run.problem(problem), self.versions[condition])

    def _table_1(self, scored: dict[Outcome, list[Measure]]) -> Table:
        rows: list[tuple[str, ...]] = []
        departures = []
        for place, name in enumerate(self.names):
            ours = [it[place] for it in scored.values()]
            theirs = [self._published(outcome, name) for outcome in scored]
            rows.append((name, "this run", *map(str, ours)))
            if len({it.n for each in scored.values() for it in each}) > 1:
                rows.append(("", "n", *(str(it.n) for it in ours)))
            if any(it is not None for it in theirs):
                version = self.versions[name]
                source = "paper" if name == version else f"paper's {version}"
                rows.append(("", source, *map(number, theirs)))
                departures.append(paper.departure(name, self.tutors[name]))
        sizes = {it.n for each in scored.values() for it in each}
        each = f" Each mean is of {counted(min(sizes), 'conversation')}." if len(sizes) == 1 else ""
        models, void = self.run.models, sum(it.void_marks for it in self.tallies)
        notes = [
            f"This run's scores are model-labelled, by {models[JUDGE].name}, and its students are "
            f"played by {models[STUDENT].name}."
            + f" Marks that were void for their quote, and so earned nothing: {void:,}."
            * bool(void),
            *([sentences(paper.ABOUT, *departures)] if departures else []),
            intervals.NOTE,
        ]
        return Table(
            name="scores",
            caption=f"RSMs, and Productive Failure scores from 0 to {MAX_SCORE}.{each}",
            header=("Condition", "From", *(_heading(it) for it in scored)),
            rows=tuple(rows),
            labels=2,
            notes=tuple(notes),
        )

    def _conduct(self) -> Iterator[Table]:
        def column(name: str) -> list[str]:
            return [str(self._measure(name, condition=it)) for it in self.names]

        groups = [among(self.tallies, {"condition": it}) for it in self.names]
        whole = [[it for it in group if it.whole] for group in groups]
        found = [
            f"{sum(it.giveaways for it in each):,} of {sum(len(it.intents) for it in each):,}"
            for each in whole
        ]
        held = [sum(it.held_back for it in each) for each in whole]
        yield table(
            "giveaways",
            "Replies that give the answer or a step away before the student has reached it.",
            {"Condition": self.names},
            {
                "Replies": found,
                "In a conversation": column(GIVEAWAYS),
                "Share told the answer": column(ANSWER_GIVEN),
                "Held back": [f"{it:,}" for it in held] * any(held),
            },
            ["A detector finds these by rule. It misses some, so read the transcripts too."],
        )
        yield table(
            "lengths",
            f"How long the conversations ran, with a limit of {counted(self.run.turns, 'turn')}.",
            {"Condition": self.names},
            {
                "Whole": [f"{len(it):,}" for it in whole],
                "Broke off": [f"{sum(not it.whole for it in each):,}" for each in groups],
                "Turns": column(TURNS),
                "Share with a farewell": column(FAREWELLS),
            },
        )

    def _by_persona(self) -> Iterator[Table]:
        if len(self.run.personas) > 1:
            cells = [(it.name, name) for it in self.run.personas for name in self.names]
            scores, giveaways = (
                [self._measure(name, condition=it, persona=persona) for persona, it in cells]
                for name in (SCORE, GIVEAWAYS)
            )
            yield table(
                "personas",
                "By persona, over all problems. The other tables pool the personas.",
                {"Persona": [it for it, _ in cells], "Condition": [it for _, it in cells]},
                {
                    "Scored": [f"{it.n:,}" for it in scores],
                    "Score": [*map(str, scores)],
                    "Giveaways a conversation": [*map(str, giveaways)],
                },
            )

    def _trial_rates(self) -> dict[str, TrialRate]:
        keys = rate_keys(self.run.conditions)
        messages = (
            (student, keys.get(it.labels["condition"], {}), drawn)
            for student, it in enumerate(self.tallies)
            if it.whole
            for drawn in it.draws
        )
        return rates_in("simulation", messages)

    def _trials(self, rates: dict[str, TrialRate]) -> Iterator[Table]:
        plan = self.run.plan
        sizes = trial_sizes(self.run.conditions, plan)
        if found := [(size, rates[size.key]) for size in sizes if size.key in rates]:
            needed = (size.needed(rate.draws_each) for size, rate in found)
            yield table(
                "trials",
                f"How often each trial's arrow held, and the students that give {plan.power:.0%} "
                f"power for a difference of {plan.trial_difference * 100:g} points in success.",
                {"Trial": [size.id for size, _ in found]},
                {
                    "Conversations": [f"{rate.students:,}" for _, rate in found],
                    "Draws in each": [number(rate.draws_each) for _, rate in found],
                    "Students needed": [f"{it:,}" if it else ABSENT for it in needed],
                },
                ["A whole conversation counts as one student. Real students may differ."],
            )

    def _plot(self, outcome: Outcome, measures: list[Measure]) -> Figure:
        name, problem = outcome
        rows = []
        for condition, it in zip(self.names, measures, strict=True):
            values = values_of(name, among(self.tallies, it.group))
            found = [value for value in values if value is not None]
            rows.append(PlotRow(condition, it, found, self._published(outcome, condition)))
        key = f"{'rsms' if name == RSMS else 'score'}-{problem}"
        self.drawings[key] = interval_plot(
            _heading(outcome), rows, None if name == RSMS else MAX_SCORE
        )
        told = listed(f"{it.label} {it.measure}" for it in rows)
        diamonds = " Diamonds are the paper's." * any(it.published is not None for it in rows)
        return Figure(
            name=key,
            caption="Model-labelled means with 95% intervals. Grey dots are conversations, and are "
            f"larger where more agree.{diamonds}",
            description=f"{_heading(outcome)}: {told}.",
        )

    def _intents(self, condition: Condition) -> tuple[dict[str, list[int]], list[int]]:
        """At each turn: the conversations with each intent, and those that were still going."""
        chats = [it.intents for it in among(self.tallies, {"condition": condition.name})]
        turns = [
            [it[turn] for it in chats if turn < len(it)]
            for turn in range(max(map(len, chats), default=0))
        ]
        names = condition.tutor.steering.strategy.intents if condition.tutor.steering else ()
        counts = {name: [sum(name in it for it in turn) for turn in turns] for name in names}
        counts["no intent"] = [sum(not it for it in turn) for turn in turns]
        return {name: it for name, it in counts.items() if any(it)}, [*map(len, turns)]

    def _map(self, condition: str, counts: dict[str, list[int]], of: list[int]) -> Figure:
        rows = {spoken(name): it for name, it in counts.items()}
        self.drawings[key := f"intents-{condition}"] = map_of_counts(condition, "turn", rows, of)
        told = (f"{name}: {', '.join(map(str, it))}" for name, it in rows.items())
        return Figure(
            name=key,
            caption=f"{condition}: the conversations in which each intent was selected, by turn.",
            description=f"{condition}, conversations by turn. {'. '.join(told)}.",
        )

    def _warnings(self) -> Iterator[str]:
        if self.run.not_posed:
            yield (
                "The study's steps give its conditions different problems, so a table that pools "
                "the problems does not compare like with like."
            )
        void, quoted = (
            sum(getattr(it, key) for it in self.tallies) for key in ("void_marks", "marks")
        )
        if void > quoted * DOUBTFUL_VOIDS:
            yield (
                f"{void:,} of the judge's {quoted:,} marks quote words that were not said, and so "
                "earn nothing. Do not trust these scores. Use another judge, or raters."
            )
        if small := [role for role, it in self.run.models.items() if it.embedded]:
            yield (
                f"The embedded model plays the {listed(small)}. It is too small for these figures "
                "to show how well a condition teaches."
            )


def _size_of(run: Simulation) -> str:
    but = [f"{condition} on {problem}" for condition, problem in run.not_posed]
    return (
        f"Each had {counted(run.conversations, 'conversation')} to hold on each problem "
        f"({listed(it.id for it in run.problems)}) with each persona "
        f"({listed(it.name for it in run.personas)})."
        + (f" Not played, since no step gives them: {listed(but)}." if but else "")
    )


def _heading(outcome: Outcome) -> str:
    return f"{'RSMs' if outcome[0] == RSMS else 'Score'}, {outcome[1]}"
