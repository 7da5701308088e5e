"""Which rows of a class list hold no student, and why. The user can overrule each."""

import re
from collections.abc import Sequence

from app.files.tables import Row
from app.staff.classes.list_headings import PUPIL, PUPILS, Kind, folded_cell, kind_of

TITLE, HEADER = "a title", "the header"
NO_STUDENT = "a heading, total or footer"
NEW_CLASS = "a class's heading"
ABOUT_MARKS = "a row about the marks"
TEST_STUDENT = "a test student"
ADULT = "a teacher or another adult"
LEFT = "no longer enrolled"

_TITLE = re.compile(
    r"[:#]|\b(?:class|classe|klasse|klassenliste|namensliste|schulerliste|roster|register|school"
    r"|\w*schule|ecole|college|lycee|gymnasium|academy|teacher|maths?|mathe\w*|year \d+|grade \d+"
    r"|period \d|students|pupils|eleves|export\w*|report|generated|confidential|list of|liste"
    r"|name list|table \d|mrs?|frau|herr|mme|(?:19|20)\d\d)\b|^\d\d? ?[a-z]$|^\d(?:e|eme)\b"
)
_FOOTER = re.compile(
    r"\W*(?:(?:(?:grand |sub)?totals?|summe|gesamt\w*|insgesamt|anzahl|effectif|count|sum|average"
    r"|total[et]|totaal|promedio|gemiddelde|razem|toplam|итого|всего|合计|合計|总计|平均|합계"
    r"|(?:fe)?males|boys|girls|jungen|madchen|garcons|filles|absent|signature|unterschrift"
    rf"|moyenne|durchschnitt|number of|nombre d\w*)(?: ?[:=(].*|\W*|\W+\d.*| .*\b{PUPILS}\b.*)"
    rf"|\d+ (?:{PUPILS}|rows?|records?)\b.*|(?:page|seite) \d.*"
    r"|(?:printed|generated|exported|created|gedruckt|erstellt|imprime|edite|end of)\b.*"
    r"|(?:source|quelle|stand|notes?|date|datum|room|raum|subject|fach|class|classe|klasse"
    r"|(?:\w+ )?(?:teacher|tutor)|\w*lehr(?:er\w*|kraft)|professeur[\w ]*|enseignante?) ?:.*)"
)
_SECTION = re.compile(
    r"(?:class|classe|clase|klasse|turma|group|groupe|gruppe|grupo|year|form|period|section)"
    r"(?: ?:? ?\d.{0,8}|:? [a-z])|klas \d.{0,8}|#+ .*"
)
_CLASS_NAME = re.compile(r"\d\d?(?:e|eme)? ?[a-z]\d?")
_ABOUT_MARKS = re.compile(
    r"(?:(?:max\w*|total|possible|mogliche|erreichbare) )?(?:points|punkte|punktzahl|puntos|marks)"
    r"(?: (?:possibles?|posibles|available|moglich))?|max\w* (?:score|mark|grade)|maximum|minimum"
    r"|(?:due )?date|datum|out of|weight(?:ing)?|gewichtung|bareme|coef(?:ficient)?|median|mean"
    r"|(?:class|overall|group) (?:average|mean)|klassendurchschnitt|mittelwert|moyenne d.*"
    r"|(?:high|low)est(?: (?:score|mark))?|st(?:andar)?d dev(?:iation)?"
)
_TRIAL = "(?:test|testing|demo|sample|dummy|preview|prueba)"
_TESTER = rf"(?:{PUPILS}|user|account|teilnehmer|nutzer)"
_TEST_STUDENT = re.compile(
    rf"(?:{_TRIAL} ?{_TESTER}|{_TESTER} (?:de )?{_TRIAL}|test test)(?: ?\d+)?|.*previewuser.*"
)
_ADULTS = (
    r"(?:teacher|instructor|professor|ta|aide|assistant|tutor|staff|faculty|admin(?:istrator)?"
    r"|counsell?or|manager|owner|designer|observer|grader|proctor|guardian|parent|relative|lehrer(?:in)?"
    r"|lehrkraft|trainer(?:in)?|dozent(?:in)?|eltern|enseignante?|professeure?|responsable"
    r"|personnel|profesora?|docente)s?"
)
_ADULT = re.compile(rf"\b{_ADULTS}\b")
_ADULTS_NAME = re.compile(rf"(?:mrs?|ms|miss|mme|frau|dr)\b\.? [^,]+|.*\({_ADULTS}\).*")
_A_PUPIL = re.compile(rf"\b(?:{PUPIL}\w*|teilnehmer\w*|member)\b")
_LEFT = re.compile(r"tobedeleted|inactive|withdrawn|dropped|left|leaver|abgemeldet|abgang|radiee?")


def is_wordy(cell: str) -> bool:
    letters = sum(map(str.isalpha, cell[:100]))
    return letters > cell.isascii() and not re.search(r"[\d@]", cell)


