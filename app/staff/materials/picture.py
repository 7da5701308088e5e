"""A strategy as a graph for Graphviz to lay out, and the parts of it that a turn lights."""

import hashlib
import textwrap
from typing import Any

from app.staff.materials.draws import NO_MOVE, chance_of
from app.tutor.select import Selection
from app.tutor.strategies.strategy import Arrow, ArrowTrial, Rule, Strategy
from app.tutor.strategies.words import rule_in_words, sources_of, spoken

_LOOK = {
    "graphAttributes": {"bgcolor": "none", "nodesep": 0.14, "ranksep": 0.22, "pad": 0.04},
    "nodeAttributes": {
        "fontname": "Helvetica",
        "fontsize": 12,
        "shape": "box",
        "height": 0.28,
        "margin": "0.13,0.055",
    },
    "edgeAttributes": {"arrowsize": 0.6, "fontname": "Helvetica", "fontsize": 12},
}

_Look = dict[str, Any]
_Edge = tuple[str, str, _Look]


def picture(strategy: Strategy) -> list[dict[str, Any]]:
    """Each connected part, in Viz.js's form, so that a page can wrap them to its width.

    Labels hold only checked names, so none can be read as markup.
    """
    parts: list[tuple[set[str], list[Rule]]] = [({name}, []) for name in {*strategy.start}]
    for rule in dict.fromkeys(strategy.rules):
        ends = {*sources_of(rule), *_targets(rule)}
        joined = [part for part in parts if part[0] & ends]
        parts = [part for part in parts if not part[0] & ends]
        inside = [each for _, others in joined for each in others]
        parts.append((ends.union(*(intents for intents, _ in joined)), [*inside, rule]))
    parts.sort(key=lambda part: (-len(part[1]), min(part[0])))
    return [_part(strategy, sorted(intents), inside) for intents, inside in parts]


def lights(selection: Selection, strategy: Strategy) -> dict[str, list[str]]:
    """For each way of being lit, the classes of the picture's pieces."""
    lit = [f"part-intents-{name}" for name in selection.intents]
    rules: list[Rule] = [*(it for it in selection.arrows if not it.trial), *selection.fallbacks]
    for name, own in selection.draws:
        rules.append(strategy.tried_arrows[name])
        lit.append(_side(rules[-1], own))
    for rule in rules:
        tag = _tag(rule)
        lit += [tag, *(f"{tag}-{name}" for name in sources_of(rule) if name in selection.previous)]
    return {
        "lit": lit,
        "previous": [f"part-intents-{name}" for name in selection.previous],
        "displaced": [f"part-intents-{name}" for name in selection.displaced],
    }


def _part(strategy: Strategy, intents: list[str], rules: list[Rule]) -> dict[str, Any]:
    nodes: dict[str, _Look] = {}
    edges: list[_Edge] = []
    for name in intents:
        kind = "intent start" if name in strategy.start else "intent"
        label = textwrap.fill(spoken(name), 15, break_long_words=False)
        nodes[name] = {"label": label, "class": f"{kind} part-intents-{name}", "style": "rounded"}
    # A condition is a tag on its arrow. One from any intent has no tail, which would only tangle.
    for rule in rules:
        tag, words = _tag(rule), rule_in_words(rule, strategy)
        label = textwrap.fill(words, 18 if len(words) < 70 else 26, break_long_words=False)
        kind = "rule" if sources_of(rule) else "rule entry"
        nodes[tag] = {"label": label, "class": f"{kind} {tag} {_row(strategy, rule)}"}
        for name in sources_of(rule):
            look = {"class": f"rule {tag}-{name}"}
            if name in _targets(rule):
                # A loop is laid out backwards, so that its intent stays below its other sources.
                edges.append((tag, name, look | {"dir": "back", "tailport": "e", "headport": "e"}))
            else:
                edges.append((name, tag, look | {"dir": "none"}))
        if isinstance(rule, Arrow) and rule.trial:
            _add_fork(nodes, edges, rule, rule.trial, f"{_row(strategy, rule)}-trial")
        else:
            style = "solid" if isinstance(rule, Arrow) else "dashed"
            edges.append((tag, rule.to, {"class": f"rule {tag}", "style": style}))
    return {
        **_LOOK,
        "nodes": [{"name": name, "attributes": look} for name, look in nodes.items()],
        "edges": [{"tail": tail, "head": head, "attributes": look} for tail, head, look in edges],
    }


def _add_fork(
    nodes: dict[str, _Look], edges: list[_Edge], arrow: Arrow, trial: ArrowTrial, row: str
) -> None:
    # No intent's name has a dash.
    tag, fork, nothing = _tag(arrow), f"trial-{trial.id}", f"nothing-{trial.id}"
    label = textwrap.fill(f"trial: {spoken(trial.id)}", 18, break_long_words=False)
    nodes[fork] = {"label": label, "class": f"rule fork {tag} {row}", "style": "rounded"}
    edges.append((tag, fork, {"class": f"rule {tag}", "dir": "none"}))
    if not trial.otherwise:
        nodes[nothing] = {"label": NO_MOVE, "class": f"rule {_side(arrow, False)} {row}"}
    for own, head in ((True, arrow.to), (False, trial.otherwise or nothing)):
        look = {"class": f"rule {_side(arrow, own)}", "label": f" {chance_of(arrow, own)} "}
        edges.append((fork, head, look))


def _targets(rule: Rule) -> set[str]:
    other = rule.other_side if isinstance(rule, Arrow) else None
    return {rule.to, other.to} if other else {rule.to}


def _side(rule: Rule, own: bool) -> str:
    return f"{_tag(rule)}--{'to' if own else 'otherwise'}"


def _row(strategy: Strategy, rule: Rule) -> str:
    """The id of its row in the workbench's form."""
    if isinstance(rule, Arrow):
        return f"part-arrows-{strategy.arrows.index(rule)}"
    return f"part-fallbacks-{strategy.fallbacks.index(rule)}"


def _tag(rule: Rule) -> str:
    # From the rule itself, not its place, so that an earlier turn lights no arrow edited since.
    return "rule-" + hashlib.sha256(rule.model_dump_json().encode()).hexdigest()[:12]
