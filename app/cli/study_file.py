"""A study's file at the command line: each mistake and warning comes with its line."""

import sys
from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncSession

from app.cli.database import in_database, on_study
from app.content.figure_files import read_with_figures
from app.db.events import Act
from app.db.figures import store_figures
from app.db.tables import Study
from app.files.yaml_documents import Document
from app.settings import load_settings
from app.staff.studies import store
from app.staff.studies.versions import amendment_to
from app.study.check import study_warnings
from app.study.design import Design
from app.study.gathering import gathered
from app.study.protocol import Protocol


def create_from(file: Path, slug: str) -> str:
    document = read_with_figures(file)
    if slug and isinstance(document.content, dict):
        document.content["slug"] = slug
    protocol = gathered(document, file.parent)

    async def create(db: AsyncSession, act: Act) -> str:
        await store_figures(db, document.pictures.values())
        with document.with_lines():
            design = await store.design_for(db, protocol, load_settings())
        await store.create(db, protocol, act)
        _warn(document, protocol, design, act)
        return protocol.slug

    return in_database(create)


def amend_from(slug: str, file: Path, reason: str, *, refresh: bool, embedded: bool) -> str:
    document = read_with_figures(file)
    protocol = gathered(document, file.parent)

    async def amend(db: AsyncSession, study: Study, act: Act) -> str:
        await store.lock(db, study)
        await store_figures(db, document.pictures.values())
        with document.with_lines():
            design = await store.design_for(db, protocol, load_settings(), study, refresh=refresh)
        if store.takes_amendments(study) and (made := await amendment_to(db, study, design)):
            changes = f"The report will say that version {made.version} {'; '.join(made.changes)}."
            print(changes, *made.consequences, sep="\n", file=sys.stderr)
        await store.change(db, study, protocol, design, act, reason, embedded_confirmed=embedded)
        _warn(document, protocol, design, act)
        return design.hash()

    return on_study(slug, amend)


def _warn(document: Document, protocol: Protocol, design: Design, act: Act) -> None:
    for place, text in study_warnings(protocol, design, act.at.date()):
        print(f"{document.name}, line {document.line(place)}: warning: {text}", file=sys.stderr)
