"""Scripted agents, and small files of problems."""

import json

from tests.support.model_server import Says, traced


def problem(number, subject="Algebra", level=5, answer=None):
    return {
        "problem": f"What is half of {number}?",
        "level": f"Level {level}",
        "type": subject,
        "solution": rf"SECRET. It is $\boxed{{{answer or rf'{number}/2'}}}$.",
    }


def written(path, *problems):
    path.write_text("".join(json.dumps(it) + "\n" for it in problems))
    return path


def briefing(body):
    return body["messages"][0]["content"]


def is_extraction(body):
    return briefing(body).startswith("You copy out")


def agents(speaks, extracts=lambda body: Says("NONE")):
    def rule(body):
        if "response_format" in body:
            return traced("d")
        return extracts(body) if is_extraction(body) else speaks(body)

    return rule
