from collections.abc import Iterator
from pathlib import Path

import yaml

from app.maths.marking import is_right
from app.maths.reading import NOT_SHOWN, as_read
from app.safety.masking import masked
from app.text.formulas import Formula, scan
from manual.markdown import code, codes, table
from manual.source import prose


def blocks() -> Iterator[str]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    given = yaml.load(text, yaml.BaseLoader)
    yield "The program itself gave each verdict in these tables."
    yield "## Marking"
    yield prose("app.maths.marking")
    rows = [_marked(key, answers) for key, answers in given["marking"].items()]
    yield table(("Key", "Right", "Wrong", "For a person"), rows)
    yield "## How an answer was read"
    yield prose("app.maths.reading")
    rows = [
        (code(typed), language, _reading(typed, language))
        for language, values in given["reading"].items()
        for typed in values
    ]
    yield table(("Typed", "Language", "Shown, as LaTeX"), rows)
    yield "## Formulas"
    yield prose("app.text.formulas")
    rows = [(code(message), _formulas(message)) for message in given["formulas"]]
    yield table(("Message", "Its formulas"), rows)
    yield prose("app.text.markdown")
    yield "## Masking"
    yield prose("app.safety.masking")
    rows = [
        (code(typed), "unchanged" if masked(typed) == typed else code(masked(typed)))
        for typed in given["masking"]
    ]
    yield table(("Typed", "Stored"), rows)


def _marked(key: str, answers: list[str]) -> tuple[str, ...]:
    return code(key), *(
        codes(answer for answer in answers if is_right(answer, key) is verdict)
        for verdict in (True, False, None)
    )


def _reading(typed: str, language: str) -> str:
    value = as_read(typed, language)
    if value is None:
        return "only that it is not one value, so a person may have to read it"
    return "only that it is one value" if value == NOT_SHOWN else code(" ".join(value).strip())


def _formulas(message: str) -> str:
    found = [
        code(piece.latex.strip()) + (" (displayed)" if piece.display else "")
        for piece in scan(message)
        if isinstance(piece, Formula)
    ]
    return ", ".join(found) or "none"
