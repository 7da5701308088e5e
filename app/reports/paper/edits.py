"""What was changed by hand after the export, in words."""

from app.reports.analysis.results import Edits
from app.reports.paper.wording import counted, sentences
from app.tutor.spoken import listed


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
