"""`stratl study ...`: a study's file and its state."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.arguments import AsJson, StudySlug
from app.cli.students import codes, consent, covariates, release, remove, withdraw
from app.study.languages import Language

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

    from app.db.events import Act
    from app.db.tables import Study

commands = typer.Typer(help="Work with a study.", no_args_is_help=True, rich_markup_mode=None)

StudyFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A study's YAML file, or - for standard input.")
]
Embedded = Annotated[
    bool, typer.Option("--embedded", help="Confirm that students get the embedded model.")
]


@commands.command()
def template(
    name: Annotated[
        str,
        typer.Argument(
            metavar="[NAME]", help="A template's name. An unknown one lists the choices."
        ),
    ] = "",
    language: Annotated[
        Language, typer.Option(help="Only the paper's study is translated.")
    ] = "en",
) -> None:
    """Print a template's file, to start from. With no name, it is the paper's study."""
    from app.study.gallery import PAPER, template_file

    _print_file(template_file(name or PAPER, language))


@commands.command()
def create(
    file: StudyFile,
    slug: Annotated[str, typer.Option(help="A slug in place of the file's own.")] = "",
) -> None:
    """Make a draft study from its file, and print its slug.

    Every researcher can see the draft.
    """
    from app.cli.study_file import create_from

    print(made := create_from(file, slug))
    print(f"It is a draft. Its codes work after `stratl study open {made}`.", file=sys.stderr)


@commands.command()
def show(slug: StudySlug) -> None:
    """Print a study's file, with its figures at the end."""
    from app.cli.database import on_study
    from app.staff.studies.store import file_of

    _print_file(on_study(slug, lambda db, study, act: file_of(db, study)))


@commands.command()
def amend(
    slug: StudySlug,
    file: StudyFile,
    reason: Annotated[
        str, typer.Option(help="Why it is changed. It is needed once the study is frozen.")
    ] = "",
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Also take today's materials, prompts and provider.")
    ] = False,
    embedded: Embedded = False,
) -> None:
    """Replace a study's file, and print its design's hash.

    For a frozen study this is an amendment: a new version, which holds for every lesson that a
    student begins afterwards. Only the keys that you change are changed. It prints what the
    analysis will pool or compare.
    """
    from app.cli.study_file import amend_from

    print(amend_from(slug, file, reason, refresh=refresh, embedded=embedded))


@commands.command("list")
def list_studies(as_json: AsJson = False) -> None:
    """List the studies, with their states and the hashes of those that are frozen."""
    from app.cli.database import in_database
    from app.staff.studies.store import listing

    rows = in_database(lambda db, act: listing(db))
    if as_json:
        print(json.dumps({"studies": rows}))
        return
    widest = max((len(row["slug"]) for row in rows), default=0)
    for row in rows:
        print(f"{row['slug']:<{widest}}  {row['state']:<6}  {row['hash']}".rstrip())


@commands.command()
def pilot(slug: StudySlug) -> None:
    """Let a draft's codes work. Their sessions are kept apart as pilot data."""
    from app.cli.database import on_study
    from app.settings import load_settings
    from app.staff.studies.lifecycle import start_pilot

    on_study(slug, lambda db, study, act: start_pilot(db, study, load_settings(), act))


@commands.command("open")
def open_to_students(slug: StudySlug, embedded: Embedded = False) -> None:
    """Freeze the design, let students in, and print the design's hash.

    It prints what each condition gets to standard error. A closed study may be opened again.
    """
    from app.cli.database import on_study
    from app.settings import load_settings
    from app.staff.studies.lifecycle import open_study
    from app.staff.studies.store import design_now
    from app.study.conditions.arm_words import arms_in_words

    async def open_and_describe(db: "AsyncSession", study: "Study", act: "Act") -> str:
        settings = load_settings()
        frozen = await open_study(db, study, settings, act, embedded_confirmed=embedded)
        design = await design_now(db, study, settings)
        print(arms_in_words(design.help_by_condition), file=sys.stderr)
        if design.entry == "link":
            query = f"?{design.id_parameter}=ID" if design.id_parameter else ""
            link = f"{settings.public_url or ''}/join/{study.slug}{query}"
            print(f"Participants come by {link}", file=sys.stderr)
        return frozen

    print(on_study(slug, open_and_describe))


@commands.command()
def close(slug: StudySlug) -> None:
    """Let no more students start, and say who has not finished. A pilot becomes a draft again."""
    from app.cli.database import on_study
    from app.staff.studies.lifecycle import close_study
    from app.staff.studies.unfinished import unfinished_in

    async def close_and_look(db: "AsyncSession", study: "Study", act: "Act") -> list[str]:
        await close_study(db, study, act)
        return await unfinished_in(db, study, act.at)

    for sentence in on_study(slug, close_and_look):
        print(sentence, file=sys.stderr)


@commands.command()
def key(slug: StudySlug) -> None:
    """Print the key from outside ids to participants, as CSV. Keep it apart from the data."""
    from app.cli.database import on_study
    from app.staff.studies.outside_ids import key_file

    _print_file(on_study(slug, key_file))


for command in (codes, remove, covariates, consent, release, withdraw):
    commands.command()(command)


def _print_file(text: str) -> None:
    # Whatever the terminal's encoding, so that the file reads back the same.
    sys.stdout.buffer.write(text.encode())
