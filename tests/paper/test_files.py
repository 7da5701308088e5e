import io
import os
import pickle
import re
import subprocess
import sys
import warnings
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from app.errors import UserError
from app.files.manifest import replacing
from app.paper.compose import compose
from app.paper.files import write_analysis, write_paper
from app.render.latex import escaped, latex
from app.render.markdown import markdown
from app.render.report import Figure, Report, Section, Table
from app.render.terminal import print_report
from tests.paper.made_up import study

AWKWARD = r"$\x$ <b>&amp; [a](b) *c* | [red]"


@pytest.fixture(scope="module")
def results():
    return study(without=["turns"], change=lambda it: {"pretest_score": ""})


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def report_of(text):
    table = Table(name="t", caption=text, header=(text, "n"), rows=((text, "1"),), notes=(text,))
    figure = Figure(name="f", caption=text, description=text)
    section = Section(id="s", title=text, paragraphs=(text,), figures=(figure,), tables=(table,))
    return Report(title=text, warnings=(text,), sections=(section,))


@pytest.mark.slow
def test_every_file_is_written_and_is_the_same_on_a_machine_with_no_home(results, tmp_path):
    report = write_paper(results, tmp_path / "here")
    figures = [it.name for section in report.sections for it in section.figures]
    tables = [it.name for section in report.sections for it in section.tables]
    expected = {f"{name}.{suffix}" for name in figures for suffix in ("svg", "pdf", "png")}
    assert names_in(tmp_path / "here") == {*expected, *(f"{it}.tex" for it in tables), "report.md"}
    assert {"figure2", "flow", "table2", "comparisons"} <= {*figures, *tables}
    pdf = (tmp_path / "here" / "figure2.pdf").read_bytes()
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf

    (tmp_path / "matplotlibrc").write_text("savefig.bbox: tight\ntext.usetex: True\n")
    script = (
        "import pathlib, pickle, sys; from app.paper.files import write_paper;"
        "write_paper(pickle.load(sys.stdin.buffer), pathlib.Path('there'))"
    )
    env = {key: it for key, it in os.environ.items() if not key.startswith(("XDG_", "MPL"))}
    run = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(results),
        cwd=tmp_path,
        env=env | {"HOME": str(tmp_path / "matplotlibrc")},
        capture_output=True,
    )
    assert (run.returncode, run.stderr) == (0, b"")
    for path in (tmp_path / "here").iterdir():
        assert (tmp_path / "there" / path.name).read_bytes() == path.read_bytes(), path.name


def test_a_later_analysis_removes_the_earlier_ones_files_and_no_others(results, tmp_path):
    write_analysis(results, tmp_path)
    (tmp_path / "figure2-final.svg").write_bytes((tmp_path / "figure2.svg").read_bytes())
    (tmp_path / "notes.md").write_text("Mine.")
    write_analysis(study(without=["turns"], hide_outcomes=True), tmp_path)
    assert {"flow.svg", "figure2-final.svg", "notes.md"} <= names_in(tmp_path)
    assert not {"figure2.svg", "figure2.pdf", "table2.tex"} & names_in(tmp_path)


def test_a_report_or_a_script_that_was_edited_is_not_overwritten(tmp_path):
    results = study(without=["turns"], hide_outcomes=True)
    # An export may be in the same folder, with a manifest of its own.
    with replacing(tmp_path, "the export") as scratch:
        (scratch / "sessions.csv").touch()
    write_analysis(results, tmp_path)
    for name in ("analysis.R", "report.md"):
        with (tmp_path / name).open("a") as file:
            file.write("# Mine.")
    with pytest.raises(UserError, match=r"analysis\.R, report\.md, which someone changed"):
        write_analysis(results, tmp_path)
    assert (tmp_path / "report.md").read_text().endswith("# Mine.")
    assert {"sessions.csv", "manifest.json"} <= names_in(tmp_path)
    with pytest.raises(UserError, match="Cannot write the analysis"):
        write_analysis(results, tmp_path / "report.md")


def test_a_title_stays_text_in_a_figure_and_missing_letters_are_reported_once(tmp_path):
    results = study(problems=[AWKWARD, "数学\x07"], without=["turns"])
    with warnings.catch_warnings(action="error"):
        report = write_paper(results.model_copy(update={"gains": ()}), tmp_path)
    texts = ElementTree.parse(tmp_path / "figure2.svg").iterfind(".//{*}text")
    assert {AWKWARD, "数学"} <= {it.text for it in texts}
    assert sum("font lacks" in it for it in report.warnings) == 1


@pytest.mark.parametrize("text", [AWKWARD, "1. a", "- a", "# a\n\n    b", "[a]: b", "![a](b) `c`"])
def test_text_stays_text_in_markdown(text):
    tokens = MarkdownIt("commonmark").enable("table").parse(markdown(report_of(text)))
    plain = MarkdownIt("commonmark").enable("table").parse(markdown(report_of("x")))

    def shape(tokens):
        return [(it.type, [child.type for child in it.children or ()]) for it in tokens]

    assert shape(tokens) == shape(plain)
    assert tokens[1].children[0].content == " ".join(text.split())


def test_text_stays_text_in_latex():
    assert escaped(r"\input{x} 5% a_b--c") == r"\textbackslash{}input\{x\} 5\% a\_b-{}-c"
    assert escaped("[é] <\u22121\x00") == r"{[}\'{e}{]} $<$$-$1"
    assert r"\else U+6570\fi" in escaped("数")
    written = latex(report_of("a & b").sections[0].tables[0])
    assert "\\toprule\na \\& b & n \\\\\n\\midrule\na \\& b & 1 \\\\\n\\bottomrule" in written


def test_a_long_or_wide_table_still_fits_latexs_page():
    table = Table(name="t", caption="", header=("a", "n"), rows=(("word " * 40, "1"),) * 50)
    assert 250 < int(re.search(r"p\{(\d+)pt\}r", latex(table))[1]) < 345
    assert r"\begin{longtable}" in latex(table)


def test_the_terminal_gets_every_number_whole_within_80_columns(results, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    report, _ = compose(results)
    print_report(report)
    assert "Welch p" not in (short := capsys.readouterr().out)
    print_report(report, unfolded=True)
    printed = capsys.readouterr().out
    assert len(short) < len(printed) / 2
    assert max(map(len, printed.splitlines())) <= 80
    for table in (table for section in report.sections for table in section.tables):
        assert all(cell in printed for row in table.rows for cell in row[table.labels :])


def test_the_terminal_obeys_no_markup_and_needs_no_unicode(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    print_report(report_of("[/red] :cat: \x1b[2J \u22121 数"))
    printed = sys.stdout.buffer.getvalue()
    assert printed.count(b"[/red] :cat: [2J -1 ?") == 9
    assert b"\x1b" not in printed
