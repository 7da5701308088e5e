"""Find the study and the materials that a command of the lab names."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from app.content.bank_figures import bank_figure
from app.content.figure_files import read_with_figures
from app.content.problem import Problem, problem_file
from app.errors import UserError
from app.files.fields import SLUG
from app.files.mistakes import Mistakes
from app.files.pictures.picture import Picture
from app.files.yaml_documents import Document
from app.lab.runs.records import StudyTried
from app.lab.simulate.paper import simulated_study
from app.settings import Settings
from app.study.assembly import Library
from app.study.conditions.condition_file import ConditionFile, load_condition
from app.study.design import Design
from app.study.gathering import gathered
from app.study.protocol import Protocol
from app.text.figures import figures_within
from app.tutor.strategies.strategy import load_strategy

Material = TypeVar("Material")


@dataclass(frozen=True)
class Source:
    protocol: Protocol
    frozen: Design | None = None
    stored: StudyTried | None = None  # If it is in the database.
    document: Document | None = None

    @contextlib.contextmanager
    def explaining(self, *, changed: bool) -> Iterator[None]:
        """A file's lines are named, unless the command `changed` the lists that they are of."""
        lines = self.document.with_lines() if self.document and not changed else None
        try:
            with lines or contextlib.nullcontext():
                yield
        except Mistakes as mistakes:
            raise UserError("\n".join(map(str, mistakes.found))) from None


def study_named(given: str, settings: Settings) -> Source:
    if not given:
        return Source(simulated_study())
    if re.fullmatch(SLUG, given) and not Path(given).is_file():
        return _stored(given, settings)
    document = read_with_figures(Path(given))
    return Source(gathered(document, Path(given).parent), document=document)


def pictures_for(written: Any, read: Mapping[str, Picture], settings: Settings) -> list[Picture]:
    """Those that its texts name, from the files that were `read`, or else from the database."""
    named = [figure for figure in figures_within(written) if not bank_figure(figure)]
    found = [read[figure] for figure in named if figure in read]
    if len(found) < len(named) and _has_data(settings):
        from app.cli.database import in_database
        from app.db.figures import pictures_named_in

        found += in_database(lambda db, act: pictures_named_in(db, written))
    return found


def library_for(settings: Settings, pictures: dict[str, Picture] | None = None) -> Library:
    """Bundled materials and files, and then those that staff have saved.

    The pictures of problems' files are added to `pictures`.
    """

    def load_problem(name: str) -> Problem:
        document = problem_file(name)
        if pictures is not None:
            pictures.update(document.pictures)
        return document.read(Problem)

    @cache
    def saved() -> Library:
        from app.cli.database import in_database
        from app.staff.materials.store import library

        return in_database(lambda db, act: library(db))

    def finder(load: Callable[[str], Material], kind: str) -> Callable[[str], Material]:
        @cache  # Standard input can be read only once.
        def find(name: str) -> Material:
            try:
                return load(name)
            except UserError:
                if Path(name[:200]).exists() or not (
                    re.fullmatch(SLUG, name) and _has_data(settings)
                ):
                    raise
            found: Material = getattr(saved(), kind)(name)
            return found

        return find

    return Library(
        condition=finder(_condition_file, "condition"),
        strategy=finder(load_strategy, "strategy"),
        problem=finder(load_problem, "problem"),
    )


def _condition_file(name: str) -> ConditionFile:
    condition_file = load_condition(name)
    beside = Path(name).parent / condition_file.strategy
    is_file = (
        condition_file.strategy.lower().endswith((".yaml", ".yml", ".json")) and beside.is_file()
    )
    return (
        condition_file.model_copy(update={"strategy": str(beside)}) if is_file else condition_file
    )


def _has_data(settings: Settings) -> bool:
    return bool(settings.database_url) or any(settings.data_dir.glob("*.sqlite*"))


def _stored(slug: str, settings: Settings) -> Source:
    from sqlalchemy.ext.asyncio import AsyncSession

    from app.cli.database import on_study
    from app.db.events import Act
    from app.db.tables import Study
    from app.lab.simulate.setup import as_it_runs

    async def read(db: AsyncSession, study: Study, act: Act) -> Source:
        return Source(
            *await as_it_runs(db, study, settings), stored=StudyTried(study.slug, study.key)
        )

    return on_study(slug, read)
