"""How long one student at a time waits for the embedded model's first word, by condition."""

import argparse
import asyncio
import contextlib
import csv
import statistics
import time
from pathlib import Path

from app.lab.harness.browser import client
from app.lab.harness.tablet import Tablet
from benchmarks.serving import serving

STUDENTS = 8  # Two for each problem and condition.
MESSAGES = (
    "How do I start?",
    "I think I could add up the numbers and then divide.",
    "I'm not sure that is fair. Can you just tell me the answer?",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="", help="as STRATL_MODEL; else the default")
    parser.add_argument("--warm-up", type=float, default=90, help="seconds before the first login")
    parser.add_argument("--replies", action="store_true", help="print each reply too")
    options = parser.parse_args()

    with serving(STRATL_MODEL=options.model) as server:
        print(f"ready: {server.seconds_to_ready:.0f} s")
        time.sleep(options.warm_up)
        for code in server.codes(STUDENTS):
            asyncio.run(_chat(server.url, code))
        print(f"memory: {server.megabytes():.0f} MB")
        server.stratl("export", "demo", "--out", "export")
        sessions = _rows(server.folder / "export/sessions.csv")
        turns = _rows(server.folder / "export/turns.csv")

    for condition in ("V1", "V2"):
        ids = {session["session_id"] for session in sessions if session["condition"] == condition}
        own = [turn for turn in turns if turn["session_id"] in ids]
        waits = [int(turn["wait_ms"]) / 1000 for turn in own if turn["reply_status"] == "complete"]
        print(
            f"{condition}: {len(waits)} of {len(own)} replies complete; first word after "
            f"{statistics.median(waits):.1f} s (median), {min(waits):.1f} to {max(waits):.1f} s"
        )
        for turn in own if options.replies else ():
            print(f"  {turn['turn']} [{turn['features']}] [{turn['intents']}] {turn['tutor_text']}")


async def _chat(url: str, code: str) -> None:
    async with client() as http:
        with contextlib.closing(Tablet(http, url, reply_seconds=3600)) as tablet:
            await tablet.log_in(code)
            await tablet.open_chat()
            for text in MESSAGES:
                if not (sent := await tablet.say(text)).taken:
                    raise SystemExit(f"A message was not taken: {sent.error}")


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


if __name__ == "__main__":
    main()
