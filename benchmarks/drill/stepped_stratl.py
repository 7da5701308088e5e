"""`stratl`, with a system clock that is ahead by the seconds in the file `clock-ahead`.

The monotonic clocks are left alone, as they are when a real clock is set.
"""

import time
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Self
from unittest.mock import patch

from app.cli.main import main

_AHEAD = Path("clock-ahead").resolve()
_real_time = time.time


def _stepped_time() -> float:
    return _real_time() + float(_AHEAD.read_text())


class _SteppedDatetime(datetime):
    @classmethod
    def now(cls, tz: tzinfo | None = None) -> Self:
        return datetime.fromtimestamp(_stepped_time(), tz)  # type: ignore[return-value]


# On import, because each worker imports this file anew.
patch("time.time", _stepped_time).start()
patch("app.clock.datetime", _SteppedDatetime).start()

if __name__ == "__main__":
    main()
