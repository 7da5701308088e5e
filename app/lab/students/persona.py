"""How a simulated student behaves, as its file describes it."""

from pathlib import Path

from pydantic import Field

from app.content.problem import Problem
from app.errors import UserError
from app.files.fields import Format, Slug
from app.files.reading import find_file, read_yaml
from app.frozen import Frozen
from app.study.randomisation import lot

PERSONAS = Path(__file__).with_name("personas")
# The paper's student.
PLAIN = "ninth-grader"
COMMON_ERROR = "common-error"
MAX_MISCONCEPTION = 1000
"""Characters in a simulated student's misconception."""


class Persona(Frozen):
    """A simulated student, who sees the problem and the chat, and never the solution."""

    format: Format = 1
    name: Slug
    """Its name in reports."""
    description: str = Field(default="", max_length=2000)
    """A note for readers of the report."""
    behaviour: str = Field(default="", max_length=5000)
    """What the model is told, as in "You are quick, and you dislike decimals"."""
    misconception: str = Field(default="", max_length=MAX_MISCONCEPTION)
    """A wrong idea that the student holds, or `common-error` for each of the problem's common
    errors in turn.
    """

    def check(self, problem: Problem) -> None:
        if self._draws_one and not problem.common_errors:
            raise UserError(
                f"The persona {self.name!r} holds one of a problem's common errors, but "
                f"{problem.id!r} lists none. Add some to it, or give a misconception."
            )

    def misconception_on(self, problem: Problem, seed: int, repeat: int) -> str:
        """Repeats go through the common errors in turn, in the same way in every condition."""
        if not (self._draws_one and problem.common_errors):
            return "" if self._draws_one else self.misconception.strip()
        errors = sorted(problem.common_errors, key=lambda it: lot(str(seed), it))
        return errors[repeat % len(errors)]

    @property
    def _draws_one(self) -> bool:
        return self.misconception.strip().lower().replace(" ", "-") == COMMON_ERROR


def load_persona(name_or_path: str) -> Persona:
    return read_yaml(find_file(name_or_path, PERSONAS, "persona"), Persona)


def bundled_personas() -> list[Persona]:
    found = (read_yaml(it, Persona) for it in sorted(PERSONAS.glob("*.yaml")))
    return sorted(found, key=lambda it: it.name != PLAIN)
