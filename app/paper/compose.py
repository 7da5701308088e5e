"""The whole report, in the order in which a researcher reads it."""

from app.analysis.results import Results
from app.paper.comparisons import comparisons_section
from app.paper.fidelity import fidelity_section
from app.paper.findings import findings
from app.paper.flow import flow_section
from app.paper.gains import gains_section
from app.paper.lessons import compared_section, described_section, why_no_tests
from app.paper.methods import methods
from app.paper.outcomes import ratings_section, scores_section
from app.paper.setting import setting_section
from app.paper.traffic import traffic_section
from app.render.figures.drawing import Drawing, Drawn
from app.render.figures.lettering import in_font
from app.render.report import Report, Section
from app.render.wording import sentences
from app.scoring.reliability_words import scoring_section


def compose(results: Results) -> tuple[Report, dict[str, Drawing]]:
    """With each figure's drawing, by its name."""
    parts = [] if results.outcomes_hidden else _outcomes(results)
    parts += [(setting_section(results, results.setting), [])] if results.setting else []
    arms = results.setting.arms.values() if results.setting else ()
    has_chats = not arms or any(arm.tutor == "chat" for arm in arms)
    parts += [
        flow_section(results),
        *([(fidelity_section(results), []), traffic_section(results.traffic)] if has_chats else []),
        (scoring_section(results.reliability), []) if results.reliability else _no_raters(),
    ]
    drawings = {figure.name: drawing for _, drawn in parts for figure, drawing in drawn}
    title = results.setting.title if results.setting else "Results"
    descriptive = why_no_tests(results.by_lesson) if results.by_lesson else ""
    report = Report(
        title=title + " (pilot)" * results.pilot,
        warnings=(*filter(None, [descriptive]), *results.warnings, *_missing_letters(drawings)),
        sections=tuple(section for section, _ in parts),
    )
    return report, drawings


def _outcomes(results: Results) -> list[tuple[Section, list[Drawn]]]:
    title = "Methods and results"
    if not results.flow.assigned:
        words = "No student has taken part yet, so there are no results."
        return [(Section(id="summary", title=title, paragraphs=(words,)), [])]
    if by_lesson := results.by_lesson:
        sections = [
            Section(id="summary", title="Methods", paragraphs=(methods(results),)),
            described_section(results, by_lesson),
            *([] if by_lesson.why_no_tests else [compared_section(results)]),
        ]
        return [(section, []) for section in sections]
    return [
        (Section(id="summary", title=title, paragraphs=(methods(results), findings(results))), []),
        scores_section(results),
        (ratings_section(results), []),
        (comparisons_section(results), []),
        *([gains_section(results)] if results.gains else []),
    ]


def _no_raters() -> tuple[Section, list[Drawn]]:
    words = "The data hold no raters' marks, so the reliability of any scores is not known."
    return Section(id="scoring", title="Scoring reliability", paragraphs=(words,)), []


def _missing_letters(drawings: dict[str, Drawing]) -> list[str]:
    letters = {letter for it in drawings.values() for text in it.texts for letter in text.words}
    if not (missing := sorted(letter for letter in letters if not in_font(letter))):
        return []
    return [
        sentences(
            f"The figures' font lacks some letters, such as {' '.join(missing[:3])}.",
            "The PDF files show boxes for them. The SVG files use your own fonts.",
        )
    ]
