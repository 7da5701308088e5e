"""`stratl score`"""

import asyncio
import json
import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.arguments import AsJson, StudySlug
from app.errors import UserError

if TYPE_CHECKING:
    from app.scoring.model_rater import ModelRating


def score(
    slug: StudySlug,
    model: Annotated[
        str, typer.Option(metavar="NAME", help="The model that scores. Default: STRATL_MODEL.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Have a model score the transcripts that it has not scored yet.

    Its scores are model-labelled. They are kept apart from people's, and an analysis uses them
    only when asked to.

    A run can be stopped, and the next goes on from there. It refuses any provider but the one that
    the study was frozen with, or the embedded model.
    """
    from app.scoring.rubric import HAS_A_SKETCH

    ratings = asyncio.run(_score(slug, model))
    failures = Counter(it.failure for it in ratings if it.failure)
    scored = len(ratings) - failures.total()
    void = sum(mark.void for it in ratings for mark in it.marks)
    if as_json:
        print(json.dumps({"model_labelled": scored, "void_marks": void, "failures": failures}))
        return
    print(f"Transcripts model-labelled: {scored}. Marks void for their quote: {void}.")
    for why, count in failures.items():
        advice = "People must rate these." if why == HAS_A_SKETCH else "Run this again to retry."
        print(f"Not scored ({why}): {count}. {advice}")


async def _score(slug: str, model: str) -> list["ModelRating"]:
    import contextlib

    from rich.console import Console
    from rich.progress import Progress

    from app.clock import utc_now
    from app.db.events import Act
    from app.db.migrate import open_database
    from app.db.studies import find_study
    from app.llm.connect import connect
    from app.scoring.model_run import ModelRater, start_run
    from app.settings import load_settings

    settings, ratings = load_settings(), []
    async with open_database(settings) as database:
        async with database.read() as db:
            await find_study(db, slug)  # Before the embedded model is fetched.
        async with contextlib.aclosing(connect(settings)) as provider:
            async with database.write() as db:
                study = await find_study(db, slug)
                run = await start_run(db, study, settings, model, Act(None, utc_now()))
            with Progress(console=Console(stderr=True), disable=not sys.stderr.isatty()) as bar:
                task = bar.add_task("Scoring", total=len(run.sessions))

                def keep(rating: "ModelRating") -> None:
                    ratings.append(rating)
                    bar.advance(task)

                rater = ModelRater(database, provider, utc_now, run, keep)
                await rater.score()
    if rater.fault:
        raise UserError(f"{rater.fault} What was scored is kept: run this again to go on.")
    return ratings
