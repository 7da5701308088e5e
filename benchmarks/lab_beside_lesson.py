"""A class's wait for the first word, alone and beside a run that the staff page has started."""

import asyncio
import csv
import random
import statistics

from app.clock import utc_now
from app.db.migrate import open_database
from app.db.tables import Account, Role, new_id
from app.lab.bench.model import MODEL, model_process
from app.lab.harness.board import staff_cookie
from app.lab.harness.browser import client
from app.lab.harness.tablet import SentMessage, Tablet
from app.settings import Settings
from app.staff.accounts.sign_in import start_sign_in
from benchmarks.serving import Installation, serving

STUDENTS, MESSAGES, PAUSE_SECONDS = 60, 4, 10
RUN = {"conversations": "12", "turns": "12", "seed": "0", "start": "yes", "form_token": "token"}


def main() -> None:
    with model_process() as (_, model_url):
        for with_run in (False, True):
            with serving(OPENAI_BASE_URL=model_url, STRATL_MODEL=MODEL) as server:
                waits = asyncio.run(_lesson(server, with_run))
                print("The run:", *server.stratl("runs", "list").split()[1:2] or ["none"])
                server.stratl("export", "demo", "--out", "export", "--format", "csv")
                with (server.folder / "export/sessions.csv").open(encoding="utf-8") as file:
                    conditions = {it["session_id"]: it["condition"] for it in csv.DictReader(file)}
            for name in ("V1", "V2"):
                own = [it.first_word_ms or 0 for it in waits if conditions[it.session_id] == name]
                median, p95 = statistics.median(own), statistics.quantiles(own, n=20)[-1]
                print(f"  {name}: {len(own)} waits, median {median:.0f} ms, p95 {p95:.0f} ms")


async def _lesson(server: Installation, with_run: bool) -> list[SentMessage]:
    async with client() as http:
        tablets = {code: Tablet(http, server.url) for code in server.codes(STUDENTS)}
        for code, tablet in tablets.items():
            await tablet.log_in(code)
            await tablet.open_chat()
        await asyncio.gather(*(it.say("To warm the server up.") for it in tablets.values()))
        cookie = staff_cookie(await _sign_in(server))
        chats = asyncio.gather(
            *(_chat(it, random.Random(n)) for n, it in enumerate(tablets.values()))
        )
        if with_run:
            await asyncio.sleep(PAUSE_SECONDS / 2)
            address = f"{server.url}/staff/lab/-/new"
            (await http.post(address, data=RUN, headers=cookie)).raise_for_status()
        waits = [wait for each in await chats for wait in each]
        for tablet in tablets.values():
            tablet.close()
    return waits


async def _chat(tablet: Tablet, chance: random.Random) -> list[SentMessage]:
    waits = []
    for _ in range(MESSAGES):
        await asyncio.sleep(chance.uniform(0, 2 * PAUSE_SECONDS))
        sent = await tablet.say("I would compare their ranges.")
        assert sent.first_word_ms, sent.error
        waits.append(sent)
    return waits


async def _sign_in(server: Installation) -> str:
    settings = Settings(data_dir=server.folder, database_url=None)
    async with open_database(settings) as database, database.write() as db:
        own = {"username": "lead", "form_token": RUN["form_token"], "created_at": utc_now()}
        db.add(account := Account(id=new_id("a"), role=Role.RESEARCHER, **own))
        await db.flush()
        return await start_sign_in(db, account, utc_now())


if __name__ == "__main__":
    main()
