"""The time and memory of one command."""

import os
import subprocess
import sys
import time
from typing import Any

from benchmarks.serving import PROGRAM


def timed(*arguments: str, **options: Any) -> str:
    started, command = time.monotonic(), [str(PROGRAM), *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        _, status, used = os.wait4(process.pid, 0)
    seconds = time.monotonic() - started
    if status:
        sys.exit(f"stratl {arguments[0]} failed.")
    cpu = used.ru_utime + used.ru_stime
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{seconds:5.1f} s, {cpu:5.1f} s of CPU, peak {peak / 1e6:.0f} MB"
