"""The simulated class in the database, and the account that its teacher borrows."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, exists, func, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncSession

from app.clock import utc_now
from app.db.database import Database
from app.db.events import Act, Kind
from app.db.studies import add_participants, current_version, find_study
from app.db.tables import (
    Account,
    ClassTeacher,
    Link,
    Participant,
    Role,
    SchoolClass,
    SignIn,
    new_id,
)
from app.errors import UserError
from app.lab.rehearse.settings import RehearsalSettings
from app.loop import uninterrupted
from app.staff.studies.store import is_frozen, lock, try_out
from app.tokens import hash_token, new_token

# No person's username has a capital.
TEACHER_IS = "Simulated teacher"
# It is renewed while the rehearsal runs, so a kill leaves a sign-in for this long at most.
SIGN_IN_LASTS = timedelta(seconds=45)


@dataclass(frozen=True)
class TeacherSignIn:
    account_id: str
    token: str
    form_token: str


@contextlib.asynccontextmanager
async def borrowed_account(database: Database) -> AsyncIterator[TeacherSignIn]:
    """It never has a password, and its token is only in this process's memory."""
    own, now = TeacherSignIn(new_id("a"), new_token(), new_token()), utc_now()

    async def sign_in() -> None:
        async with database.write() as db:
            named = {"id": own.account_id, "username": f"{TEACHER_IS} {own.account_id}"}
            db.add(Account(**named, role=Role.TEACHER, form_token=own.form_token, created_at=now))
            await db.flush()
            lasting = {"account_id": own.account_id, "expires_at": now + SIGN_IN_LASTS}
            db.add(SignIn(token_hash=hash_token(own.token), **lasting))

    async def renew() -> None:
        async with database.write() as db:
            mine = update(SignIn).filter_by(account_id=own.account_id)
            await db.execute(mine.values(expires_at=utc_now() + SIGN_IN_LASTS))

    async def keep_renewing() -> None:
        while True:
            await asyncio.sleep(SIGN_IN_LASTS.seconds / 5)
            with contextlib.suppress(OperationalError):
                await uninterrupted(renew())

    renewing = asyncio.create_task(keep_renewing())
    try:
        await uninterrupted(sign_in())
        yield own
    finally:
        renewing.cancel()
        async with database.write() as db:
            lasting = (SignIn.account_id == Account.id) & (SignIn.expires_at > utc_now())
            # With those that killed rehearsals left.
            await _remove(db, (Account.id == own.account_id) | ~exists().where(lasting))


async def _remove(db: AsyncSession, which: ColumnElement[bool]) -> None:
    simulated = func.substr(Account.username, 1, len(TEACHER_IS)) == TEACHER_IS
    unused = select(Account.id).where(simulated, Account.password_hash.is_(None))
    ids = (await db.scalars(unused.where(which))).all()
    for table in (SignIn, Link, ClassTeacher):
        await db.execute(delete(table).where(table.account_id.in_(ids)))
    await db.execute(delete(Account).where(Account.id.in_(ids)))


async def seat_class(
    db: AsyncSession, run: RehearsalSettings, class_id: str, teacher: TeacherSignIn
) -> list[Participant]:
    """Made if it is new. In the order of their numbers."""
    study, act = await find_study(db, run.study), Act(None, utc_now())
    await lock(db, study)
    if not is_frozen(study):
        await try_out(db, study, run.design, act)  # As a preview does.
    version = await current_version(db, study.id)
    if version is None or version.hash != run.design.hash():
        raise UserError(f"The design of {study.slug} has just changed. Start a new rehearsal.")
    if (school_class := await db.get(SchoolClass, class_id)) is None:
        name = f"Simulated class, {act.at:%Y-%m-%d %H:%M:%S}"
        own = {"id": class_id, "study_id": study.id, "name": name, "created_at": act.at}
        db.add(school_class := SchoolClass(**own, simulated=True))
        await db.flush()
        ids = [new_id("p") for _ in range(run.students)]
        for participant in await add_participants(db, school_class, ids, act.at):
            participant.guardian_consent = True
        act.record(db, study.id, Kind.CODES_MADE, f"{run.students} for {name}", class_id)
    elif not (school_class.simulated and school_class.study_id == study.id):
        raise UserError("This run's folder names a class that is not its own. Start a new one.")
    await _remove(db, Account.id.in_(select(ClassTeacher.account_id).filter_by(class_id=class_id)))
    db.add(ClassTeacher(class_id=class_id, account_id=teacher.account_id))
    seated = select(Participant).filter_by(class_id=class_id).order_by(Participant.number)
    return list(await db.scalars(seated))
