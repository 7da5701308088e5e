"""A model's score of a simulated chat, in a simulation and a rehearsal alike."""

from collections.abc import Iterator
from typing import Self

from app.content.problem import Problem
from app.frozen import Frozen
from app.lab.runs.calls import JUDGE
from app.lab.runs.records import Failure
from app.scoring.model_rater import ModelRating
from app.scoring.rubric import scores


class Score(Frozen):
    """Model-labelled."""

    pf_score: float | None = None
    n_rsms: int | None = None
    failure: str | None = None

    @classmethod
    def of(cls, rated: ModelRating, problem: Problem, **more: object) -> Self:
        pf_score, n_rsms = (None, None) if rated.failure else scores(problem, rated.marks)
        return cls(pf_score=pf_score, n_rsms=n_rsms, failure=rated.failure, **more)

    @property
    def failures(self) -> Iterator[Failure]:
        if self.failure:
            yield Failure(role=JUDGE, step="scoring", why=self.failure)

    @property
    def rounded(self) -> str:
        return "" if self.pf_score is None else f"{round(self.pf_score, 2):g}"

    @property
    def in_short(self) -> dict[str, str]:
        """For the list of transcripts."""
        return {"model-labelled score": self.rounded} if self.rounded else {}
