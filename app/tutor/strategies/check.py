"""Check what a strategy's shape allows but its author cannot mean, or is unlikely to."""

from collections import defaultdict
from collections.abc import Iterator

from app.files.mistakes import MistakeAt, Place, WarningAt
from app.render.wording import listed
from app.tutor.strategies.reach import Example, Reach, explore
from app.tutor.strategies.strategy import Arrow, Rule, Strategy
from app.tutor.vocabulary import paper_vocabulary

# The paper's intent for a reply with no added instruction.
_SILENT = "other"


def blanks_in(strategy: Strategy) -> list[MistakeAt]:
    """No part of a strategy's shape, so that one that was stored with them opens and runs."""
    found = [
        MistakeAt(
            ("features", letter, "description"),
            f"the feature {feature.name!r} has no description, so the tracer cannot look for it. "
            'Finish the sentence "The student ...".',
        )
        for letter, feature in strategy.features.items()
        if not feature.description.strip()
    ]
    for number, guard in enumerate(strategy.guards):
        if not guard.instruction.strip():
            cause = "this guard has no instruction. Write one, or remove the guard."
            found.append(MistakeAt(("guards", number, "instruction"), cause))
    return found


def strategy_warnings(strategy: Strategy) -> list[WarningAt]:
    reach = explore(strategy)
    found = [*_idle_rules(strategy, reach), *_contradictions(strategy, reach)]
    found += _idle_trials(strategy, reach)
    found += _idle_intents(strategy, reach)
    if not reach.complete:
        text = "there are too many ways through this graph to try all, so warnings may be missing."
        found.append(WarningAt(("arrows",), text))
    return found


def _idle_rules(strategy: Strategy, reach: Reach) -> Iterator[WarningAt]:
    for section, noun in (("arrows", "arrow"), ("fallbacks", "fallback")):
        for number, rule in enumerate(getattr(strategy, section)):
            if cause := _why_idle(rule, reach):
                yield WarningAt((section, number), f"the {noun} to {rule.to!r} {cause}")


def _idle_trials(strategy: Strategy, reach: Reach) -> Iterator[WarningAt]:
    for number, arrow in enumerate(strategy.arrows):
        if not (arrow.trial and reach.complete and arrow in reach.fired):
            continue
        place, name = ("arrows", number, "trial"), f"the trial {arrow.trial.id!r}"
        for side in filter(None, (arrow, arrow.other_side)):
            if side is not arrow and side not in reach.effective:
                yield WarningAt(place, f"in {name}, {side.to!r} is always displaced.")
            elif side in reach.effective and side not in reach.decisive:
                cause = f"another arrow always selects {side.to!r} too, whatever is drawn"
                yield WarningAt(place, f"in {name}, {cause}.")


def _why_idle(rule: Rule, reach: Reach) -> str | None:
    if rule.when in reach.impossible:
        return f"can never fire: {rule.when!r} never holds."
    if not reach.complete or rule in reach.effective:
        return None
    if rule in reach.fired:
        return "has no effect: that intent is always displaced."
    if not isinstance(rule, Arrow):
        return "can never fire: whenever its condition holds, so does an arrow's."
    without = f" without {listed(map(repr, rule.unless), 'or')}" if rule.unless else ""
    return f"can never fire: {listed(map(repr, rule.sources), 'or')} is never current{without}."


def _contradictions(strategy: Strategy, reach: Reach) -> Iterator[WarningAt]:
    met: dict[str, dict[str, Example]] = defaultdict(dict)
    for (name, other), example in reach.contradictions.items():
        if name not in met.get(other, ()):
            met[name][other] = example
    for name, others in met.items():
        example = next(iter(others.values()))
        after = f"after {listed(map(repr, sorted(example.current)))}, " if example.current else ""
        held = [repr(strategy.features[letter].name) for letter in example.features]
        yield WarningAt(
            _first_rule_to(strategy, name),
            f"{name!r} contradicts {listed(map(repr, others))}, and they can be selected together: "
            f"for example {after}on a message with {listed(held or ['no features'])}. Narrow a "
            "condition, or let one displace the other.",
        )
    drops = {(by, rule.drop) for rule in strategy.displacements for by in rule.by}
    for number, rule in enumerate(strategy.displacements):
        for by in rule.by:
            if by < rule.drop and (rule.drop, by) in drops:
                text = f"{by!r} and {rule.drop!r} contradict: each displaces the other, so both go."
                yield WarningAt(("displacements", number), text)


def _idle_intents(strategy: Strategy, reach: Reach) -> Iterator[WarningAt]:
    targets = {rule.to for rule in strategy.sides}
    selected = {rule.to for rule in reach.effective} if reach.complete else targets
    spare = []
    for name, intent in strategy.intents.items():
        place = ("intents", name)
        if name in selected:
            if not intent.instruction.strip() and name != _SILENT:
                yield WarningAt(place, f"{name!r} has no instruction, so it adds only the guards.")
        elif name in strategy.start or name == _SILENT:
            continue
        elif name in targets:
            yield WarningAt(place, f"{name!r} is unreachable: no arrow to it ever selects it.")
        elif intent == paper_vocabulary().intents.get(name):
            spare.append(repr(name))
        else:
            yield WarningAt(place, f"{name!r} is unreachable: no arrow leads to it.")
    if spare:
        text = f"these of the paper's intents are unreachable, with no arrow: {listed(spare)}."
        yield WarningAt(("arrows",), text)


def _first_rule_to(strategy: Strategy, name: str) -> Place:
    return next(
        (section, number)
        for section in ("arrows", "fallbacks")
        for number, rule in enumerate(getattr(strategy, section))
        if rule.to == name
        or (isinstance(rule, Arrow) and rule.trial and rule.trial.otherwise == name)
    )
