"""The columns and rows that a teacher chose in a class list's preview, and the menus for them.

Each change sends the list again from the form that holds it, so the server keeps nothing of it.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from app.errors import UserError
from app.files.decoding import CODE_PAGES
from app.staff.classes.class_list import MAX_NAME_COLUMNS, MAX_ROWS, NO_CLASS, ListChoices, Preview
from app.staff.classes.covariate_columns import NO_COLUMN, Wanted, headed_as_wanted
from app.staff.classes.list_rows import NEW_CLASS
from app.web.forms import Fields

MAX_COLUMNS_SHOWN, MAX_CELL_SHOWN = 20, 60


@dataclass(frozen=True)
class Chooser:
    preview: Preview
    digest: str
    has_class: bool  # The class is given, so no column is asked for.
    choices: ListChoices
    # What a teacher's table leaves out, though their own file has it. None for a researcher.
    unseen: Wanted | None
    longest_cell: int = MAX_CELL_SHOWN

    @cached_property
    def columns(self) -> dict[str, str]:
        """Each column's words, by its number."""
        header = self.preview.header
        width = max(len(line.row.cells) for line in self.preview.lines)
        headings = [
            header.cell(column)[:MAX_CELL_SHOWN] if header else "" for column in range(width)
        ]
        return {
            str(number): f"{number}: {heading}" if heading else f"Column {number}"
            for number, heading in enumerate(headings, start=1)
        }

    @property
    def shown(self) -> list[int]:
        chosen = {*self.preview.names, self.preview.group, *self.preview.columns.values()}
        hidden = headed_as_wanted(self.unseen, self.preview.header) if self.unseen else set()
        every = [column for column in range(len(self.columns)) if column not in hidden]
        return [column for column in every if column < MAX_COLUMNS_SHOWN or column in chosen]

    @property
    def names(self) -> list[str]:
        """The value of each menu, with an empty one for a further part of the name."""
        chosen = [str(column + 1) for column in self.preview.names]
        return [*chosen, ""][: min(MAX_NAME_COLUMNS, len(self.columns))]

    @property
    def asks_for_class(self) -> bool:
        has_blocks = any(line.reason == NEW_CLASS for line in self.preview.lines)
        return not self.has_class and (len(self.columns) > 1 or has_blocks)

    @property
    def group(self) -> str:
        if self.preview.group is not None:
            return str(self.preview.group + 1)
        return "" if self.preview.question else NO_CLASS  # Left empty, it is worked out again.

    @property
    def value_menus(self) -> dict[str, str]:
        """The value of each, by the name of what the study wants."""
        wanted, menus = self.choices.wanted, {}
        for name in () if self.unseen else wanted.names:
            if name in self.preview.columns:
                menus[name] = str(self.preview.columns[name] + 1)
            elif name in self.choices.later:
                menus[name] = NO_COLUMN
            else:
                menus[name] = (
                    "" if wanted.is_needed_to_assign(name) or self.preview.question else NO_COLUMN
                )
        return menus

    @property
    def encodings(self) -> dict[str, str]:
        return {encoding: page.title for encoding, page in CODE_PAGES.items()}

    @property
    def suggested(self) -> str:
        """The rows that start ticked. What differs from these is the teacher's own choice."""
        return ",".join(str(line.row.number) for line in self.preview.lines if not line.reason)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def choices_in(form: Fields, data: bytes, wanted: Wanted, *, has_class: bool) -> ListChoices:
    group = NO_CLASS if has_class else ""
    # Choices that were made on another list would leave out the wrong students.
    if form.text("digest") != digest_of(data):
        return ListChoices(group=group, wanted=wanted)
    ticked, suggested = _rows(form.all("row")), _rows(form.text("suggested").split(","))
    return ListChoices(
        names=[column for column in form.all("name_column") if column],
        group=group or form.text("class_column"),
        skip=suggested - ticked,
        keep=ticked - suggested,
        encoding=form.text("encoding"),
        wanted=wanted,
        columns={name: text for name in wanted.names if (text := form.text(f"column.{name}"))},
    )


def _rows(numbers: list[str]) -> set[int]:
    if len(numbers) > MAX_ROWS or not all(re.fullmatch("[0-9]{0,7}", number) for number in numbers):
        raise UserError("This form did not arrive properly. Preview the list again.")
    return {int(number) for number in numbers if number}