def reads_as_title(row: Row) -> bool:
    first, *rest = (cell for cell in row.cells if cell)
    is_title = bool(_TITLE.search(folded_cell(first)))
    if not rest:
        return is_title or _is_footer(first)
    return first.endswith(":") or (is_title and not any(map(is_wordy, rest)))


def headings_and_totals(rows: Sequence[Row], header: Row | None) -> dict[int, str]:
    """By row number. These show without knowing which columns hold the names."""
    found = {}
    # Some lists call their students 1a and 1b.
    classes = {row.number for row in rows if _CLASS_NAME.fullmatch(folded_cell("".join(row.cells)))}
    classes = classes if len(classes) * 2 < len(rows) else set()
    for place, row in enumerate(rows):
        first, *rest = (cell for cell in row.cells if cell)
        # "Sum" and "Count" are surnames too, but then a first name stands beside them.
        beside = any(is_wordy(cell) and not _is_footer(cell) for cell in rest[:1])
        total = _is_footer(first) and not beside
        count = 0 < place == len(rows) - 1 and first == str(place) and not rest
        rule = not re.search(r"\w", "".join(row.cells))
        repeated = header and (
            row.cells == header.cells
            or is_header(row)
            or (not rest and kind_of(first) in ("name", "half"))
        )
        if not rest and (row.number in classes or _SECTION.fullmatch(folded_cell(first))):
            if not _lacks_only_a_name(row, rows, header):
                found[row.number] = NEW_CLASS
        elif total or count or rule or repeated:
            found[row.number] = NO_STUDENT
    return found


def _lacks_only_a_name(row: Row, rows: Sequence[Row], header: Row | None) -> bool:
    """Its one cell is in the column where the other students have their class."""
    column = len(row.cells) - 1
    if not header or kind_of(header.cell(column)) != "class":
        return False
    return any(other.cell(column) and sum(map(bool, other.cells)) > 1 for other in rows[:20])


def is_header(row: Row) -> bool:
    """A student may be "Mark", with the role "Student", so one heading must be of names."""
    cells = [cell for cell in row.cells if cell]
    if len(cells) < 2 or not all(map(kind_of, cells)):
        return False
    return any(kind_of(cell) in ("name", "half", "first", "last") for cell in cells)


def other_people_and_marks(
    rows: Sequence[Row], header: Row | None, names: Sequence[int]
) -> dict[int, str]:
    """By row number. These show in a row's name, role or status."""
    kinds = [kind_of(cell) for cell in header.cells] if header else []
    roles = _role_columns(rows, kinds, names)
    statuses = [column for column, kind in enumerate(kinds) if kind == "status"]
    found = dict.fromkeys(_rows_above_the_students(rows, kinds, names), ABOUT_MARKS)
    whole_names = [folded_cell(" ".join(map(row.cell, names))).strip() for row in rows]
    # Some schools call every student Mr or Ms.
    titles_are_rare = sum(bool(_ADULTS_NAME.fullmatch(name)) for name in whole_names) * 4 <= len(
        rows
    )
    for row, name in zip(rows, whole_names, strict=True):
        words = " ".join(re.findall(r"\w+", name))
        role = folded_cell(" ".join(map(row.cell, roles)))
        if _ABOUT_MARKS.fullmatch(words):
            found[row.number] = ABOUT_MARKS
        elif _TEST_STUDENT.fullmatch(words):
            found[row.number] = TEST_STUDENT
        elif (_ADULT.search(role) and not _A_PUPIL.search(role)) or (
            titles_are_rare and _ADULTS_NAME.fullmatch(name)
        ):
            found[row.number] = ADULT
        elif any(_LEFT.fullmatch(folded_cell(row.cell(column))) for column in statuses):
            found[row.number] = LEFT
    return found


def _is_footer(cell: str) -> bool:
    return bool(_FOOTER.fullmatch(folded_cell(cell)))


def _role_columns(
    rows: Sequence[Row], kinds: Sequence[Kind | None], names: Sequence[int]
) -> list[int]:
    """Headed so, or else saying "Student" on half of the rows."""
    found = []
    for column in range(max((len(row.cells) for row in rows), default=0)):
        cells = [row.cell(column) for row in rows[:100]]
        pupils = sum(bool(_A_PUPIL.fullmatch(folded_cell(cell))) for cell in cells)
        is_headed = column < len(kinds) and kinds[column] == "role"
        if column not in names and (is_headed or pupils * 2 >= len(cells)):
            found.append(column)
    return found


def _rows_above_the_students(
    rows: Sequence[Row], kinds: Sequence[Kind | None], names: Sequence[int]
) -> list[int]:
    """A grade book puts dates and points there, in any language, with no id and no class."""
    personal = [column for column, kind in enumerate(kinds) if kind in ("id", "class")]
    first = next((place for place, row in enumerate(rows) if any(map(row.cell, personal))), 0)
    above, students = rows[:first], rows[first:]
    if first > 4:
        return []
    always = sum(all(row.cell(column) for row in students) for column in personal)
    return [
        row.number
        for row in above
        if any(cell for column, cell in enumerate(row.cells) if column not in names)
        and always >= (2 if all(map(row.cell, names)) else 1)
    ]
