from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import lcm
from operator import mul, sub, truediv

from tests.content.solutions.shared import (
    given,
    highest,
    lowest,
    numbers,
    percent,
    rows,
    score,
    show,
    table,
    tied,
)


def dice_game(statement):
    players = rows(statement)
    assert "two ordinary, fair dice" in statement
    faces = range(1, 7)
    ways = Counter(abs(one - other) for one, other in product(faces, repeat=2))
    assert sorted(gap for gaps in players.values() for gap in gaps) == sorted(ways)
    yield f"{ways.total()} equally likely pairs"
    yield ", ".join(f"{gap} has {ways[gap]}" for gap in sorted(ways))
    wins = score(players, lambda *gaps: sum(ways[gap] for gap in gaps))
    yield ", ".join(f"{name} {count}/{ways.total()}" for name, count in wins.items())
    yield f"not fair: {highest(wins)} is most likely"
    yield f"Counting scores ties {tied(score(players, lambda *gaps: len(gaps)))}."
    unordered = Counter(high - low for low, high in combinations_with_replacement(faces, 2))
    yield f"gives {unordered.total()} pairs"
    naive = score(players, lambda *gaps: sum(unordered[gap] for gap in gaps))
    yield f"wrongly picks {highest(naive)}."


def lucky_dip(statement):
    prizes = numbers(*table(statement)[0])
    bags = rows(statement)
    tokens = score(bags, lambda *counts: sum(map(mul, counts, prizes)))
    expected = {name: tokens[name] / sum(counts) for name, counts in bags.items()}
    for name, counts in bags.items():
        yield (
            f"{name}: {tokens[name]} tokens on {sum(counts)} tickets, "
            f"so {show(expected[name])} a go"
        )
    yield f"So {highest(expected)} is best"
    top, blank = prizes.index(max(prizes)), prizes.index(0)
    yield f"top prize picks {highest(score(bags, lambda *counts: counts[top] / sum(counts)))},"
    yield f"any prize picks {lowest(score(bags, lambda *counts: counts[blank] / sum(counts)))},"
    yield f"the tokens picks {highest(tokens)}."


def unfinished(statement):
    sweets = given(r"\d+ sweets", statement)
    games = rows(statement)
    for name, (target, leader, other) in games.items():
        needs, other_needs = int(target - leader), int(target - other)
        # This many more tosses always take exactly one of the players to the target.
        futures = list(product("HT", repeat=needs + other_needs - 1))
        chance = Fraction(sum(tosses.count("H") >= needs for tosses in futures), len(futures))
        yield (
            f"{name}: the leader needs {needs} and the other {other_needs}; chance {chance}; "
            f"shares {chance * sweets} and {(1 - chance) * sweets}"
        )
    points = score(games, lambda _, *scored: scored)
    yield f"the lead treats {tied(score(points, sub))} alike"
    yield f"points scored treats {tied(score(points, truediv))} alike"


def egg_scanner(statement):
    farms = score(rows(statement), lambda *percentages: [each / 100 for each in percentages])
    beeps = score(farms, lambda cracked, hit, alarm: (cracked * hit, (1 - cracked) * alarm))
    batch = lcm(*(share.denominator for shares in beeps.values() for share in shares))
    yield f"Imagine {batch} eggs"
    chances = score(beeps, lambda true, false: true / (true + false))
    for name, (cracked, *_) in farms.items():
        true, false = (batch * share for share in beeps[name])
        yield (
            f"{name}: beeps for {true} of {batch * cracked} cracked "
            f"and {false} of {batch * (1 - cracked)} good; "
            f"{true}/{true + false} is {percent(chances[name])}"
        )
    yield f"the egg at {highest(chances)} is most likely"
    yield f"for cracked eggs picks {highest(score(farms, lambda cracked, hit, alarm: hit))},"
    right = score(farms, lambda cracked, hit, alarm: cracked * hit + (1 - cracked) * (1 - alarm))
    yield f"accuracy picks {highest(right)},"
    yield f"of cracked eggs picks {highest(score(farms, lambda cracked, hit, alarm: cracked))}."
    yield f"good eggs ties {lowest(score(farms, lambda cracked, hit, alarm: alarm))}."
