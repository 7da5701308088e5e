"""`stratl serve`"""

import os
import signal
import threading
from typing import Annotated

import typer

from app.loop import wait_for_the_parent_to_end


def serve(
    host: Annotated[
        str, typer.Option(help="Use 0.0.0.0 to let other devices connect.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Server processes.")] = 1,
    with_parent: Annotated[bool, typer.Option("--with-parent", hidden=True)] = False,
    without_model: Annotated[bool, typer.Option("--without-model", hidden=True)] = False,
) -> None:
    """Migrate the database, then serve. An empty database gets the study `demo`."""
    from app.settings import load_settings

    settings = load_settings()  # First, since the server takes seconds to import.
    from app.web.launch import launch

    if with_parent:
        # Its parent comes straight to it, and not through the proxy.
        settings = settings.model_copy(update={"public_url": None})
        threading.Thread(target=_stop_with_parent, daemon=True).start()
    launch(settings, host, port, workers, without_model=without_model)


def _stop_with_parent() -> None:
    wait_for_the_parent_to_end()
    os.kill(os.getpid(), signal.SIGTERM)
