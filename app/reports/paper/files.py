"""A report as files: its text, its figures and its tables."""

from collections.abc import Collection
from pathlib import Path

from app.reports.analysis.results import Results
from app.reports.paper.compose import compose
from app.reports.paper.figures.printing import printed
from app.reports.paper.latex import latex
from app.reports.paper.markdown import markdown
from app.reports.paper.report import Report

FORMATS = ("svg", "pdf", "tex", "md")


def write_paper(results: Results, scratch: Path, formats: Collection[str] = FORMATS) -> Report:
    """Into a folder of our own. `write_analysis` takes care of a user's."""
    report, drawings = compose(results)
    files = {
        f"{stem}.{suffix}": printed(drawing, suffix, "StratL")
        for stem, drawing in drawings.items()
        for suffix in ("svg", "pdf")
        if suffix in formats
    }
    if "tex" in formats:
        for table in (table for section in report.sections for table in section.tables):
            files[f"{table.name}.tex"] = latex(table).encode()
    if "md" in formats:
        files["report.md"] = markdown(report).encode()
    scratch.mkdir(exist_ok=True)
    for name, content in files.items():
        (scratch / name).write_bytes(content)
    return report
