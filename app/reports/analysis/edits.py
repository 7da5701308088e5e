"""What was changed by hand after the export. The design's hash vouches for none of it."""

from collections.abc import Iterator, Mapping

from app.reports.analysis.reading.copies import cells_differ
from app.reports.analysis.reading.export import Export
from app.reports.analysis.reading.folder import WORKBOOK, Folder
from app.reports.analysis.reading.ratings import Given
from app.reports.analysis.results import Edits


def edits_in(export: Export, folder: Folder) -> Edits:
    ratings, read = export.ratings, {*folder.sources.values()}
    changed = [name for name in folder.changed_files() if name in read]
    changed += sorted(name for name in read if folder.is_unlisted(folder.path / name))
    by_people = {each.id: (each.pf_score, each.n_rsms) for each in export.tutored}
    by_model = {each.id: (each.model_pf_score, each.model_n_rsms) for each in export.tutored}
    # With neither raters' files nor a manifest, another program may have written the scores.
    can_tell = "ratings" in folder.sources or folder.sources["sessions"] in changed
    unrated = (scores for name, scores in by_people.items() if name not in ratings.used)
    overwritten = {*_unlike(by_people, ratings.used)}
    if "model_pf_score" in export.columns:
        overwritten.update(_unlike(by_model, ratings.model_used))
    return Edits(
        files=tuple(changed),
        scores_overwritten=len(overwritten),
        scores_typed=sum(scores != (None, None) for scores in unrated) if can_tell else 0,
        tests_recounted=len(export.tests.recounted),
        tests_overwritten=len(export.tests.overwritten),
    )


def unread_edits(folder: Folder) -> Iterator[str]:
    """Every copy of the sessions and of the tests is read. Of the other tables, only one is."""
    changed = folder.changed_files()
    for table, source in folder.sources.items():
        for copy in folder.copies(table) if table not in ("sessions", "tests") else ():
            if copy.name in changed and copy.name not in (source, WORKBOOK):
                yield f"{copy.name} was changed after the export, but only {source} is read."
    if WORKBOOK in changed and folder.sources.get("turns", WORKBOOK) != WORKBOOK:
        yield f"Of {WORKBOOK}, only changes to the sessions and to the tests' marks are read."


def _unlike(scores: Mapping[str, Given], rated: Mapping[str, Given]) -> Iterator[str]:
    for session in scores.keys() & rated.keys():
        if any(map(cells_differ, scores[session], rated[session])):
            yield session
