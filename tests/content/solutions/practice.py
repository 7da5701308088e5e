"""The short problems that have an `answer`. Each function gets the statement alone."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from math import hypot

from tests.content.solutions.shared import given, numbers, rows, show


@dataclass(frozen=True)
class Worked:
    answer: Fraction
    errors: list[Fraction]  # What each of the common errors leads to, in their order.
    phrases: list[str]  # That the solution must contain.


def bike_price(statement):
    percent, now = numbers(statement)
    off = percent / 100
    old = now / (1 - off)
    working = rf"${now} \div {show(1 - off)} = {old}$"
    phrases = [f"is {100 - percent}% of", working, f"was £{old}"]
    return Worked(old, [now * (1 + off), now * (1 - off), now / off], phrases)


def fruit_punch(statement):
    juice, water, total = numbers(statement)
    parts = juice + water
    part = total / parts
    phrases = [
        f"are {parts} equal parts",
        rf"${total} \div {parts} = {part}$",
        rf"${water} \times {part} = {water * part}$",
        f"uses {water * part} ml",
    ]
    return Worked(water * part, [total * juice / water, juice * part, total / water], phrases)


def taxi_fare(statement):
    start, rate, fare = numbers(statement)
    length = (fare - start) / rate
    phrases = [
        f"${start} + {show(rate)}d = {fare}$",
        f"costs £{fare - start}",
        rf"${fare - start} \div {show(rate)} = {length}$",
        f"is {length} km",
    ]
    return Worked(length, [fare / rate, (fare + start) / rate, fare / (start + rate)], phrases)


def matchsticks(statement):
    sticks = {int(squares): count for squares, (count,) in rows(statement).items()}
    (step,) = {sticks[squares + 1] - sticks[squares] for squares in list(sticks)[:-1]}
    extra, row, last = sticks[1] - step, given(r"\d+ squares", statement), max(sticks)
    needed = step * row + extra
    phrases = [
        f"adds {step} matchsticks",
        f"${step}n + {extra}$",
        rf"${step} \times {row} + {extra} = {needed}$",
        f"needs {needed} matchsticks",
    ]
    return Worked(needed, [sticks[1] * row, step * row, sticks[last] * row / last], phrases)


def shortcut(statement):
    length, width = numbers(statement)
    around, across = length + width, Fraction(hypot(length, width))
    phrases = [
        f"${length} + {width} = {around}$",
        rf"$\sqrt{{{length**2 + width**2}}} = {across}$",
        f"${around} - {across} = {around - across}$",
        f"walks {around - across} m further",
    ]
    return Worked(around - across, [across, Fraction(0), around - length], phrases)


def aquarium(statement):
    length, width, height, litres, per_litre = numbers(statement)
    volume, base = litres * per_litre, length * width
    depth = volume / base
    phrases = [
        f"is {volume} cubic",
        rf"${length} \times {width} = {base}$",
        rf"${volume} \div {base} = {depth}$",
        f"is {depth} cm deep",
    ]
    return Worked(depth, [litres / base, volume / (length + width), height - depth], phrases)


def last_quiz(statement):
    *marks, mean = numbers(statement)
    count, known = len(marks), sum(marks)
    total = (count + 1) * mean
    phrases = [
        rf"${count + 1} \times {mean} = {total}$",
        f"four total {known}",
        f"${total} - {known} = {total - known}$",
        f"mark is {total - known}",
    ]
    return Worked(total - known, [mean, 2 * mean - known / count, count * mean - known], phrases)


def two_socks(statement):
    red, blue = numbers(statement)
    socks = red + blue
    pairs = list(permutations("r" * int(red) + "b" * int(blue), 2))
    both = Fraction(pairs.count(("r", "r")), len(pairs))
    first = red / socks
    errors = [first**2, first * (red - 1) / socks, first + (red - 1) / (socks - 1)]
    phrases = [f"probability {first}", f"probability {red - 1}/{socks - 1}", f"is {both}"]
    return Worked(both, errors, phrases)
