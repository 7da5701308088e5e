"""The whole report, in the order in which a researcher reads it. The detail comes last, folded."""

from collections.abc import Iterator

from app.analysis.results import Results
from app.paper.checks import checks_section, items_section
from app.paper.comparisons import comparisons_section
from app.paper.fidelity import fidelity_section
from app.paper.flow import flow_section
from app.paper.gains import gains_section
from app.paper.lessons import described_section
from app.paper.methods import methods
from app.paper.models import exploratory_section, models_section
from app.paper.outcomes import ratings_section, scores_section
from app.paper.primary import primary_section
from app.paper.setting import setting_section
from app.paper.traffic import traffic_section
from app.paper.trials import trials_section
from app.render.figures.drawing import Drawing, Drawn
from app.render.figures.lettering import in_font
from app.render.report import Report, Section
from app.render.wording import sentences
from app.scoring.reliability_words import open_answers_section, scoring_section

Part = tuple[Section, list[Drawn]]


def compose(results: Results) -> tuple[Report, dict[str, Drawing]]:
    """With each figure's drawing, by its name."""
    parts: list[Part] = []
    detail = _of_the_running(results)
    if not (results.outcomes_hidden or results.flow.assigned):
        words = "No student has taken part yet, so there are no results."
        parts.append((Section(id="primary", title="Main result", paragraphs=(words,)), []))
    elif not results.outcomes_hidden:
        parts, detail = _to_read(results), [*_of_the_outcomes(results), *detail]
        detail = [(section.model_copy(update={"folded": True}), drawn) for section, drawn in detail]
    parts += detail
    drawings = {figure.name: drawing for _, drawn in parts for figure, drawing in drawn}
    title = results.setting.title if results.setting else "Results"
    report = Report(
        title=title + " (pilot)" * results.pilot,
        warnings=(*results.warnings, *_missing_letters(drawings)),
        sections=tuple(section for section, _ in parts),
    )
    return report, drawings


def _compares_conditions(results: Results) -> bool:
    """With one condition, its trials are all that there is to compare."""
    return len(results.conditions) > 1 or not results.trials


def _to_read(results: Results) -> list[Part]:
    primary, parts = results.primary, []
    if _compares_conditions(results):
        checks = checks_section(results, primary) if primary and primary.followup else None
        sections = filter(None, [checks, exploratory_section(results)])
        parts = [primary_section(results), *((section, []) for section in sections)]
    if results.trials:
        leads = not (results.trials[0].exploratory and primary)
        section, drawn = trials_section(results)
        # Each effect is on its arrow. The arrows' counts stay with the detail.
        graph, graphs = traffic_section(results.traffic, results.trials)
        section = section.model_copy(update={"figures": section.figures + graph.figures})
        parts.insert(0 if leads else len(parts), (section, drawn + graphs))
    if not results.by_lesson and _compares_conditions(results):
        parts += [scores_section(results), (ratings_section(results), [])]
    paragraphs = tuple(methods(results).splitlines())
    return [*parts, (Section(id="summary", title="Methods", paragraphs=paragraphs), [])]


def _of_the_outcomes(results: Results) -> list[Part]:
    parts: list[Part] = [(models_section(results), [])] if _compares_conditions(results) else []
    if results.by_lesson:
        parts += (
            [described_section(results, results.by_lesson)] if results.outcomes or parts else []
        )
    elif parts:
        parts.append((comparisons_section(results), []))
    else:
        parts += [scores_section(results), (ratings_section(results), [])]
    parts += [gains_section(results)] if results.gains else []
    return parts + ([(items_section(results), [])] if results.scales else [])


def _of_the_running(results: Results) -> list[Part]:
    parts: list[Part] = [(setting_section(results, results.setting), [])] if results.setting else []
    if "sessions" not in results.sources:
        return parts
    arms = results.setting.arms.values() if results.setting else ()
    has_chats = not arms or any(arm.tutor == "chat" for arm in arms)
    return [
        *parts,
        flow_section(results),
        *([(fidelity_section(results), [])] if has_chats else []),
        *([_arrows(results)] if has_chats else []),
        *((section, []) for section in _of_raters(results)),
    ]


def _arrows(results: Results) -> Part:
    section, drawn = traffic_section(results.traffic)
    return (section.model_copy(update={"figures": ()}), []) if results.trials else (section, drawn)


def _of_raters(results: Results) -> Iterator[Section]:
    if results.reliability:
        yield scoring_section(
            results.reliability, results.setting.score_name if results.setting else ""
        )
    if results.open_questions:
        yield open_answers_section(
            [(each.question, each.agreement) for each in results.open_questions]
        )
    elif not results.reliability:
        words = "The data hold no raters' marks, so the reliability of any scores is not known."
        yield Section(id="scoring", title="Scoring reliability", paragraphs=(words,))


def _missing_letters(drawings: dict[str, Drawing]) -> list[str]:
    letters = {letter for it in drawings.values() for text in it.texts for letter in text.words}
    if not (missing := sorted(letter for letter in letters if not in_font(letter))):
        return []
    return [
        sentences(
            f"The figures' font lacks some letters, such as {' '.join(missing[:3])}.",
            "The PDF and PNG files show boxes for them. The SVG files use your own fonts.",
        )
    ]
