"""What a run will cost, and what it did.

An estimate takes every conversation to its last turn, and guesses what the models will write. It
leaves out a guard's further tries, and hidden reasoning.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from app.errors import UserError
from app.frozen import Frozen
from app.lab.runs.experiment import Experiment, RunItem
from app.lab.runs.records import Prices, Used, price_of
from app.render.report import Table
from app.render.wording import number

_AMOUNT = r"\s*[$€£]?\s*(\d{1,5}(?:[.,]\d{1,6})?|\.\d{1,6})\s*"
_PRICE = re.compile(rf"(?:(.+)=)?{_AMOUNT}/{_AMOUNT}")


class Spending(Used):
    cost: float | None  # None if the model's price is not known.


class Bill(Frozen):
    parts: tuple[Spending, ...]

    @property
    def cost(self) -> float | None:
        costs = [it.cost for it in self.parts if it.cost is not None]
        return sum(costs) if len(costs) == len(self.parts) else None

    def table(self, caption: str, *notes: str) -> Table:
        def row(role: str, model: str, parts: Sequence[Spending]) -> tuple[str, ...]:
            sums = (sum(getattr(it, key) for it in parts) for key in ("calls", "read", "written"))
            return role, model, *(f"{it:,}" for it in sums), money(Bill(parts=tuple(parts)).cost)

        rows = [row(it.role, it.model, [it]) for it in self.parts]
        return Table(
            name="cost",
            caption=caption,
            header=("Role", "Model", "Calls", "Tokens read", "Tokens written", "Cost"),
            rows=(*rows, *[row("all", "", self.parts)] * (len(rows) != 1)),
            labels=2,
            notes=notes,
        )


def money(cost: float | None) -> str:
    return "no price" if cost is None else number(cost, 4 if 0 < cost < 0.1 else 2)


def read_prices(given: Iterable[str]) -> dict[str, tuple[float, float]]:
    prices = {}
    for each in given:
        if not (price := _PRICE.fullmatch(each[:300])):
            raise UserError(
                f"{each[:80]!r} is not a price. Write those of a million tokens read and written, "
                "as 0.50/2 for every model or as NAME=0.50/2 for one."
            )
        read, written = (float(price[it].replace(",", ".")) for it in (2, 3))
        prices[(price[1] or "").strip()] = (read, written)
    return prices


def bill(experiment: Experiment, used: Iterable[Used], prices: Prices) -> Bill:
    sums: dict[tuple[str, str], Sequence[int]] = defaultdict(lambda: (0, 0, 0))
    for it in used:
        calls, read, written = sums[it.role, it.model]
        sums[it.role, it.model] = calls + it.calls, read + it.read, written + it.written
    parts = []
    for (role, model), (calls, read, written) in sums.items():
        free = role in experiment.models and experiment.models[role].embedded
        price = (0, 0) if free else price_of(model, prices)
        cost = (read * price[0] + written * price[1]) / 1e6 if price else None
        parts.append(
            Spending(role=role, model=model, calls=calls, read=read, written=written, cost=cost)
        )
    return Bill(parts=tuple(parts))


def supposed_in(items: Iterable[RunItem]) -> list[str]:
    return sorted({it.supposes for item in items for it in item.expected} - {""})


def estimate(experiment: Experiment, items: Iterable[RunItem], prices: Prices) -> Bill:
    used = (
        Used(
            role=it.role,
            model=it.model or experiment.models[it.role].name,
            calls=it.calls,
            read=it.read,
            written=it.written,
        )
        for item in items
        for it in item.expected
    )
    return bill(experiment, used, prices)
