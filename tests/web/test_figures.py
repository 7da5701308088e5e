"""Figures, from a researcher's file to a student's page, and back out."""

import json
import re
from datetime import timedelta

import pytest

from app.content.figure_files import among, parse_with_figures
from app.db.figures import flat_figures, pictures_named_in
from app.errors import UserError
from app.files.yaml_documents import write_yaml
from tests.support.answers import TestedStudy, cut, exam
from tests.support.lessons import HINTS, SUM, lessons, press, where, work
from tests.support.pictures import Figures, figures_on, opened, png, svg
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import PLAIN, Study, answer_assent
from tests.support.teacher import Lesson

TRIANGLE = svg('<path d="M0 20L40 20L40 0z"/>')


def import_with(school, kind, content, **pictures):
    files = [("file", (name.replace("_", "."), data)) for name, data in pictures.items()]
    files.append(("file", ("mine.yaml", write_yaml(content).encode())))
    form = {"form_token": school.lead.token}
    return school.lead.post(f"/staff/{kind}/-/import", data=form, files=files)


def test_a_student_gets_a_figure_only_while_their_page_shows_it(school):
    figure = Figures()
    problem = SUM | {"statement": figure("problem"), "solution": figure("solution")}
    problem |= {"hints": [figure("hint"), figure("later hint")]}
    choice = {"id": "a", "text": figure("question"), "options": [figure("option"), "None"]}
    test = [choice | {"answer": "None"}, {"id": "b", "text": "Why?", "open": figure("guide")}]
    steps = [{"id": "intro", "page": figure("page")}, {"id": "practice", "problems": [problem]}]
    steps.append({"id": "exam", "test": test})
    keys = {"assent": figure("assent"), "greeting": figure("greeting"), **lessons(steps)}
    figure.send_to(school)
    lesson = Lesson(school, 2, conditions=[HINTS], waiting_room=True, **keys)
    assert figure.served_to(school.device()) == set()

    student, on_paper = (lesson.study.student(code) for code in lesson.codes)
    assert figures_on(student.page) == [figure.ids["assent"]]
    assert "secret-name" not in student.page.text
    assert figure.served_to(student) == {"assent"}
    assert figures_on(answer_assent(on_paper, "no")) == [figure.ids["problem"]]
    assert figure.served_to(on_paper) == {"assent", "problem"}
    answer_assent(student, "yes")
    assert figure.served_to(student) == {"page"}
    press(student)
    assert figure.served_to(student) == set()  # In the waiting room.
    lesson.step("start")
    assert figure.served_to(student) == {"problem"}
    work(student, hint=1)
    assert figure.served_to(student) == {"problem", "hint"}
    # Asking for a figure must not move them on, which would start a test's clock.
    school.ahead = timedelta(minutes=16)
    assert figure.served_to(student) == set()
    assert where(student) == "/posttest"
    assert figure.served_to(student) == {"question", "option"}

    address = f"/staff/figures/{figure.ids['guide']}"
    assert school.staff("rater").get(address).content == figure.contents[figure.ids["guide"]]
    assert student.get(address).url.path == "/staff"


@on_sqlite
def test_a_chat_shows_the_banks_figure_and_no_model_is_told_its_file(school, model):
    figure = Figures()
    greeting = figure("greeting")
    figure.send_to(school)
    student = Study(school, conditions=["V1"], problems=["logo"], greeting=greeting).student()
    assert figure.served_to(student) == {"greeting"}
    logo, _ = figures_on(student.page)
    served = student.get(f"/figures/{logo}")
    assert served.headers["content-type"] == "image/svg+xml"
    assert re.fullmatch("default-src 'none';.* sandbox", served.headers["content-security-policy"])
    assert "no-store" in served.headers["cache-control"]
    assert opened(school.in_database(lambda db: flat_figures(db, {logo}))[logo]).mode == "RGB"

    student.say("I would measure the sides.")
    sent = json.dumps(model.tutor_calls)
    assert "[Figure: The logo" in sent
    assert not re.search(rf"{logo}|secret-name", sent)


def test_a_file_is_imported_with_its_pictures_and_downloaded_whole(school):
    posed = SUM | {"statement": "![A ramp](pictures/Ramp.SVG)", "hints": ["![Red](a.png)"]}
    alone = words(import_with(school, "studies", PLAIN | {"problems": [posed]}))
    assert re.search(r"line \d+: .*no picture 'pictures/Ramp.SVG'.*choose both at once", alone)
    assert "a.png is not a PNG" in words(import_with(school, "problems", posed, a_png=b"text"))

    page = import_with(school, "problems", posed, ramp_svg=TRIANGLE, a_png=png())
    ids = figures_on(page)
    assert (page.url.path, len(ids)) == ("/staff/problems/sum", 2)
    file = school.lead.get("/staff/problems/sum/file").content
    carried = parse_with_figures(file, "sum.yaml", among({}))
    assert [*carried.pictures] == ids
    stored = school.in_database(lambda db: pictures_named_in(db, carried.content))
    assert {*stored} == {*carried.pictures.values()}

    lost = posed | {"id": "lost", "statement": f"![A ramp]({'0' * 20}.png)", "hints": []}
    assert "does not have the figure" in words(import_with(school, "problems", lost))


