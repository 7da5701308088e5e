"""The questionnaire's answers on scales. Options and free text are no outcomes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from app.analysis.reading.folder import Folder
from app.analysis.reading.sessions import SessionRow, in_order
from app.analysis.reading.table import NeededColumns
from app.files import cells
from app.study.amendments.pooling import Pools, item_forms
from app.study.questionnaire import Item

# The place of each session's answer in the table.
Places = dict[str, int]


@dataclass(frozen=True)
class Scale:
    item: str
    values: dict[str, float | None]  # By session.
    text: str = ""
    points: int | None = None
    # The versions that asked it in this form, unless all did.
    versions: tuple[int, ...] = ()


def read_scales(
    folder: Folder, pools: Pools, everyone: Mapping[str, SessionRow], run: Sequence[SessionRow]
) -> list[Scale]:
    """Of the sessions in `run`."""
    table = folder.table("responses", ("session_id", "item", "value"), ("label",))
    if table is None:
        folder.warnings.append("There is no responses.csv, so the questionnaire is not analysed.")
        return []
    ids, items = table.filled("session_id", cells.key), table.filled("item", cells.key)
    table.refuse_repeats(zip(ids, items, strict=True), "this answer of session")
    folder.warn_of_strangers(table, sum(it not in everyone for it in ids))
    versions = {it.id: it.design_version for it in run}
    answers: dict[str, Places] = defaultdict(dict)
    for place, (session, item) in enumerate(zip(ids, items, strict=True)):
        if session in versions:
            answers[item][session] = place

    forms: dict[str, list[dict[int, Item]]] = defaultdict(list)
    for asked in item_forms(pools.designs):
        forms[asked[max(asked)].id].append(asked)
    scales: list[Scale] = []
    for item in in_order(forms, answers):
        if item in forms:
            scales += _designed(table, forms[item], answers[item], versions, len(pools.designs))
        else:
            scales += _guessed(folder, table, item, answers[item])
    return scales


def _designed(
    table: NeededColumns,
    forms: list[dict[int, Item]],
    answers: Places,
    versions: Mapping[str, int | None],
    versions_run: int,
) -> Iterator[Scale]:
    for asked in forms:
        split = len(asked) < versions_run
        item = asked[max(asked)]
        if not item.scale:
            continue
        own = {it: place for it, place in answers.items() if not split or versions[it] in asked}
        read, values = cells.whole(1, len(item.scale)), {}
        known: dict[str, float | None] = {}
        for session, place in own.items():
            if (text := table.columns["value"][place]) not in known:
                try:
                    known[text] = read(text)
                except ValueError as cause:
                    raise table.wrong_cell(place, "value", f"of {item.id} {cause}") from None
            values[session] = known[text]
        yield Scale(item.id, values, item.text, len(item.scale), tuple(asked) if split else ())


def _guessed(folder: Folder, table: NeededColumns, item: str, answers: Places) -> Iterator[Scale]:
    """With no design to say so, an item is a scale if its answers are numbers."""
    labels = table.columns.get("label", ())
    if any(labels) and not any(labels[place] for place in answers.values()):
        return
    values, words = {}, []
    for session, place in answers.items():
        try:
            values[session] = cells.number(table.columns["value"][place])
        except ValueError:
            words.append(place)
    if 2 * sum(it is not None for it in values.values()) <= len(answers):
        return
    if words:
        folder.warnings.append(
            f"{table.source}, row {table.numbers[words[0]]}: this answer is not a number, so "
            f"{item[:60]} is taken for free text, and is not analysed."
        )
    else:
        yield Scale(item, values)
