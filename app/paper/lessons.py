"""The outcomes of a study of lessons, and who took each lesson."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from app.analysis.results import ByLesson, Described, Results
from app.paper.figures.panel import Panel, PanelColumn, axis_for
from app.paper.figures.panels import pages_of
from app.paper.names import labels, places_of
from app.paper.outcomes import described
from app.render.figures.drawing import Drawn
from app.render.report import Figure, Section, Table, table
from app.render.wording import ABSENT, number, numbered, sentences

_MOST_PANELS = 12


def described_section(results: Results, by_lesson: ByLesson) -> tuple[Section, list[Drawn]]:
    lessons = groupby(by_lesson.groups, lambda group: group.lesson)
    tables = [_lesson(place, [*groups], results) for place, (_, groups) in enumerate(lessons, 1)]
    drawn = [*_figures(results)]
    section = Section(
        id="outcomes",
        title="Outcomes by lesson",
        paragraphs=() if tables else ("Nothing has been measured yet.",),
        figures=tuple(figure for figure, _ in drawn),
        tables=tuple(tables),
    )
    return section, drawn


def _figures(results: Results) -> Iterator[Drawn]:
    """Each student's value of the main outcome. A mean has no interval, which would mislead."""
    first = results.primary.outcome if results.primary else None
    rows = next((each.rows for each in results.modelled if each.outcome.id == first), ())
    conditions = [mean.condition for mean in results.means if mean.outcome == first]
    values = defaultdict(list)
    for row in rows:
        values[row.lesson, row.condition].append(row.value)
    groups = results.by_lesson.groups if results.by_lesson else ()
    met = {row.lesson for row in rows}
    lessons = [*{group.lesson: 0 for group in groups if group.lesson in met}]
    if not first or not 0 < len(lessons) <= _MOST_PANELS:
        return
    name = labels(results)[first]
    axis = axis_for(name, [row.value for row in rows])
    columns = ([values[lesson, condition] for condition in conditions] for lesson in lessons)
    panels = [
        Panel(lesson or name, axis, [PanelColumn(own, fmean(own) if own else None) for own in each])
        for lesson, each in zip(lessons, columns, strict=True)
    ]
    for place, page in enumerate(pages_of(panels, conditions)):
        figure = Figure(
            name=numbered("values", place),
            caption=sentences(f"{name}, by lesson and condition.", page.legend),
            description=described(page, conditions),
        )
        yield figure, page.drawing


def taken_table(by_lesson: ByLesson) -> Table:
    rows = by_lesson.flow
    return table(
        "lessons",
        "The students who are analysed, by lesson and by what they were assigned.",
        {"Lesson": [row.lesson for row in rows], "Assigned to": [row.arm for row in rows]},
        {
            "Began": [f"{row.began:,}" for row in rows],
            "Finished": [f"{row.finished:,}" for row in rows if row.finished is not None],
            "Not begun": [f"{row.absent:,}" for row in rows],
        },
        ["Not begun includes students whose class has not had the lesson yet."],
    )


def _lesson(place: int, groups: Sequence[Described], results: Results) -> Table:
    names = labels(results)
    places = {name: places_of(results, name) for name in {group.outcome for group in groups}}
    waiting, counted = any(each.undecided for each in groups), any(each.out_of for each in groups)
    lesson = groups[0].lesson
    return table(
        f"lesson{place}",
        f"Outcomes in the lesson {lesson}, by condition." if lesson else "Outcomes, by condition.",
        {
            "Outcome": [names[group.outcome] for group in groups],
            "Condition": [group.condition for group in groups],
        },
        {
            "n": [f"{group.n:,}" for group in groups],
            "Mean": [number(group.mean, places[group.outcome]) for group in groups],
            "SD": [number(group.sd, places[group.outcome]) for group in groups],
            "Out of": [f"{each.out_of:g}" if each.out_of else ABSENT for each in groups if counted],
            "Undecided": [
                f"{each.undecided:,}" if each.out_of else ABSENT for each in groups if waiting
            ],
        },
        [
            sentences(
                "n counts the students who have a value. A missing one is never taken for 0.",
                "Undecided answers wait for a person, and count as not right." if waiting else "",
            )
        ],
    )
