"""Each strategy's graph, with how often each arrow fired."""

from collections.abc import Sequence

from app.analysis.estimates import TrialEffect
from app.analysis.results import Traffic
from app.paper.figures.graph import Lane, Node, graphs
from app.paper.trials import in_points
from app.render.figures.drawing import Drawn
from app.render.report import Figure, Section, Table, table
from app.render.wording import counted, listed, numbered, part, sentences
from app.study.conditions.arm_words import strategy_in_words
from app.study.conditions.arms import strategy_facts
from app.tutor.strategies.strategy import Arrow, Fallback, Rule
from app.tutor.strategies.words import rule_in_words, sources_of, spoken


def traffic_section(
    every: Sequence[Traffic], effects: Sequence[TrialEffect] = ()
) -> tuple[Section, list[Drawn]]:
    paragraphs, tables = [], []
    drawn: list[Drawn] = []
    for place, traffic in enumerate(every, 1):
        whose, strategy = traffic.condition, traffic.strategy
        if not strategy.rules:
            paragraphs.append(f"The strategy of {whose} has no arrows.")
        elif not traffic.turns:
            paragraphs.append(sentences(f"No turn of {whose} used its graph.", _left_out(traffic)))
        else:
            about = (
                f"How often each arrow of {strategy_in_words(strategy_facts(strategy))} fired, "
                f"in {counted(traffic.turns, 'turn')} of {whose}."
            )
            # By number, since a condition's name need not be fit for a file.
            lanes = _lanes(traffic, effects)
            drawn += _figures(traffic, lanes, f"strategy{place}", about)
            tables.append(_table(traffic, lanes, f"strategy{place}", about))
    if not every:
        paragraphs.append(
            "There is no graph to show: it needs a design, and turns that it steered. One with a "
            "trial waits until outcomes are shown."
        )
    section = Section(
        id="strategy",
        title="Strategy graph",
        paragraphs=tuple(paragraphs),
        figures=tuple(figure for figure, _ in drawn),
        tables=tuple(tables),
    )
    return section, drawn


def _lanes(traffic: Traffic, effects: Sequence[TrialEffect]) -> list[Lane]:
    found = {
        each.id: in_points(each)
        for each in effects
        if not each.design_versions or {*each.design_versions} & {*traffic.design_versions}
    }

    def of_its_trial(rule: Rule) -> str:
        if not (isinstance(rule, Arrow) and (trial := rule.trial)):
            return ""
        if rule.to == trial.otherwise:
            return f"trial {trial.id}, otherwise"
        rival = spoken(trial.otherwise or "nothing")
        return f"trial {trial.id}" + (
            f": {found[trial.id]} against {rival}" if trial.id in found else ""
        )

    return [
        Lane(
            sources=tuple(map(spoken, sources_of(rule))),
            target=spoken(rule.to),
            label=rule_in_words(rule, traffic.strategy),
            count=count,
            dashed=isinstance(rule, Fallback),
            trial=of_its_trial(rule),
        )
        for rule, count in zip(traffic.strategy.sides, traffic.fired, strict=True)
    ]


def _nodes(traffic: Traffic) -> list[Node]:
    """Each intent comes just before those that it leads to, which keeps the arrows short."""
    rules, start = traffic.strategy.sides, traffic.strategy.start
    sources = [name for rule in rules for name in sources_of(rule)]
    order: list[str] = []
    waiting = [*start, *sources, *(rule.to for rule in rules)]
    while waiting:
        if (name := waiting.pop(0)) not in order:
            order.append(name)
            onward = [rule.to for rule in rules if name in sources_of(rule)]
            waiting[:0] = sorted(onward, key=sources.count)
    return [
        Node(
            spoken(it),
            f"selected {traffic.intents.get(it, 0):,}\N{MULTIPLICATION SIGN}",
            it in start,
        )
        for it in order
    ]


def _figures(traffic: Traffic, lanes: Sequence[Lane], name: str, about: str) -> list[Drawn]:
    caption = sentences(
        about,
        "Boxes are intents" + (", and a heavy one is a start." if traffic.strategy.start else "."),
        "An arrow carries its condition and its count, and is wider the more often it fired.",
        "Faint arrows never fired." if not all(traffic.fired) else "",
        "Dashed arrows are tried when no other holds." if traffic.strategy.fallbacks else "",
        "Orange arrows are the sides of trials, and any effect has its 95% interval."
        if traffic.strategy.trials
        else "",
        _displaced(traffic),
        _left_out(traffic),
    )
    busiest = max(lanes, key=lambda lane: lane.count)
    description = sentences(
        f"A graph of {counted(len(lanes), 'arrow')},",
        f"of which {sum(map(bool, traffic.fired))} fired.",
        f"The busiest leads to {busiest.target}." if busiest.count else "",
        "The table gives every count.",
    )
    return [
        (
            Figure(
                name=numbered(name, page),
                caption=f"{about} Continued." if page else caption,
                description=description,
            ),
            drawing,
        )
        for page, drawing in enumerate(graphs(_nodes(traffic), lanes))
    ]


def _table(traffic: Traffic, lanes: Sequence[Lane], name: str, about: str) -> Table:
    return table(
        name,
        about,
        {
            "From": [" or ".join(it.sources) or "any intent" for it in lanes],
            "When": [f"{it.label} ({it.trial})" if it.trial else it.label for it in lanes],
            "To": [it.target for it in lanes],
        },
        {"Fired": [part(it.count, traffic.turns) for it in lanes]},
        [sentences("Several arrows can fire in a turn.", _displaced(traffic), _left_out(traffic))],
    )


def _displaced(traffic: Traffic) -> str:
    return " ".join(
        f"Selecting {listed(map(spoken, it.by), 'or')} drops {spoken(it.drop)}."
        for it in traffic.strategy.displacements
        if it.by
    )


def _left_out(traffic: Traffic) -> str:
    turns = counted(traffic.not_reproduced, "turn")
    return f"Left out: {turns} whose intents the graph does not give." * bool(
        traffic.not_reproduced
    )
