"""A class works while its server, database, provider and Wi-Fi fail. Was anything lost?"""

import argparse
import asyncio
import json
import sys
from typing import Any

from rich.console import Console
from rich.progress import Progress

from benchmarks.drill.lesson import Drill

DATABASES = ("sqlite", "postgres")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/drill", description=__doc__)
    parser.add_argument("--database", type=str.lower, choices=DATABASES, help="default: both")
    parser.add_argument("--kills", type=_count, default=100, help="of the server; default: 100")
    parser.add_argument("--students", type=_count, default=30, help="default: 30")
    parser.add_argument("--workers", type=_count, default=1, help="the server's; default: 1")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--json", action="store_true", help="print a JSON line for each database")
    options = parser.parse_args()

    failed = False
    for database in [options.database] if options.database else DATABASES:
        drill = Drill(database, options.kills, options.students, options.workers, options.seed)
        report = _run(drill)
        print(json.dumps(report) if options.json else _in_words(report), flush=True)
        failed |= bool(report["findings"])
    sys.exit(failed)


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1000:
        raise argparse.ArgumentTypeError("give a number from 1 to 1000")
    return int(text)


def _run(drill: Drill) -> dict[str, Any]:
    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task(f"Kills on {drill.database}", total=drill.kills)
        asyncio.run(drill.run(lambda: progress.advance(bar)))
    return drill.report()


def _in_words(report: dict[str, Any]) -> str:
    replies = ", ".join(f"{count:,} {status}" for status, count in report["replies"].items())
    lines = [
        f"{report['database']}: {report['students']} students, {report['seconds']} s",
        *(f"{count:7,} times {fault}" for fault, count in report["faults"].items()),
        f"{report['acknowledged']:7,} messages acknowledged",
        f"{report['stored']:7,} stored, of which {report['begun_again']:,} were begun again",
        f"        replies: {replies}",
        *(f"FAULT: {it}" for it in report["findings"]),
    ]
    return "\n".join([*lines, "Failed." if report["findings"] else "Nothing was lost.", ""])


if __name__ == "__main__":
    main()
