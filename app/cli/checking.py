"""What `strategy check` and `problem check` share."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

import typer

from app.files.mistakes import MistakeAt, Shape, WarningAt
from app.files.reading import read_document
from app.files.yaml_documents import Document, FileMistakes


def check_file(
    path: Path,
    shape: type[Shape],
    mistakes_in: Callable[[Shape], list[MistakeAt]],
    warnings_in: Callable[[Shape], Iterable[WarningAt]],
    summary: Callable[[Shape], str],
    *,
    shown_as: str,
    as_json: bool,
    read: Callable[[Path], Document] = read_document,
) -> None:
    try:
        document = read(path)
        value = document.read(shape)
        if found := mistakes_in(value):
            raise document.refusal(found)
    except FileMistakes as mistakes:
        if not as_json:
            raise
        _print_json(mistakes.found, [])
        raise typer.Exit(1) from None
    warnings = sorted(
        (document.line(warning.place), warning.text) for warning in warnings_in(value)
    )
    if as_json:
        _print_json([], warnings)
        return
    for line, text in warnings:
        print(f"{shown_as}, line {line}: warning: {text}")
    print(f"{shown_as} is valid: {summary(value)}.")


def _print_json(mistakes: list[tuple[int, str]], warnings: list[tuple[int, str]]) -> None:
    lists = {
        key: [{"line": line, "message": message} for line, message in found]
        for key, found in (("mistakes", mistakes), ("warnings", warnings))
    }
    print(json.dumps({"ok": not mistakes, **lists}))
