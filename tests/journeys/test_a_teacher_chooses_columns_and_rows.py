from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.cases import FOLDER
from tests.support.school import on_sqlite
from tests.support.study import Study

UNKNOWN = "Ukoo;Jina;Umri;Chumba\nAdler;Mia;14;Tembo\nBose;Raj;14;Simba\nLee;Tom;41;Simba"


@on_sqlite
def test_unknown_columns_are_chosen_and_a_row_is_unticked(school, new_tablet):
    tablet = signed_in(new_tablet, school, f"{Study(school).home}/classes")
    page, rows = tablet.page, tablet.page.get_by_role("region", name="The list's rows")
    page.get_by_label("Paste the students' names").fill(UNKNOWN)
    tablet.button("Preview").click()
    expect(page.get_by_text("Choose the column of the names")).to_be_visible()
    expect(tablet.button("Make codes and slips")).to_have_count(0)

    page.get_by_label("Name column").select_option("2: Jina")
    page.get_by_label("Name, part 2").select_option("1: Ukoo")
    expect(rows).to_contain_text("Mia Adler")
    page.get_by_label("Class column").select_option("4: Chumba")
    expect(page.get_by_text("2 students will make a new class, Simba")).to_be_visible()
    page.get_by_label("Row 4").uncheck()
    tablet.button("Make codes and slips").click()
    expect(page.locator(".whose")).to_have_text(["Mia Adler", "Raj Bose"])
    assert tablet.errors == []


@on_sqlite
def test_a_files_rows_start_unticked_with_the_reason_and_can_be_ticked(school, new_tablet):
    tablet = signed_in(new_tablet, school, f"{Study(school).home}/classes")
    page, rows = tablet.page, tablet.page.get_by_role("region", name="The list's rows")
    file = FOLDER / "class-lists" / "canvas-test-student.csv"
    page.get_by_label("or choose a CSV or Excel file").set_input_files(file)
    tablet.button("Preview").click()
    expect(rows.get_by_role("row", name="Points Possible")).to_contain_text("about the marks")
    expect(page.get_by_label("Row 6")).not_to_be_checked()
    expect(page.get_by_label("Row 6")).to_have_accessible_description("Left out: a test student")

    page.get_by_label("Row 6").check()
    page.get_by_label("Row 3").uncheck()
    page.get_by_label("Row 4").uncheck()
    expect(page.get_by_text("2 students will make a new class")).to_be_visible()
    expect(page.get_by_label("Row 4")).to_be_focused()
    tablet.button("Make codes and slips").click()
    expect(page.locator(".whose")).to_have_text(["Cruz, Eva", "Student, Test"])


@on_sqlite
def test_two_classes_in_one_column_are_asked_about(school, new_tablet):
    tablet = signed_in(new_tablet, school, f"{Study(school).home}/classes")
    page = tablet.page
    page.get_by_label("Paste the students' names").fill("9A\nMia Adler\nRaj Bose\n9B\nEva Cruz")
    tablet.button("Preview").click()
    expect(page.get_by_text("another class seems to start here")).to_be_visible()
    page.get_by_label("Class column").select_option("None")
    expect(page.get_by_text("3 students will make a new class")).to_be_visible()
    page.get_by_label("Row 2").uncheck()
    expect(page.get_by_text("2 students will make a new class")).to_be_visible()
