"""A simulated study's tables and plots."""

from collections.abc import Iterable, Iterator

from app.lab.runs import intervals
from app.lab.runs.arms import arms_as_data, what_each_got
from app.lab.runs.calls import JUDGE
from app.lab.runs.findings import Findings, Measure
from app.lab.runs.plots import Row, heat_map, interval_plot
from app.lab.runs.records import Prices, Record
from app.lab.simulate import paper
from app.lab.simulate.experiment import Simulation
from app.lab.simulate.paper import RSMS, SCORE
from app.lab.simulate.tally import (
    ANSWER_GIVEN,
    FAREWELLS,
    GIVEAWAYS,
    TURNS,
    Tally,
    among,
    measure,
    tally,
    values_of,
)
from app.lab.students.student import STUDENT
from app.render.figures.drawing import Drawing
from app.render.report import Figure, Section, Table, table
from app.render.wording import counted, listed, number, sentences
from app.scoring.rubric import MAX_SCORE, counts_rsms
from app.study.design import Condition
from app.tutor.strategies.words import spoken

DOUBTFUL_VOIDS = 0.2  # As a share of the judge's marks.
Outcome = tuple[str, str]  # A measure's name, and a problem's id.


def findings_of(run: Simulation, records: Iterable[Record], prices: Prices) -> Findings:
    return _Report(run, [*map(tally, records)]).findings()


class _Report:
    def __init__(self, run: Simulation, tallies: list[Tally]) -> None:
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
        tables = (self._table_1(scored), *self._conduct(), *self._by_persona())
        plots = (self._plot(outcome, measures) for outcome, measures in scored.items())
        maps = (self._map(name, counts, of) for name, (counts, of) in intents.items() if of)
        tried = (*what_each_got(self.tutors), _size_of(self.run))
        sections = [
            Section(id="results", title="Results", tables=tables),
            Section(id="plots", title="Plots", figures=tuple(plots)),
            Section(id="intents", title="Intents over time", figures=tuple(maps)),
            Section(id="tried", title="What was tried", paragraphs=tried),
        ]
        data = {
            "scores_are": "model-labelled",
            "arms": arms_as_data(self.tutors),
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

    def _plot(self, outcome: Outcome, measures: list[Measure]) -> Figure:
        name, problem = outcome
        rows = []
        for condition, it in zip(self.names, measures, strict=True):
            values = values_of(name, among(self.tallies, it.group))
            found = [value for value in values if value is not None]
            rows.append(Row(condition, it, found, self._published(outcome, condition)))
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
        self.drawings[key := f"intents-{condition}"] = heat_map(condition, "turn", rows, of)
        told = (f"{name}: {', '.join(map(str, it))}" for name, it in rows.items())
        return Figure(
            name=key,
            caption=f"{condition}: the conversations in which each intent was selected, by turn.",
            description=f"{condition}, conversations by turn. {'. '.join(told)}.",
        )

    def _warnings(self) -> Iterator[str]:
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
    return (
        f"Each had {counted(run.conversations, 'conversation')} to hold on each problem "
        f"({listed(it.id for it in run.problems)}) with each persona "
        f"({listed(it.name for it in run.personas)})."
    )


def _heading(outcome: Outcome) -> str:
    return f"{'RSMs' if outcome[0] == RSMS else 'Score'}, {outcome[1]}"
