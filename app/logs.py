"""The server's log: one JSON object a line. It never holds what a student or a model wrote.

The log goes to standard error, as JSON lines, or as plain lines in a terminal. Each entry has
`time`, `level`, `event`, `message` and `worker`. None holds a message, a reply, a login code, a
network address, a condition or a key. So a request is named by its route, and an error by its kind
(`error`) and place (`at`), without its words.

- `database_failed`: the database gave an error. `cause` is its first line, which may name the
  database's host.
- `disk_full`: nothing new is saved until the database's disk has room.
- `reply_interrupted`: a reply was given up unfinished.
- `call_failed`: a call to a model did not end in an ordinary answer. The message says what to do.
- `reply_taken_up`: this worker took over a reply that another had dropped.
- `wrong_password`: someone tried to sign in with a wrong password.
- `wrong_second_factor`: someone tried a wrong code for a second factor.
- `second_factor_on`: an account's second factor was turned on.
- `second_factor_off`: an account's second factor was turned off.
- `sign_in_limited`: too many sign-ins have failed, so they are being limited.
- `codes_limited`: too many wrong login codes are being tried.
- `server_full`: a newcomer was asked to wait.
- `outage`: the server was down, and students get that time back.
- `clock_stepped`: the server's clock was set.
- `safety_encoder_failed`: the encoder that reads messages for distress could not be used.
- `stopping`: the server is letting the replies under way finish.
- `request`: a request was answered.
- `reply`: a reply was stored.
- `signed_in`: a member of staff signed in.
"""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

OWN = "app"
_TRACEBACK = "Traceback (most recent call last):"


def event(name: str, **facts: str | float | None) -> dict[str, Any]:
    """For a log call's `extra`. Facts are ids, counts and fixed words: never typed text."""
    return {"event": name, "facts": facts}


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setLevel(level.upper())
    handler.setFormatter(_ForPeople() if sys.stderr.isatty() else _ForPrograms())
    # Libraries stay at warnings, because their details hold whole requests.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger(OWN).setLevel(level.upper())


def _entry(record: logging.LogRecord) -> dict[str, Any]:
    message, error = record.getMessage(), record.exc_info[1] if record.exc_info else None
    if record.name.partition(".")[0] != OWN:
        message = message.partition("\n")[0]  # asyncio goes on to print the error's values.
        # Uvicorn tells of a failed start or stop only as text, while the error is being handled.
        if message.endswith(_TRACEBACK):
            message, error = "An error was not handled.", error or sys.exception()
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "event": getattr(record, "event", record.name),
        "message": message,
        "worker": record.process,
        **getattr(record, "facts", {}),
    }
    if error:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        # An error's own words may quote the text that it choked on.
        entry["error"] = type(error).__name__
        entry["at"] = [
            f"{'/'.join(Path(frame.f_code.co_filename).parts[-3:])}:{line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ][-12:]
    return entry


class _ForPrograms(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_entry(record))


class _ForPeople(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(record)
        del entry["event"], entry["worker"]
        start = [entry.pop("time")[:19], entry.pop("level").upper(), entry.pop("message")]
        return " ".join([*start, *(f"{name}={value}" for name, value in entry.items())])
