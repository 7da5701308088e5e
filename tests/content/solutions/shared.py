"""Reads the givens from a statement, and words results as the solutions do.

Each topic's module beside this one has a function for each problem, named after its id. The
function gets the statement alone, and yields the phrases that the solution must contain.
"""

import re
from fractions import Fraction


def table(statement):
    """The cells of the statement's table, with the heading as the first row."""
    lines = [line for line in statement.split("\n") if line.startswith("|")]
    heading, _, *body = [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]
    return [heading, *body]


def numbers(*texts):
    found = re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", " ".join(texts))
    return [Fraction(number.replace(",", "")) for number in found]


def given(pattern, statement):
    """The number that the pattern's one match holds."""
    (match,) = re.findall(pattern, statement)
    (number,) = numbers(match)
    return number


def rows(statement):
    return {name: numbers(*cells) for name, *cells in table(statement)[1:]}


def columns(statement):
    return {name: numbers(*cells) for name, *cells in zip(*table(statement), strict=True)}


def score(cases, measure):
    return {name: measure(*givens) for name, givens in cases.items()}


def show(number):
    """A decimal. It refuses to round, so that a solution cannot pass off a rounding as exact."""
    text = f"{float(number):g}"
    assert abs(float(text) - number) < 1e-9
    return text


def percent(share):
    return f"{show(share * 100)}%"


def listed(names):
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _scoring(scores, value):
    return [name for name in scores if scores[name] == value]


# These two name everyone who shares the place, so that an unplanned tie changes the phrase.
def highest(scores):
    return listed(_scoring(scores, max(scores.values())))


def lowest(scores):
    return listed(_scoring(scores, min(scores.values())))


def _places(scores):
    return [_scoring(scores, value) for value in sorted(set(scores.values()), reverse=True)]


def tied(scores):
    (names,) = [names for names in _places(scores) if len(names) > 1]
    return listed(names)


def ranking(scores):
    """Highest first."""
    return ", ".join(listed(names) + " (tied)" * (len(names) > 1) for names in _places(scores))
