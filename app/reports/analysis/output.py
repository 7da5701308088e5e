"""An analysis as files: the paper's, the numbers, and two scripts that compute them again."""

from pathlib import Path

from app.reports.analysis.results import Results
from app.reports.analysis.script_files import write_scripts
from app.reports.manifest import replacing
from app.reports.paper.files import write_paper
from app.reports.paper.report import Report

MANIFEST = "analysis-manifest.json"


def write_analysis(results: Results, out: Path) -> Report:
    with replacing(out, "the analysis", MANIFEST) as scratch:
        report = write_paper(results, scratch)
        (scratch / "results.json").write_text(results.as_json() + "\n", encoding="ascii")
        write_scripts(results, scratch)
    return report