@on_sqlite
def test_a_study_has_no_more_figures_than_its_file_could_carry(school, monkeypatch):
    monkeypatch.setattr("app.db.figures.MAX_FIGURES_BYTES", 100)
    page = import_with(school, "studies", PLAIN | {"problems": ["logo"]})
    assert "together are larger than the limit of 100 bytes" in words(page)


@on_sqlite
def test_a_study_keeps_its_hash_through_show_export_and_backup(stratl, tmp_path):
    posed = SUM | {"statement": "How steep?\n\n![A ramp](<my ramp.svg> 'A title')"}
    (tmp_path / "own").mkdir()
    (tmp_path / "own/sum.yaml").write_text(write_yaml(posed))
    (tmp_path / "own/my ramp.svg").write_bytes(TRIANGLE)
    (tmp_path / "us.png").write_bytes(png())
    study = PLAIN | {"problems": ["own/sum.yaml", "pizza"], "assent": "![Our team](us.png)"}
    (tmp_path / "study.yaml").write_text(write_yaml(study))
    stratl("study", "create", "study.yaml")
    first = stratl("study", "open", "mine").stdout

    (tmp_path / "own/my ramp.svg").write_bytes(TRIANGLE.replace(b"40 0z", b"40 9z"))
    (tmp_path / "us.png").write_bytes(png("blue"))
    amended = stratl("study", "amend", "mine", "study.yaml", "--reason", "Too steep.")
    assert amended.stdout != first
    assert "changed the figures in the statement of the problem sum" in amended.stderr
    assert "changed the figures of the assent" in amended.stderr
    assert stratl("export", "mine", "--out", "out", "--format", "csv").returncode == 0
    assert len([*(tmp_path / "out/figures").iterdir()]) == 5
    shown = stratl("study", "show", "mine").stdout
    assert shown == (tmp_path / "out/study.yaml").read_text()
    assert stratl("backup", "all.sqlite").returncode == 0

    stratl.settings["STRATL_DATA_DIR"] = str(tmp_path / "elsewhere")
    stratl("study", "create", "-", stdin=shown)
    assert stratl("study", "open", "mine").stdout == amended.stdout
    stratl.settings["STRATL_DATA_DIR"] = str(tmp_path / "restored")
    assert stratl("restore", "all.sqlite").returncode == 0
    assert stratl("study", "show", "mine").stdout == shown

    stratl.settings["STRATL_DATA_DIR"] = str(tmp_path / "in-use")
    stratl("study", "create", "-", "--slug", "theirs", stdin=shown)
    assert stratl("restore", "all.sqlite", "--study", "mine").returncode == 0
    assert stratl("export", "mine", "--out", "again", "--format", "csv").returncode == 0
    assert len([*(tmp_path / "again/figures").iterdir()]) == 5


def test_a_pictures_file_is_found_as_macos_spells_it_and_its_name_changes_nothing():
    def read(name, chosen):
        text = f"page: '![A ramp](<{name}>)'".encode()
        return parse_with_figures(text, "a.yaml", among({chosen: png()})).content

    assert read("Größe 9 AM.png", "Gro\u0308ße 9\u202fAM.png") == read("b.png", "b.png")


def test_an_option_may_have_a_long_description_which_is_also_its_key(school):
    figure = Figures()
    rising, flat = figure("line that rises" + ", and rises" * 30), figure("flat line")
    choice = {"id": "a", "text": "Which?", "options": [rising, flat], "answer": "the flat line"}
    figure.send_to(school)
    study = TestedStudy(school, exam(choice))
    press(study.student(), a="2")
    assert cut(study.export().tests, "answer correct") == [("[Figure: The flat line]", "1")]


def test_what_a_file_carries_is_checked_and_leaves_the_other_lines_their_numbers():
    figure = Figures()
    text = f"page: '{figure('ramp')}'\nfigures:\n  {figure.ids['ramp']}: AAAA\n"
    with pytest.raises(UserError, match=r"line 1: .* has been changed or cut short"):
        parse_with_figures(text.encode(), "a.yaml", among({}))
    document = parse_with_figures(f"{text[text.index('figures') :]}a: b".encode(), "a", among({}))
    assert (document.content, document.line(("a",))) == ({"a": "b"}, 3)
    with pytest.raises(UserError, match="limit of 256,000 bytes"):
        parse_with_figures(f"figures: {'a' * 256_000}".encode(), "a.yaml", among({}))
    with pytest.raises(UserError, match="have one file name"):
        parse_with_figures(b"a: '![a](1/a.png) ![b](2/a.png)'", "a", among({"a.png": png()}))
