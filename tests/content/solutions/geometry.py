from itertools import combinations, pairwise
from math import pi, prod
from operator import add, mul

from tests.content.solutions.shared import highest, lowest, ranking, rows, score, show, tied


def pizza(statement):
    pizzas = rows(statement)
    edges = score(pizzas, lambda *givens: givens[-1])
    width, edge = pizzas.pop("Round")
    assert edge == round(pi * width)
    radius = width / 2
    slices = edge / 2 * radius
    yield (
        rf"Round: about ${show(edge / 2)} \times {show(radius)} = {show(slices)}$ "
        rf"square centimetres ($\pi r^2$ gives {round(pi * radius**2)})"
    )
    areas = score(pizzas, lambda length, breadth, _: length * breadth)
    for name, (length, breadth, around) in pizzas.items():
        assert around == 2 * (length + breadth)
        yield f"{name}: {areas[name]} square centimetres"
    yield f"to least: {ranking(areas | {'Round': slices})}."
    outside, inside = width**2, width**2 / 2
    assert all(inside < area < outside for area in areas.values())
    yield f"has area {outside} and the one inside has {inside}, which cannot settle"
    yield f"ties {tied(edges)}, and puts {lowest(edges)} last"


def flower_beds(statement):
    areas, steps = {}, {}
    for name, (*places, across, up) in rows(statement).items():
        corners = list(zip(places[::2], places[1::2], strict=True))
        sides = list(pairwise([*corners, corners[0]]))
        square = [(across, up), (-up, across), (-across, -up), (up, -across)]
        assert [(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in sides] == square
        # The shoelace formula, which owes nothing to the box or to the rule.
        area = sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in sides) / 2
        box, triangle = (across + up) ** 2, across * up / 2
        assert area == box - len(corners) * triangle == across**2 + up**2
        if triangle:
            yield rf"{name}: ${box} - {len(corners)} \times {show(triangle)} = {area}$"
        else:
            yield f"{name}: {area}, with nothing to take away"
        areas[name], steps[name] = area, (across, up)
    yield f"The biggest is {highest(areas)}."
    yield "the area is $a^2 + b^2$"
    added = score(steps, add)
    yield f"wrongly picks {highest(added)} and ties {tied(added)}."
    yield f"Multiplying them picks {highest(score(steps, mul))}."


def logo(statement):
    copies = rows(statement)
    assert all(short + middle > long for short, middle, long in copies.values())
    original = copies.pop("Logo")
    matched = score(copies, lambda *sides: list(zip(sides, original, strict=True)))
    factors = score(matched, lambda *pairs: [new / old for new, old in pairs])
    added = score(matched, lambda *pairs: [new - old for new, old in pairs])
    stretch = score(factors, lambda *each: max(each) / min(each))
    for name, each in factors.items():
        shown = ", ".join(show(round(factor, 2)) for factor in each)
        yield f"{name}: factors {shown}; score {show(round(stretch[name], 2))}"
    yield f"to worst: {ranking({name: -value for name, value in stretch.items()})}."
    (similar,) = [name for name, each in factors.items() if len(set(each)) == 1]
    yield f"Only {similar} is similar"
    yield f"each side picks {lowest(score(added, lambda *each: max(each) - min(each)))},"
    yield f"smallest change picks {lowest(score(added, lambda *each: sum(map(abs, each))))}."


def fudge(statement):
    pieces = rows(statement)
    coats = score(pieces, lambda *edges: 2 * sum(map(prod, combinations(edges, 2))))
    volumes = score(pieces, lambda *edges: prod(edges))
    ratios = {name: coats[name] / volumes[name] for name in pieces}
    for name, ratio in ratios.items():
        yield f"{name}: surface area {coats[name]}, volume {volumes[name]}, ratio {show(ratio)}"
    yield f"least chocolatey: {ranking(ratios)}."
    small, big = sorted((name for name in pieces if len(set(pieces[name])) == 1), key=volumes.get)
    yield f"the bigger cube scores {'less' if ratios[big] < ratios[small] else 'more'}"
    yield f"alone picks {highest(coats)},"
    yield f"minus volume picks {highest({name: coats[name] - volumes[name] for name in pieces})}."
    yield f"least volume ties {lowest(volumes)},"
    yield f"least height ties {lowest(score(pieces, lambda *edges: edges[-1]))}."
