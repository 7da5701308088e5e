"""A report's folder. Each file says in itself that it is ours, so the next run knows which are."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from app.errors import UserError
from app.reports.analysis.results import Results
from app.reports.paper.compose import compose
from app.reports.paper.figures.printing import printed
from app.reports.paper.latex import latex
from app.reports.paper.markdown import markdown
from app.reports.paper.report import Report

FORMATS = ("svg", "pdf", "tex", "md")
_OUR_NAME = re.compile(rf"[a-z0-9-]+\.({'|'.join(FORMATS)})")


def write_paper(results: Results, out: Path, formats: Collection[str] = FORMATS) -> Report:
    """No file of an earlier report stays, since it may show what this one no longer does."""
    report, drawings = compose(results)
    files = {
        (name := f"{stem}.{suffix}"): printed(drawing, suffix, _mark(name))
        for stem, drawing in drawings.items()
        for suffix in ("svg", "pdf")
        if suffix in formats
    }
    if "tex" in formats:
        for table in (table for section in report.sections for table in section.tables):
            name = f"{table.name}.tex"
            files[name] = f"% {_mark(name)}\n{latex(table)}".encode()
    if "md" in formats:
        files["report.md"] = f"{markdown(report)}\n<!-- {_mark('report.md')} -->\n".encode()
    try:
        _replace(out, files)
    except OSError as error:
        raise UserError(f"Cannot write the report to {out}: {error.strerror}.") from None
    return report


def refuse_to_overwrite(out: Path, others: Collection[str]) -> None:
    if others:
        raise UserError(
            f"Cannot write the report to {out}: it would overwrite {', '.join(others)}, which "
            "StratL did not write. Choose another folder, or move them."
        )


def _mark(name: str) -> str:
    """With the file's name, so that a copy which someone keeps under another is theirs."""
    return f"StratL wrote {name} and will replace it"


def _replace(out: Path, files: dict[str, bytes]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    earlier = {path.name for path in out.iterdir() if _is_ours(path, files)}
    refuse_to_overwrite(out, [it for it in files if it not in earlier and (out / it).exists()])
    for name in earlier.difference(files):
        (out / name).unlink()
    for name, content in files.items():
        (out / name).write_bytes(content)


def _is_ours(path: Path, files: Collection[str]) -> bool:
    if not (_OUR_NAME.fullmatch(path.name) and path.is_file() and os.access(path, os.R_OK)):
        return False
    content = path.read_bytes()
    # A run that was stopped, or that filled the disk, may have left one empty.
    return _mark(path.name).encode() in content if content else path.name in files
