"""A report as files: its text, its figures and its tables.

- `report.md`: the report.
- `estimate`, `figure2`, `values`, `flow` and others: its figures, as SVG, PDF and PNG at 300 dpi.
  PDFs and PNGs lack Chinese and some other letters.
- `table2.tex`, `comparisons.tex` and others: its tables, for LaTeX with `array`, `booktabs` and
  `longtable`.
- `results.json`: what `--json` prints.
- `analysis-manifest.json`: the files' hashes. A new analysis replaces only files that it wrote and
  that nobody has changed, and stops at any other of the same name.
"""

from collections.abc import Collection
from pathlib import Path

from app.analysis.results import Results
from app.analysis.script_files import write_scripts
from app.files.manifest import ANALYSIS_MANIFEST, replacing
from app.paper.compose import compose
from app.render.figures.printing import printed
from app.render.latex import latex
from app.render.markdown import markdown
from app.render.report import Report

FIGURES = ("svg", "pdf", "png")
FORMATS = (*FIGURES, "tex", "md")


def write_paper(results: Results, scratch: Path, formats: Collection[str] = FORMATS) -> Report:
    """Into a folder of our own. `write_analysis` takes care of a user's."""
    report, drawings = compose(results)
    files = {
        f"{stem}.{suffix}": printed(drawing, suffix, "StratL")
        for stem, drawing in drawings.items()
        for suffix in FIGURES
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


def write_analysis(results: Results, out: Path) -> Report:
    with replacing(out, "the analysis", ANALYSIS_MANIFEST) as scratch:
        report = write_paper(results, scratch)
        (scratch / "results.json").write_text(results.as_json() + "\n", encoding="ascii")
        write_scripts(results, scratch)
    return report
