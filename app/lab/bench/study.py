"""The benchmark's own database: it never touches a real study's tables."""

import contextlib
import itertools
import secrets
from collections.abc import AsyncIterator, Sequence
from datetime import timedelta

from pydantic import SecretStr
from sqlalchemy import insert, select, text, update
from sqlalchemy.exc import DBAPIError

from app.clock import utc_now
from app.db.database import Database
from app.db.studies import add_class, add_participants, create_study
from app.db.tables import Session, Turn, new_id
from app.lab.bench.model import script
from app.llm.chat import Ending
from app.settings import Settings
from app.study.design import Design

CLASS_SIZE = 32


@contextlib.asynccontextmanager
async def own_schema(settings: Settings) -> AsyncIterator[SecretStr | None]:
    """The address of a new schema in the settings' Postgres, which is dropped afterwards."""
    if settings.database_url is None:
        yield None
        return
    database, schema = Database(settings), f"stratl_bench_{secrets.token_hex(4)}"
    async with contextlib.aclosing(database):
        try:
            async with database.write() as db:
                await db.execute(text(f"CREATE SCHEMA {schema}"))
        except DBAPIError as error:
            raise database.unusable(error) from None
        try:
            options = f"{database.url.query.get('options', '')} -csearch_path={schema}".strip()
            url = database.url.update_query_dict({"options": options})
            yield SecretStr(url.render_as_string(hide_password=False))
        finally:
            async with database.write() as db:
                await db.execute(text(f"DROP SCHEMA {schema} CASCADE"))


async def enrol(
    database: Database, designs: Sequence[tuple[Design, int]], students: int
) -> list[str]:
    """The login codes of new studies, which share the students by their weights.

    They have both limits set, so that checking them is timed.
    """
    placed: list[tuple[float, str]] = []
    now, left, weights = utc_now(), students, sum(weight for _, weight in designs)
    async with database.write() as db:
        for number, (design, weight) in enumerate(designs):
            study = await create_study(db, f"bench-{number}", design, now)
            study.token_budget, study.messages_a_minute = 2_000_000_000, 100
            own = round(left * weight / weights)
            left, weights = left - own, weights - weight
            for seated in range(0, own, CLASS_SIZE):
                ids = [new_id("p") for _ in range(min(CLASS_SIZE, own - seated))]
                in_class = await add_participants(db, await add_class(db, study, "", now), ids, now)
                placed += [((seated + n) / own, each.code) for n, each in enumerate(in_class)]
    # So the first students, and the last, are of every study.
    return [code for _, code in sorted(placed)]


async def add_earlier_turns(database: Database, count: int) -> None:
    """To every session, as if each had been chatting for a while."""
    then = utc_now() - timedelta(minutes=5)
    alike = {"sent_at": then, "asked_at": then, "replied_at": then, "attempt": 1}
    alike_text = {"tutor_text": script().reply, "justification": script().justification}
    said = itertools.islice(itertools.cycle(script().messages.items()), count)
    turns = [
        {"number": number, "revision": number, "send_id": str(number), "student_text": message}
        | {"features": features, "reply_status": Ending.COMPLETE.value, **alike, **alike_text}
        for number, (message, features) in enumerate(said, 1)
    ]
    async with database.write() as db:
        for session_id in (await db.scalars(select(Session.id))).all():
            await db.execute(insert(Turn), [{"session_id": session_id, **it} for it in turns])
        await db.execute(update(Session).values(revision=Session.revision + count))
