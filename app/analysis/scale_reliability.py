"""How well the items of each test and subscale agree."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from app.analysis.estimates import ItemStatistics, ScaleReliability
from app.analysis.observations import OutcomeData
from app.analysis.reading.item_scores import ItemScores
from app.analysis.reading.sessions import in_order
from app.stats.scales import alpha_and_items


def reliabilities_of(data: OutcomeData, scores: ItemScores) -> Iterator[ScaleReliability]:
    """Over the analysed students of all conditions, for each lesson and form."""
    forms = defaultdict(list)
    for row in data.rows:
        if own := scores.get((row.student, row.lesson, row.outcome)):
            forms[row.lesson, row.form].append(own)
    for (lesson, form), students in forms.items():
        names = in_order((), (name for own in students for name in own))
        table = np.array([[own.get(name, np.nan) for name in names] for own in students], float)
        alpha, items = alpha_and_items(table)
        yield ScaleReliability(
            outcome=form,
            lesson=lesson,
            students=len(students),
            alpha=alpha,
            items=tuple(
                ItemStatistics(item=name, **vars(item))
                for name, item in zip(names, items, strict=True)
            ),
        )
