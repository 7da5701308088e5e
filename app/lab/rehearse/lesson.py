"""One run of the simulated class: the server, the teacher, and each student's visit."""

import asyncio
import contextlib
import hashlib
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import delete

from app.classroom.sight import why_it_cannot_see
from app.clock import utc_now
from app.db.database import Database
from app.db.migrate import open_database
from app.db.tables import Link, Participant, SchoolClass, new_id
from app.errors import UserError
from app.frozen import Frozen
from app.lab.harness.board import BoardClient
from app.lab.harness.browser import client
from app.lab.rehearse.desk import RehearsalDesk, SimulatedClass
from app.lab.rehearse.school_class import borrowed_account, seat_class
from app.lab.rehearse.server import check_board, check_server, own_server
from app.lab.rehearse.settings import RehearsalSettings
from app.lab.rehearse.student import RehearsingStudent
from app.lab.rehearse.teacher import SimulatedTeacher
from app.lab.rehearse.visit import Seen, Work, in_short, tablets_in
from app.lab.rehearse.ways import chat_minutes
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.experiment import ItemOutcome, Play, RunContext, RunItem
from app.lab.runs.lines import Lines
from app.lab.tutors.turns import TUTOR, Score
from app.llm.connect import connect
from app.llm.endpoint import is_loopback
from app.loop import uninterrupted
from app.scoring.model_rater import rate
from app.scoring.rubric import BlindTurn
from app.settings import Settings
from app.staff.accounts.links import first_link, link_path
from app.study.conditions.condition_file import is_embedded
from app.study.demo import DEMO
from app.study.hosts import moved_hosts
from app.tokens import hash_token

JUDGED_AT_ONCE = 4


class Seated(Frozen):
    """class.json: the class that a folder's run goes on with."""

    class_id: str
    settings: str  # A digest. A run that failed at once may be begun again with others.


@dataclass
class _Sitting:
    school_class: SimulatedClass
    slips: list[Participant]
    seen_before: dict[int, Seen]
    at_work: int
    sight: dict[str, str]
    _all_done: asyncio.Event = field(default_factory=asyncio.Event)
    _judging: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(JUDGED_AT_ONCE))

    async def play(self, item: RunItem, calls: Calls) -> ItemOutcome:
        number = int(item.id)
        seen = self.seen_before.get(number) or Seen(student=number)
        desk = RehearsalDesk(self.school_class, self.slips[number - 1], seen, calls)
        visit = await RehearsingStudent(desk).attend()
        self.at_work -= 1
        if not self.at_work:
            self._all_done.set()
        works = [
            work.model_copy(update={"score": await self._score(work, calls)})
            for work in visit.works
        ]
        visit = visit.model_copy(update={"works": tuple(works), "sight": self.sight})
        used = [spent for turn in visit.turns for spent in turn.used]
        return ItemOutcome(visit, [*visit.failures], in_short(visit), used)

    async def _score(self, work: Work, calls: Calls) -> Score | None:
        run = self.school_class.run
        said = [
            BlindTurn(it.number, it.text, it.attempts[-1].tutor_text, complete=True)
            for it in work.turns
            if it.answered
        ]
        if not (run.judge and said):
            return None
        await self._all_done.wait()  # Or the judge would use up the lesson's rate limit.
        problem, brief = run.design.problem(work.problem), run.models[JUDGE].embedded
        async with self._judging:
            rated = await rate(calls.of(JUDGE), run.judge, problem, said, brief=brief)
        return Score.of(rated, problem)


@contextlib.asynccontextmanager
async def holding_lesson(run: RehearsalSettings, context: RunContext) -> AsyncIterator[Play]:
    async with contextlib.AsyncExitStack() as held:
        database = await held.enter_async_context(open_database(context.settings))
        tablets = tablets_in(context.folder)
        class_id = await _class_of(run, context.folder, database, tablets)
        url = run.url or await held.enter_async_context(_server(run, context, database))
        http = await held.enter_async_context(client(use_proxy=not is_loopback(url)))
        account = await held.enter_async_context(borrowed_account(database))
        await check_server(http, url, account.token)
        sight = await _sight_of_models(run, context.settings)

        async def seat() -> list[Participant]:
            async with database.write() as db:
                return await seat_class(db, run, class_id, account)

        if len(slips := await uninterrupted(seat())) != run.students:
            raise UserError("This rehearsal's class has been erased. Start a new one.")
        board = BoardClient(http, url, class_id, account.token, account.form_token)
        await check_board(http, board.address, account.token)
        await held.enter_async_context(board.watching())
        coming = {int(item.id) for item in context.items}
        teacher = SimulatedTeacher(run.design, database, class_id, board, coming)
        await uninterrupted(teacher.prepare([slips[number - 1].id for number in coming]))
        context.say(f"Watch the class on its board, as a researcher of the study: {board.address}")
        await held.enter_async_context(_first_account_offered(database, url, context))

        seen_before = {it.student: it for it in tablets}
        held.enter_context(tablets.growing())
        school_class = SimulatedClass(run, database, http, url, board, teacher, tablets)
        yield _Sitting(school_class, slips, seen_before, len(coming), sight).play


async def _sight_of_models(run: RehearsalSettings, settings: Settings) -> dict[str, str]:
    """Empty if this machine's settings do not reach the study's provider."""
    models, design = run.design.shown_images, run.design
    any_embedded = any(is_embedded(it, settings) for it in models)
    if not (models and design.provider) or any_embedded or moved_hosts(design, settings.hosts):
        return {}
    async with contextlib.aclosing(connect(settings, own=not settings.embedded)) as provider:
        names = sorted(it.written for it in models)
        return {name: await why_it_cannot_see(provider, settings, name) for name in names}


async def _class_of(
    run: RehearsalSettings, folder: Path, database: Database, tablets: Lines[Seen]
) -> str:
    """Its id is written down before it is made, so that no kill leaves it without a folder."""
    kept = Lines(folder / "class.json", Seated)
    digest = hashlib.sha256(run.model_dump_json().encode()).hexdigest()
    for seated in (it for it in kept if it.settings == digest):
        async with database.read() as db:
            if any(tablets) and await db.get(SchoolClass, seated.class_id) is None:
                raise UserError(
                    "This rehearsal's class is not in this database. Set STRATL_DATA_DIR and "
                    "STRATL_DATABASE_URL as they were, or start a new rehearsal."
                )
        return seated.class_id
    tablets.rewrite(())
    kept.rewrite([seated := Seated(class_id=new_id("c"), settings=digest)])
    return seated.class_id


def _server(
    run: RehearsalSettings, context: RunContext, database: Database
) -> contextlib.AbstractAsyncContextManager[str]:
    model = None
    if run.outlook and run.outlook.other_model:
        tutor = run.models[TUTOR]
        # Any other design names its own models to the provider.
        model = tutor.name if run.study == DEMO or tutor.embedded else None
    context.say("Starting a server on this machine.")
    log = context.folder / "server.log"
    needs_own = run.design.calls_own_provider and bool(chat_minutes(run.design))
    return own_server(database, context.settings, model, log, needs_own=needs_own)


@contextlib.asynccontextmanager
async def _first_account_offered(
    database: Database, url: str, context: RunContext
) -> AsyncIterator[None]:
    """As `stratl serve` does, since the board needs an account. This link ends with the run."""
    async with database.write() as db:
        token = await first_link(db, utc_now())
    try:
        if token:
            context.say(f"There is no staff account yet. Make yours first: {url}{link_path(token)}")
        yield
    finally:
        if token:
            async with database.write() as db:
                await db.execute(delete(Link).filter_by(token_hash=hash_token(token)))
