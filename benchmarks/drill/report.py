"""What a drill found and measured, as data and in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from benchmarks.drill import figures
from benchmarks.drill.lesson import Drill

Report = dict[str, Any]


def report_on(drill: Drill, without_flooder: Drill | None = None) -> Report:
    scenario, turns, limit = drill.scenario, drill.export.turns, drill.provider.limit
    report: Report = {
        "scenario": scenario.name,
        "database": drill.database,
        "workers": drill.workers,
        "seed": drill.seed,
        "students": scenario.class_size,
        "seconds": round(drill.seconds),
        "faults": dict(sorted(drill.faults.items())),
        "acknowledged": sum(len(student.acknowledged) for student in drill.students),
        "stored": len(turns),
        "begun_again": sum(int(turn["attempts"]) > 1 for turn in turns),
        "replies": dict(Counter(turn["reply_status"] for turn in turns).most_common()),
        "findings": drill.findings(),
    }
    if not drill.troubles.outages:  # Their time is given back by the session, and not by the turn.
        report["waits"] = figures.waits_by_arm(drill.evidence)
    if scenario.requests_a_minute or scenario.tokens_a_minute:
        report["by_minute"] = {
            "requests": list(limit.requests.values()),
            "reserved_tokens": list(limit.tokens.values()),
        }
    if scenario.requests_a_minute:
        report["gap_percent"] = figures.gaps_between_arms(report["waits"])
    if scenario.guessers:
        logins = [took for student in drill.students for took in student.tablet.login_seconds]
        report["guessing"] = drill.guessing.figures(len(drill.students))
        report["guessing"] |= {"right_codes": len(logins), "slowest_login": round(max(logins), 2)}
    if without_flooder:
        report |= _of_flood(drill, report["waits"], calm := report_on(without_flooder))
        report["findings"] += [f"without the flooder, {fault}" for fault in calm["findings"]]
    return report | {"missed": list(figures.missed_targets(report))}


def in_words(report: Report) -> str:
    replies = ", ".join(f"{count:,} {status}" for status, count in report["replies"].items())
    measured = ("waits", "by_minute", "gap_percent", "guessing", "flooder", "rise_percent")
    lines = [
        "{scenario} on {database}: {students} students, {seconds} s".format(**report),
        *(f"{count:7,} times {fault}" for fault, count in report["faults"].items()),
        f"{report['acknowledged']:7,} messages acknowledged",
        f"{report['stored']:7,} stored, of which {report['begun_again']:,} were begun again",
        f"        replies: {replies}",
        *_outline({name: report[name] for name in (*measured, "no_flooder") if name in report}, 8),
        *(f"FAULT: {fault}" for fault in report["findings"]),
        *(f"MISSED: {target}" for target in report["missed"]),
    ]
    return "\n".join([*lines, "Failed." if has_failed(report) else "Nothing was lost.", ""])


def has_failed(report: Report) -> bool:
    return bool(report["findings"] or report["missed"])


def _of_flood(drill: Drill, waits: figures.Figures, calm: Report) -> Report:
    flooder, reserved = drill.students[-1], drill.provider.record.reserved_tokens
    return {
        "flooder": {
            "arm": [session["condition"] for session in drill.export.of(flooder).sessions],
            "turns": len(flooder.acknowledged),
            "percent_of_tokens": round(100 * reserved[flooder.number] / reserved.total(), 1),
        },
        "no_flooder": {name: calm[name] for name in ("faults", "waits", "by_minute")},
        "rise_percent": figures.rises_in_median_wait(waits, calm["waits"]),
    }


def _outline(parts: Report, indent: int) -> Iterator[str]:
    for name, part in parts.items():
        label = " " * indent + name.replace("_", " ")
        if not isinstance(part, dict):
            yield f"{label}: {part}"
        elif any(isinstance(value, dict | list) for value in part.values()):
            yield f"{label}:"
            yield from _outline(part, indent + 2)
        else:
            yield f"{label}: " + "; ".join(f"{key} {value}" for key, value in part.items())
