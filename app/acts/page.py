"""The acts of a study, for its results page."""

from pathlib import Path

from app.acts.analysis import Analysis
from app.acts.counts import grouped
from app.acts.dialogue import Dialogue, Tagged
from app.acts.from_export import corpus_in_export
from app.acts.local import tagged_locally
from app.acts.report import LOCAL, sections_of
from app.render.figures.printing import embedded
from app.render.report import DrawnReport, Report, Section
from app.study.randomisation import in_turn

MOST_CONVERSATIONS = 300  # About a minute's tagging.


def drawn_acts(
    folder: Path, *, pilot: bool, model_scores: bool, hide_outcomes: bool
) -> DrawnReport:
    """What the students did is an outcome. What the tutor did shows whether the steering works."""
    corpus = corpus_in_export(folder, pilot=pilot, model_scores=model_scores)
    by_id, warnings = {it.id: it for it in corpus.dialogues}, [*corpus.warnings]
    drawn = in_turn({it.id: it.group for it in corpus.dialogues}, "acts")[:MOST_CONVERSATIONS]
    if len(drawn) < len(by_id):
        warnings.append(
            f"This is a random sample of {len(drawn)} of the {len(by_id):,} conversations. "
            "The command stratl acts tags all of an export."
        )

    def tagged(dialogue: Dialogue) -> tuple[Dialogue, list[Tagged]]:
        messages = tagged_locally(dialogue)
        return dialogue, [it for it in messages if it.speaker == "tutor" or not hide_outcomes]

    groups = grouped(corpus.groups, (tagged(by_id[it]) for it in drawn))
    analysis = Analysis(groups, seed=0, descriptive=corpus.descriptive)
    for group in analysis.groups if hide_outcomes else ():
        group.follows.clear()  # Without the students' chunks, the tutor's are not in a row.
    sections, drawings = sections_of(analysis, "condition", with_outcomes=not hide_outcomes)
    if not drawn:
        sections = [Section(id="shares", title="Acts", paragraphs=("Nobody has written yet.",))]
    warnings += [LOCAL] * bool(drawn)
    report = Report(title="Dialogue acts", warnings=tuple(warnings), sections=tuple(sections))
    return DrawnReport(report=report, figures=embedded(drawings))
