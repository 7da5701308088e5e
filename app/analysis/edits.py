"""What was changed by hand after the export. The design's hash vouches for none of it."""

from collections.abc import Iterator, Mapping

from app.analysis.reading.copies import cells_differ
from app.analysis.reading.export import Export
from app.analysis.reading.folder import WORKBOOK, Folder
from app.analysis.reading.ratings import Given
from app.analysis.results import Edits
from app.render.wording import counted, listed, sentences


def edits_in(export: Export, folder: Folder) -> Edits:
    ratings, read = export.ratings, {*folder.sources.values()}
    changed = [name for name in folder.changed_files() if name in read]
    changed += sorted(name for name in read if folder.is_unlisted(folder.path / name))
    by_people = {each.id: (each.pf_score, each.n_rsms) for each in export.tutored}
    by_model = {each.id: (each.model_pf_score, each.model_n_rsms) for each in export.tutored}
    # With neither raters' files nor a manifest, another program may have written the scores.
    can_tell = "ratings" in folder.sources or folder.roster in changed
    whose = {each.id: each.student for each in export.tutored}
    scored = {name for name, scores in by_people.items() if scores != (None, None)}
    overwritten = {*_unlike(by_people, ratings.used)}
    if "model_pf_score" in export.columns:
        overwritten.update(_unlike(by_model, ratings.model_used))
    return Edits(
        files=tuple(changed),
        scores_overwritten=len({whose[name] for name in overwritten}),
        scores_typed=len({whose[name] for name in scored - ratings.used.keys()}) if can_tell else 0,
        tests_recounted=len(export.tests.recounted),
        tests_overwritten=len(export.tests.overwritten),
    )


def unread_edits(folder: Folder, by_lesson: bool) -> Iterator[str]:
    """Every copy of the sessions and of the tests is read. Of the other tables, only one is."""
    changed = folder.changed_files()
    for table, source in folder.sources.items():
        for copy in folder.copies(table) if table not in ("sessions", "tests") else ():
            if copy.name in changed and copy.name not in (source, WORKBOOK):
                yield f"{copy.name} was changed after the export, but only {source} is read."
    if WORKBOOK in changed and folder.sources.get("turns", WORKBOOK) != WORKBOOK:
        read = "the sessions" if by_lesson else "the sessions and to the tests' marks"
        yield f"Of {WORKBOOK}, only changes to {read} are read."
    unread = (name for name in changed if name.startswith("outcomes"))
    for name in () if "outcomes" in folder.sources else unread:
        yield f"{name} was changed after the export, but this study's values are not read from it."
    marked = (name for name in changed if name.startswith(("tests", "answers", "responses")))
    for name in marked if by_lesson else ():
        yield f"{name} was changed after the export, but this study's values are in outcomes.csv."


def _unlike(scores: Mapping[str, Given], rated: Mapping[str, Given]) -> Iterator[str]:
    for session in scores.keys() & rated.keys():
        if any(map(cells_differ, scores[session], rated[session])):
            yield session


def edits_in_words(edits: Edits) -> str:
    """Empty if nothing was."""
    changes = (
        (edits.scores_overwritten, "the scores that raters or a model gave {} were overwritten"),
        (edits.scores_typed, "scores were typed in for {} whom no rater scored in StratL"),
    )
    said = [words.format(counted(count, "student")) for count, words in changes if count]
    if edits.tests_recounted:
        tests = counted(edits.tests_recounted, "test")
        said.append(f"the marks of {tests} were changed, and the totals counted again")
    if edits.tests_overwritten:
        said.append(f"the totals of {counted(edits.tests_overwritten, 'test')} were overwritten")
    if not (said or edits.files):
        return ""
    where = f", in {listed(edits.files)}" if edits.files else ""
    return sentences(
        f"The data were edited by hand after the export{where}{': ' if said else ''}"
        f"{'; '.join(said)}.",
        "The design's hash does not cover such edits.",
    )
