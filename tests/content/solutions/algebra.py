from fractions import Fraction
from itertools import count, product

from tests.content.solutions.shared import (
    columns,
    given,
    highest,
    lowest,
    numbers,
    rows,
    score,
    show,
    table,
)


def tanks(statement):
    readings = rows(statement)
    rises = score(readings, lambda before, start, after, end: after - before)
    waits = score(readings, lambda before, start, after, end: end - start)
    rates = {name: rises[name] / waits[name] for name in readings}
    for name, rate in rates.items():
        yield f"{name}: {rises[name]} cm in {waits[name]} min, so {show(rate)} cm a minute"
    yield f"rises fastest in {highest(rates)}."
    deepest = score(readings, lambda before, start, after, end: max(before, after))
    yield f"greatest depth picks {highest(deepest)},"
    yield f"biggest rise picks {highest(rises)},"
    from_empty = score(readings, lambda before, start, after, end: after / end)
    yield f"its time picks {highest(from_empty)}."


def receipts(statement):
    vans = {}
    for van, *cells in table(statement)[1:]:
        vans.setdefault(van, []).append([int(number) for number in numbers(*cells)])
    wrap_prices, totals = {}, {}
    for van, (first, second) in vans.items():
        # Every pair of prices in steps of ten pence, as a check on the elimination.
        ((wrap, juice),) = [
            (wrap, juice)
            for wrap, juice in product(range(0, 1000, 10), repeat=2)
            if all(w * wrap + j * juice == 100 * paid for w, j, paid in (first, second))
        ]
        ((times, item),) = [(second[i] // first[i], 1 - i) for i in (0, 1) if second[i] > first[i]]
        left = [times * one - other for one, other in zip(first, second, strict=True)]
        assert left[1 - item] == 0
        yield (
            f"{van}: {times} times the first receipt, minus the second, "
            f"leaves {left[item]} {('wraps', 'juices')[item]} for £{left[-1]}. "
            f"A wrap is £{wrap / 100:.2f} and a juice is £{juice / 100:.2f}."
        )
        wrap_prices[van] = wrap
        totals[van] = [sum(pair) for pair in zip(first, second, strict=True)]
    yield f"So {lowest(wrap_prices)} sells the cheaper wrap"
    yield f"its items wrongly picks {lowest(score(totals, lambda w, j, paid: paid / (w + j)))},"
    yield f"its wraps picks {lowest(score(totals, lambda w, _, paid: paid / w))}."


def followers(statement):
    counts = columns(statement)
    weeks, maya, noah = counts["Week"], counts["Maya"], counts["Noah"]
    target, now = given(r"week \d+", statement), weeks[-1]
    gain = (maya[-1] - maya[0]) / now
    factor = (noah[-1] / noah[0]) ** (1 / now)

    def forecast(week):
        return {"Maya": maya[0] + gain * week, "Noah": noah[0] * factor**week}

    for row, week in enumerate(weeks):
        assert all(abs(fit - counts[name][row]) <= 1 for name, fit in forecast(week).items())
    then = forecast(target)
    yield (
        f"Maya gains about {show(gain)} a week: ${maya[0]} + {show(gain)}n$ in week $n$, "
        f"or {show(then['Maya'])} in week {target}"
    )
    yield (
        rf"Noah grows about {show(factor)} times a week: ${noah[0]} \times {show(factor)}^n$, "
        f"or about {round(then['Noah'])} in week {target}"
    )
    overtakes = next(week for week in count() if highest(forecast(week)) == highest(then))
    yield f"expect {highest(then)} to lead, from week {overtakes}"
    by_mean, by_latest = (
        noah[-1] + weekly * (target - now)
        for weekly in ((noah[-1] - noah[0]) / now, noah[-1] - noah[-2])
    )
    (naive,) = {highest(then | {"Noah": guess}) for guess in (by_mean, by_latest)}
    yield f"only {show(by_mean)}, and his latest gain gives only {by_latest}; both pick {naive}."


def go_kart(statement):
    times, distances = columns(statement).values()
    line, limit = given(r"\d+ seconds", statement), given(r"[\d.]+ m/s", statement)
    (power,) = [power for power in range(5) if [time**power for time in times] == distances]
    yield f"$d = t^{power}$"

    def speed(start, end):
        return (end**power - start**power) / (end - start)

    def verdict(speed):
        return "over" if speed > limit else "under"

    for places in range(3):
        step = Fraction(1, 10**places)
        yield (
            f"Over {show(step)} s: {show(speed(line - step, line))} m/s just before the line, "
            f"{show(speed(line, line + step))} m/s just after"
        )
    derivative = power * line ** (power - 1)
    yield f"close in on {derivative} m/s, so she was {verdict(derivative)} the limit"
    so_far, whole = speed(times[0], line), speed(times[0], times[-1])
    (naive,) = {verdict(so_far), verdict(whole)}
    yield f"line is {so_far} m/s, and over the whole video it is {whole} m/s: both are {naive}"
