r"""Mark answers in another process, so that none can hang a run or a server.

An agent's answer is the last `\boxed{}` in the last message of a role that answers, or every box of
that paragraph if the problem asks for all values. With no box there, the judge's model copies it
out, without seeing the reference. math-verify then compares by value, with these further rules:

- A unit may be left out. If both have one, common units are converted.
- 75%, 75 and 0.75 all match 75%. A decimal must be right to six places, and to one part in 100,000.
- Times and ratios are not divisions. `2:3` matches `4:6`, and not `2/3`. A reference that could be
  a time is one.
- If a reference cannot be read as a value, such as `about 18`, only the same text is right.
- A tuple keeps its order. A list with no brackets has none.
"""

import asyncio
import contextlib
import json
from typing import Literal

from app.errors import UserError
from app.loop import PYTHON_MODULE

MAX_ANSWER_LENGTH = 1000
"""Characters in an agent's answer in `stratl duet`. A longer one is wrong."""
SECONDS = 10.0
"""Seconds to mark an agent's answer. One that takes longer is wrong."""
_STARTING_SECONDS = 120

Mark = Literal["right", "wrong", "too large", "unreadable", "unsure"]


class Marker:
    def __init__(self, *, cautious: bool = False) -> None:
        """A `cautious` one calls an answer wrong only if it is sure to mean something else."""
        self._cautious = cautious
        self._process: asyncio.subprocess.Process | None = None
        self._free = asyncio.Lock()

    async def mark(self, reference: str, answer: str) -> Mark:
        """`too large` cannot be compared within the limits. `unreadable` is of the reference."""
        if reference.split() == answer.split():
            return "right"
        if max(len(reference), len(answer)) > MAX_ANSWER_LENGTH:
            return "too large"
        async with self._free:
            said = b""
            try:
                said = await self._asked(json.dumps([reference, answer]))
            finally:
                if not said:
                    await self.aclose()
        if not said:
            return "too large"
        if (verdict := json.loads(said)) == "same":
            return "right"
        if self._cautious:
            return "wrong" if verdict == "different" else "unsure"
        return "unreadable" if verdict == "unreadable" else "wrong"

    async def aclose(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _asked(self, line: str) -> bytes:
        process = self._process or await self._started()
        assert process.stdin
        assert process.stdout
        process.stdin.write(f"{line}\n".encode())
        return await _line_within(process.stdout, SECONDS)

    async def _started(self) -> asyncio.subprocess.Process:
        self._process = await asyncio.create_subprocess_exec(
            *PYTHON_MODULE,
            "app.lab.duet.marking.values",
            *(["--sure"] if self._cautious else []),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        assert self._process.stdout
        if not await _line_within(self._process.stdout, _STARTING_SECONDS):
            raise UserError("The process that marks answers did not start. Install StratL again.")
        return self._process


async def _line_within(output: asyncio.StreamReader, seconds: float) -> bytes:
    try:
        return await asyncio.wait_for(output.readline(), seconds)
    except TimeoutError:
        return b""
