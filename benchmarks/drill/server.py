"""The real `stratl serve`, to be killed and started again on the same data."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

from benchmarks.serving import Installation


class DrilledServer(Installation):
    def __init__(
        self, folder: Path, workers: int, settings: dict[str, str], *, own_clock: bool
    ) -> None:
        super().__init__(folder, **settings)
        self._workers, self._clock_ahead = workers, 0.0
        if own_clock:
            self.program = [sys.executable, str(Path(__file__).with_name("stepped_stratl.py"))]
            self.step_clock(0)

    @property
    def set_up_path(self) -> str:
        """The link that makes the first staff account."""
        return str(re.findall(r"/staff/join/\S+", self.output.read_text())[-1])

    def step_clock(self, seconds: float) -> None:
        self._clock_ahead += seconds
        (draft := self.folder / "clock-ahead.new").write_text(str(self._clock_ahead))
        draft.replace(self.folder / "clock-ahead")

    async def start(self) -> None:
        self.launch(f"--workers={self._workers}")
        await asyncio.to_thread(self.wait_until_ready)

    def kill(self) -> None:
        """With its workers, and with no chance to tidy up."""
        if self.server and self.server.process.poll() is None:
            os.killpg(self.server.process.pid, signal.SIGKILL)
            self.server.process.wait()
