"""The sessions as SPSS and Stata users analyse them: each item and question is a variable.

In SPSS and Stata, variables and values have labels. Categories such as `condition` are numbers,
labelled with the words of the CSV. In the participants' file a covariate is `cov_NAME`. The
sessions' file also has these variables:

- `q_ID`: the answer to a questionnaire's item.
- `pre_ID`, `post_ID`: 1 if the question was answered rightly, else 0.
- `preans_ID`, `postans_ID`: the answer as typed.
- `t_STEP_ID`, `a_STEP_ID`: the same two, for a test in a study with `lessons`.
- `prepts_ID`, `postpts_ID`, `p_STEP_ID`: the points, in a study with open questions, points other
  than 1 or half marks.

Each answer is on the row of the session that it is filed under. What several lessons ask has the
lesson in its name too, as in `q_monday_effort`. If an amendment changes an item or a question, each
form is a variable, named for its first version, as in `q_pace_v3`. Names are cut to
{LONGEST_NAME} characters, and numbered if two would be alike.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from app.export.columns import DECIMAL, OPTION, SCALE, TEXT, Column, flag
from app.export.keyed import BETWEEN_OPTIONS
from app.export.versions import AskedStep, Versions
from app.text.figures import with_descriptions

LONGEST_NAME = 32  # Stata's limit. SPSS allows 64.
ITEM, MARK, ANSWER, POINTS = "item", "mark", "answer", "points"
# Each variable has a prefix, so that none is a reserved word or another column's name.
_OF_SHORT_FORM = {
    "pretest": ("pre", "preans", "prepts"),
    "posttest": ("post", "postans", "postpts"),
}


class _Variable(NamedTuple):
    holds: str
    id: str
    name: str  # Before it is cut, or told from another form.
    asked: list[AskedStep]
    column: Column


class WideSessions:
    def __init__(self, versions: Versions, has_half_marks: bool) -> None:
        self._versions = versions
        questions = (each for asked in versions.all_asked for each in asked.step.test)
        # Otherwise they would repeat the marks.
        self.has_points = has_half_marks or any(each.open or each.points != 1 for each in questions)
        self._lessons: dict[str, set[str]] = defaultdict(set)  # Those that have each step or item.
        for asked in versions.all_asked:
            for name in asked.items or [asked.step.id]:
                self._lessons[name].add(asked.lesson)
        variables = [*self._items(), *self._questions()]
        self.variables = tuple(self._named(variables))
        self._places = {
            (variable.holds, asked, variable.id): place
            for place, variable in enumerate(variables)
            for asked in variable.asked
        }

    def place(self, holds: str, asked: AskedStep, item: str) -> int:
        """Of an answer, among the variables."""
        return self._places[holds, asked, item]

    def _items(self) -> Iterator[_Variable]:
        forms: dict[tuple[object, ...], list[AskedStep]] = defaultdict(list)
        for asked in self._versions.all_asked:
            for item in asked.items.values():
                forms[item.id, asked.lesson, item.form].append(asked)
        for (item_id, *_), alike in forms.items():
            item = alike[0].items[str(item_id)]
            note = f"Item {item.id} of {self._where(alike)}.{_in_subscales(item.id, alike)}"
            kind = SCALE if item.scale else OPTION if item.options else TEXT
            name = f"q_{self._in_lesson(item.id, alike[0])}"
            yield _Variable(
                ITEM, item.id, name, alike, Column("", kind, item.text, note, item.choices)
            )

    def _questions(self) -> Iterator[_Variable]:
        forms: dict[tuple[str, ...], list[AskedStep]] = defaultdict(list)
        for asked in sorted(self._versions.all_asked, key=lambda each: each.step.id != "pretest"):
            for question in asked.step.test:
                forms[question.id, question.wording, asked.lesson, asked.step.id].append(asked)
        for (name, _, lesson, step), alike in forms.items():
            test, keyed = self._in_lesson(step, alike[0]), [each.questions[name] for each in alike]
            prefixes = (f"t_{test}", f"a_{test}", f"p_{test}") if lesson else _OF_SHORT_FORM[step]
            marked, typed, earned = (f"{prefix}_{name}" for prefix in prefixes)
            first, where = keyed[0].question, f"Question {name} of {self._where(alike)}."
            keys = " or ".join(dict.fromkeys(each.key for each in keyed))
            note = f"{where} Guide: {keys}" if first.open else f"{where} Key: {keys}."
            note, text = with_descriptions(note), with_descriptions(first.text)
            mark = flag("", f"Right: {text}", note + _in_subscales(name, alike))
            yield _Variable(MARK, name, marked, alike, mark)
            options = f" Options: {BETWEEN_OPTIONS.join(first.options)}." if first.options else ""
            answer = Column("", TEXT, f"Answer: {text}", where + with_descriptions(options))
            yield _Variable(ANSWER, name, typed, alike, answer)
            if self.has_points:
                most = " or ".join(dict.fromkeys(f"{each.question.points:g}" for each in keyed))
                points = Column("", DECIMAL, f"Points: {text}", f"{where} Out of {most}.")
                yield _Variable(POINTS, name, earned, alike, points)

    def _in_lesson(self, name: str, asked: AskedStep) -> str:
        return f"{asked.lesson}_{name}" if asked.lesson and len(self._lessons[name]) > 1 else name

    def _named(self, variables: list[_Variable]) -> Iterator[Column]:
        meanings, taken = Counter(variable.name for variable in variables), set[str]()
        for variable in variables:
            # If it is split, no part has the plain name, which would pass for the whole.
            first = self._versions.numbers[variable.asked[0].design_id]
            version = f"_v{first}" if meanings[variable.name] > 1 else ""
            yield replace(variable.column, name=variable_name(variable.name, taken, version))

    def _where(self, alike: list[AskedStep]) -> str:
        first = alike[0]
        numbers = dict.fromkeys(str(self._versions.numbers[asked.design_id]) for asked in alike)
        step = f"the step {first.step.id} in the lesson {first.lesson}"
        if all(asked.step.only for asked in alike):
            step += f", for {', '.join({name: 0 for asked in alike for name in asked.step.only})}"
        versions = f"{'versions' if len(numbers) > 1 else 'version'} {', '.join(numbers)}"
        return f"{step if first.lesson else f'the {first.step.id}'}, in {versions}"


def variable_name(wanted: str, taken: set[str], suffix: str = "") -> str:
    """One that SPSS and Stata both take. It is added to `taken`."""
    plain = re.sub("[^a-z0-9]", "_", wanted)
    ends = (f"{suffix}_{number}" if number > 1 else suffix for number in itertools.count(1))
    names = (plain[: LONGEST_NAME - len(end)] + end for end in ends)
    taken.add(name := next(name for name in names if name not in taken))
    return name


def _in_subscales(name: str, alike: list[AskedStep]) -> str:
    notes = (
        f" In the subscale {asked.subscales[name]}"
        + (", reversed." if name in asked.items and asked.items[name].reversed else ".")
        for asked in alike
        if name in asked.subscales
    )
    return "".join(dict.fromkeys(notes))
