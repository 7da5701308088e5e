from statistics import correlation, mean, pstdev, pvariance

from tests.content.solutions.shared import (
    columns,
    given,
    highest,
    lowest,
    percent,
    ranking,
    rows,
    score,
    show,
    tied,
)


def consistency(statement):
    goals = columns(statement)
    del goals["Season"]
    variances = {name: pvariance(scored) for name, scored in goals.items()}
    for name, scored in goals.items():
        squares = sum((season - mean(scored)) ** 2 for season in scored)
        yield (
            f"{name}: mean {show(mean(scored))}, sum of squares {show(squares)}, "
            f"variance {show(variances[name])}"
        )
    yield f"So {lowest(variances)} is the most consistent"


def kiosk(statement):
    sales = {name.removesuffix(" sold"): sold for name, sold in columns(statement).items()}
    heat = sales.pop("Temperature (°C)")
    ((centre, _),) = {(mean(sold), pvariance(sold)) for sold in sales.values()}
    yield f"The mean temperature is {show(mean(heat))}"
    yield f"mean sales of {show(centre)} and the same spread"
    strength = {}
    for name, sold in sales.items():
        covariance = mean((x - mean(heat)) * (y - centre) for x, y in zip(heat, sold, strict=True))
        strength[name] = abs(covariance)
        yield f"{name}: covariance {show(covariance)}, correlation {show(correlation(heat, sold))}"
    yield f"least close: {ranking(strength)}."
    warmest, coolest = heat.index(max(heat)), heat.index(min(heat))
    yield f"coolest days ties {tied(score(sales, lambda *sold: sold[warmest] - sold[coolest]))}."


def trophy(statement):
    contests = columns(statement)
    del contests["Place"]
    above = score(contests, lambda *points: max(points) - mean(points))
    standard = {name: above[name] / pstdev(points) for name, points in contests.items()}
    for name, points in contests.items():
        yield (
            f"{name}: mean {show(mean(points))}, winner {show(above[name])} above, "
            f"standard deviation {show(pstdev(points))}, standard score {show(standard[name])}"
        )
    yield f"goes to the winner in {highest(standard)}."
    yield f"highest score picks {highest(score(contests, max))}."
    lead = score(contests, lambda first, second, *_: first - second)
    yield f"second place picks {highest(lead)},"
    yield f"above the mean picks {highest(above)},"
    ratio = score(contests, lambda *points: max(points) / mean(points))
    yield f"ratio to the mean picks {highest(ratio)}."


def film_night(statement):
    parts = rows(statement)
    seats = given(r"\d+ seats", statement)
    shares = score(parts, lambda _, asked, yes: yes / asked)
    coming = score(parts, lambda pupils, asked, yes: pupils * yes / asked)
    for name, (pupils, *_) in parts.items():
        yield f"{name}: {percent(shares[name])} of {pupils} is {show(coming[name])}"

    def hall(crowd):
        return "too small" if crowd > seats else "big enough"

    expected = sum(coming.values())
    yield f"about {show(expected)} pupils, so the hall is probably {hall(expected)}"
    school, asked, yes = map(sum, zip(*parts.values(), strict=True))
    pooled, plain = yes / asked, mean(shares.values())
    yield f"answers gives {percent(pooled)} of {school}, or {show(pooled * school)}"
    assert lowest(shares) == highest(score(parts, lambda _, asked, yes: asked))
    yield f"percentages gives {percent(plain)}, or {show(plain * school)}"
    (verdict,) = {hall(pooled * school), hall(plain * school)}
    yield f"Both suggest that the hall is {verdict}"
