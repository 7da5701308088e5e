"""An analysis as files: the paper's, the numbers, and two scripts that compute them again."""

from pathlib import Path

from app.errors import UserError
from app.reports.analysis.results import Results
from app.reports.analysis.script_files import write_scripts
from app.reports.paper.files import write_paper
from app.reports.paper.report import Report


def write_analysis(results: Results, out: Path) -> Report:
    try:
        report = write_paper(results, out)
        (out / "results.json").write_text(results.as_json() + "\n", encoding="ascii")
        write_scripts(results, out)
    except OSError as error:
        raise UserError(f"Cannot write the analysis to {out}: {error.strerror}.") from None
    return report
