import re
from math import prod
from operator import add, sub
from statistics import harmonic_mean

from tests.content.solutions.shared import (
    given,
    highest,
    lowest,
    numbers,
    percent,
    ranking,
    rows,
    score,
    show,
    table,
    tied,
)


def seat_quotas(statement):
    people = {state: population for state, (population,) in rows(statement).items()}
    size = given(r"\d+ seats", statement)
    return {state: population * size / sum(people.values()) for state, population in people.items()}


def country(statement):
    total = sum(population for (population,) in rows(statement).values())
    size = given(r"\d+ seats", statement)
    quotas = seat_quotas(statement)
    floor = sum(map(int, quotas.values()))
    left = int(size - floor)
    lucky = sorted(quotas, key=lambda state: -(quotas[state] % 1))[:left]
    yield f"{int(total):,} people, so {int(show(total / size)):,} people a seat"
    yield ", ".join(f"{state} {float(quota):.2f}" for state, quota in quotas.items())
    yield f"{floor} seats. The {left} left go to the largest remainders: {', '.join(lucky)}."
    yield ", ".join(f"{state} {int(quota) + (state in lucky)}" for state, quota in quotas.items())


def paint(statement):
    mixes = rows(statement)
    shares = score(mixes, lambda blue, white: blue / (blue + white))
    yield ", ".join(f"{name} {percent(share)}" for name, share in shares.items())
    yield f"lightest: {ranking(shares)}\n"
    yield f"most blue picks {highest(score(mixes, lambda blue, _: blue))},"
    yield f"least white picks {lowest(score(mixes, lambda _, white: white))}."
    excess = score(mixes, sub)
    yield f"minus white ties {highest(excess)},"
    one, other = re.search(r"Mixes (\w) and (\w) come out exactly the same", statement).groups()
    assert shares[one] == shares[other]
    assert excess[one] != excess[other]
    yield f"different numbers to {one} and {other},"


def sale(statement):
    def change(cell):
        (size,) = numbers(cell)
        return {"up": size, "down": -size}[cell.split()[0]] / 100

    shops = {name: [change(cell) for cell in cells] for name, *cells in table(statement)[1:]}
    final = score(shops, lambda *changes: prod(1 + each for each in changes))
    for name, (first, second) in shops.items():
        yield (
            rf"{name}: ${show(1 + first)} \times {show(1 + second)} = {show(final[name])}$, "
            f"so down {percent(1 - final[name])}"
        )
    yield f"cheapest at {lowest(final)}."
    added = score(shops, add)
    yield f"ties {lowest(added)} as cheapest, and makes {highest(added)} the dearest"


def hill_ride(statement):
    riders = rows(statement)
    # Any length would do. This one takes an hour at the top speed.
    road = max(map(max, riders.values()))
    yield f"take {road} km each way"
    steady = score(riders, lambda up, down: 2 * road / (road / up + road / down))
    for name, (up, down) in riders.items():
        assert steady[name] == harmonic_mean([up, down])
        yield (
            f"{name}: {show(road / up)} h up and {show(road / down)} h down, so {2 * road} km "
            f"in {show(road / up + road / down)} h is {show(steady[name])} km/h"
        )
    yield f"in the order {ranking(steady)}."
    added = score(riders, add)
    yield f"puts {highest(added)} first and ties {tied(added)}:"
