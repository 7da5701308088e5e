"""The covariates from class lists and later files, as further columns of the participants."""

import re
from collections.abc import AsyncIterable, Mapping
from dataclasses import dataclass

from app.export.cells import plain
from app.export.columns import DECIMAL, PARTICIPANTS, TEXT, Cell, Column
from app.export.versions import Versions
from app.export.wide import variable_name

# Not 007, nor a long row of digits, which a number would change.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")


@dataclass(frozen=True)
class Covariates:
    columns: dict[str, Column]  # By the name in the design.

    def cells(self, given: Mapping[str, str] | None) -> list[Cell]:
        texts = ((given or {}).get(name) or None for name in self.columns)
        return [
            plain(float(text)) if text and column.type is DECIMAL else text
            for text, column in zip(texts, self.columns.values(), strict=True)
        ]


async def covariates_of(
    versions: Versions, stored: AsyncIterable[Mapping[str, str] | None]
) -> Covariates:
    """One is a number if all of its values are."""
    names = {name: 0 for design in versions.exported.values() for name in design.listed_covariates}
    in_words: set[str] = set()
    async for given in stored:
        names |= dict.fromkeys(given or {}, 0)  # A draft has them before it has a version.
        texts = (given or {}).items()
        in_words.update(name for name, text in texts if text and not _NUMBER.fullmatch(text))
    headings, variables, columns = {*PARTICIPANTS.header, *names}, set[str](), {}
    for name in names:
        heading = name
        if name in PARTICIPANTS.header:
            while heading in headings:
                heading = f"covariate_{heading}"
        variable = variable_name(f"cov_{name}", variables)
        note = f"Missing if not given, or withdrawn. In SPSS and Stata it is {variable}."
        kind = TEXT if name in in_words else DECIMAL
        columns[name] = Column(heading, kind, f"Covariate {name}", note, variable=variable)
    return Covariates(columns)
