"""A class works while its server, provider, clock or classmates misbehave. Was anything lost?"""

import argparse
import asyncio
import json
import sys
from collections.abc import Callable
from dataclasses import replace

from rich.console import Console
from rich.progress import Progress

from benchmarks.drill.lesson import Drill
from benchmarks.drill.report import Report, has_failed, in_words, report_on
from benchmarks.drill.scenarios import SCENARIOS, Scenario

DATABASES = ("sqlite", "postgres")


def main() -> None:
    options, failed = _parser().parse_args(), False
    names = list(SCENARIOS) if "all" in options.scenarios else options.scenarios or ["kills"]
    for name in names:
        for database in [options.database] if options.database else DATABASES:
            scenario = _as_asked(SCENARIOS[name], options)
            report = asyncio.run(_run(scenario, database, options.workers, options.seed))
            print(json.dumps(report) if options.json else in_words(report), flush=True)
            failed |= has_failed(report)
    sys.exit(failed)


def _parser() -> argparse.ArgumentParser:
    listed = (f"  {name:20}{scenario.about}" for name, scenario in SCENARIOS.items())
    parser = argparse.ArgumentParser(
        prog="scripts/drill",
        description=__doc__,
        epilog="\n".join(["scenarios:", *listed]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("scenarios", nargs="*", type=_name, metavar="SCENARIO", help="or all; default: kills")
    add("--database", type=str.lower, choices=DATABASES, help="default: both")
    add("--kills", type=_up_to(1000), help="of the server, in kills; default: 100")
    add("--students", type=_up_to(1000), help="default: 35, and 30 in kills")
    add("--minutes", type=_up_to(240), help="of the lesson, in rate-limit, the floods and guessing")
    add("--tokens", type=_up_to(10**9), help="the provider's limit a minute, in the floods")
    add("--workers", type=_up_to(1000), default=1, help="the server's; default: 1")
    add("--seed", type=int, default=1)
    add("--json", action="store_true", help="print a JSON line for each scenario and database")
    return parser


def _name(text: str) -> str:
    if text not in (*SCENARIOS, "all"):
        raise argparse.ArgumentTypeError(f"give all, or some of {', '.join(SCENARIOS)}")
    return text


def _up_to(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a number from 1 to {most}")
        return int(text)

    return count


def _as_asked(scenario: Scenario, options: argparse.Namespace) -> Scenario:
    # Troubles are timed to fall within their scenario's own minutes.
    minutes = None if scenario.kills or scenario.troubles else options.minutes
    return replace(
        scenario,
        class_size=options.students or scenario.class_size,
        minutes=minutes or scenario.minutes,
        kills=scenario.kills and (options.kills or scenario.kills),
        tokens_a_minute=scenario.tokens_a_minute and (options.tokens or scenario.tokens_a_minute),
    )


async def _run(scenario: Scenario, database: str, workers: int, seed: int) -> Report:
    drills = [Drill(scenario, database, workers, seed)]
    if scenario.flooder:  # At the same time, so that both meet the same load on this machine.
        drills.append(Drill(replace(scenario, flooder=False), database, workers, seed))
    running = asyncio.gather(*(drill.run() for drill in drills))
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
        bar = progress.add_task(f"{scenario.name} on {database}", total=1)
        while not running.done():
            progress.update(bar, completed=drills[0].progress, refresh=True)
            await asyncio.wait([running], timeout=1)
    await running
    return report_on(*drills)


if __name__ == "__main__":
    main()
