"""`stratl serve`"""

import gc
import os
import re
import signal
import sys
import threading
from typing import Annotated

import typer

from app.errors import UserError
from app.loop import wait_for_the_parent_to_end

DEFAULT_PORT = 8000
OWN_MACHINE = "127.0.0.1"


def serve(
    host: Annotated[
        str,
        typer.Option(help="The address to listen on. Use 0.0.0.0 to let other devices connect."),
    ] = OWN_MACHINE,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port to listen on. Default: PORT, or else 8000."),
    ] = None,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Server processes.")] = 1,
    with_parent: Annotated[bool, typer.Option("--with-parent", hidden=True)] = False,
    without_model: Annotated[bool, typer.Option("--without-model", hidden=True)] = False,
) -> None:
    """Migrate the database, then serve. An empty database gets the study `demo`.

    With no staff account yet, it prints a link that makes the first.
    """
    from app.settings import load_settings

    settings = load_settings()  # First, since the server takes seconds to import.
    if port is None:
        port = _port_of_the_platform(host)
    gc.disable()  # While the server loads, which makes little garbage.
    try:
        from app.web.launch import launch
    finally:
        gc.freeze()
        gc.enable()

    if with_parent:
        # Its parent comes straight to it, and not through the proxy.
        settings = settings.model_copy(update={"public_url": None})
        threading.Thread(target=_stop_with_parent, daemon=True).start()
    launch(settings, host, port, workers, without_model=without_model)


def _port_of_the_platform(host: str) -> int:
    from app.settings import environment

    if not (given := environment().get("PORT")):
        return DEFAULT_PORT
    if not re.fullmatch("[0-9]{1,5}", given) or int(given) > 65535:
        raise UserError("PORT is not valid: write a number up to 65535, or give --port.")
    # A stray PORT in someone's shell must not open their laptop to the network.
    if host == OWN_MACHINE:
        advice = "On a hosting platform, add --host 0.0.0.0."
        print(f"PORT is set, but only this machine can connect. {advice}", file=sys.stderr)
    return int(given)


def _stop_with_parent() -> None:
    wait_for_the_parent_to_end()
    os.kill(os.getpid(), signal.SIGTERM)
