"""`stratl staff ...`"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

    from app.db.events import Act

_USUAL_ADDRESS = "http://127.0.0.1:8000"

commands = typer.Typer(
    help="Work with staff accounts.", no_args_is_help=True, rich_markup_mode=None
)


@commands.command()
def reset(
    username: Annotated[str, typer.Argument(help="The account's username.")],
    url: Annotated[
        str,
        typer.Option(
            help="The server's address.", show_default=f"STRATL_PUBLIC_URL, or {_USUAL_ADDRESS}"
        ),
    ] = "",
    second_factor: Annotated[
        bool, typer.Option("--second-factor", help="Also remove the account's second factor.")
    ] = False,
) -> None:
    """Print a one-time link that sets an account's password. It lasts a day."""
    from app.cli.database import in_database
    from app.settings import load_settings
    from app.staff.accounts.links import link_path, reset_link
    from app.staff.accounts.second_factor import take_away
    from app.staff.accounts.team import account_named

    async def make(db: "AsyncSession", act: "Act") -> str:
        account = await account_named(db, username)
        if second_factor:
            await take_away(db, account)
        elif account.totp_secret:
            print(
                "It will still ask for a code. If that is lost, add --second-factor.",
                file=sys.stderr,
            )
        return await reset_link(db, account, None, act.at)

    url = url or load_settings().public_url or _USUAL_ADDRESS
    print(url.rstrip("/") + link_path(in_database(make)))
