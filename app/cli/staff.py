"""`stratl staff ...`"""

import asyncio
from typing import Annotated

import typer

commands = typer.Typer(
    help="Work with staff accounts.", no_args_is_help=True, rich_markup_mode=None
)


@commands.command()
def reset(
    username: str,
    url: Annotated[str, typer.Option(help="The server's address.")] = "http://127.0.0.1:8000",
) -> None:
    """Print a one-time link that sets an account's password. It lasts a day."""
    from app.clock import utc_now
    from app.db.migrate import open_database
    from app.settings import load_settings
    from app.staff.links import link_path, reset_link
    from app.staff.team import account_named

    async def run() -> str:
        async with open_database(load_settings()) as database, database.write() as db:
            return await reset_link(db, await account_named(db, username), None, utc_now())

    print(url.rstrip("/") + link_path(asyncio.run(run())))
