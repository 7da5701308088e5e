"""An analysis as files: the paper's, the numbers, and two scripts that compute them again."""

from pathlib import Path

from app.errors import UserError
from app.reports.analysis.results import Results
from app.reports.analysis.script_files import write_scripts
from app.reports.paper.files import refuse_to_overwrite, write_paper
from app.reports.paper.report import Report

# What shows that an earlier run wrote each file. A researcher's own script may have the same name.
_OURS = {
    "results.json": b'"outcomes_hidden"',
    "analysis.py": b"# End of settings",
    "analysis.R": b"# End of settings",
}


def write_analysis(results: Results, out: Path) -> Report:
    try:
        found = {name: (out / name).read_bytes() for name in _OURS if (out / name).is_file()}
        refuse_to_overwrite(out, [it for it in found if found[it] and _OURS[it] not in found[it]])
        report = write_paper(results, out)
        (out / "results.json").write_text(results.as_json() + "\n", encoding="ascii")
        write_scripts(results, out)
    except OSError as error:
        raise UserError(f"Cannot write the analysis to {out}: {error.strerror}.") from None
    return report
