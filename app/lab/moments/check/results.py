"""How each judge did when it was checked, kept so that a report can say whether to trust it."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from app.errors import UserError
from app.files.fields import Format
from app.frozen import Frozen
from app.lab.moments.check.labelled import Question
from app.lab.moments.judge import Judge
from app.lab.runs.lines import replace
from app.lab.runs.providers import ModelAt
from app.render.wording import estimate, listed

# Below this, Landis and Koch call agreement no more than fair.
LEAST_KAPPA = 0.4
FEWEST_REPLIES, FEWEST_OF_A_LABEL = 30, 5
MOST_FAILED = 0.2


class JudgeAgreement(Frozen):
    question: Question
    n: int
    yes: int  # Of the `n`, by their labels.
    failed: int
    kappa: float | None
    kappa_ci95: tuple[float, float] | None

    @property
    def fails_often(self) -> bool:
        tried = self.n + self.failed
        return tried >= FEWEST_REPLIES and self.failed > MOST_FAILED * tried

    @property
    def is_enough(self) -> bool:
        return self.n >= FEWEST_REPLIES and min(self.yes, self.n - self.yes) >= FEWEST_OF_A_LABEL

    @property
    def is_bad(self) -> bool:
        return self.fails_often or (self.is_enough and (self.kappa or 0) < LEAST_KAPPA)

    @property
    def verdict(self) -> str:
        return "did badly" if self.is_bad else "passed" if self.is_enough else "too few"


class CheckResult(Frozen):
    """One judge's, against one set of labels."""

    format: Format = 1
    against: str
    agreements: tuple[JudgeAgreement, ...]

    @property
    def size(self) -> int:
        return sum(it.n + it.failed for it in self.agreements)


class CheckResults:
    """A judge is a model at a provider, with its prompts: a change to any of them is another."""

    def __init__(self, data_dir: Path, model: ModelAt, judge: Judge) -> None:
        self._data_dir = data_dir
        self._folder = data_dir / "judges" / _digest(model.host + judge.model_dump_json())

    def keep(self, result: CheckResult, labels: str) -> None:
        """A short check never replaces a longer one on the same `labels`."""
        path = self._folder / f"{_digest(labels)}.json"
        if (earlier := _read(path)) and earlier.size > result.size:
            return
        try:
            self._data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(parents=True, exist_ok=True)
            replace(path, [result.model_dump_json(indent=1).encode()])
        except OSError as error:
            cause = f"Cannot write to {self._folder}: {error.strerror}."
            raise UserError(f"{cause} Reports will go on calling this judge unchecked.") from None

    def kept(self) -> list[CheckResult]:
        found = filter(None, map(_read, self._folder.glob("*.json")))
        return sorted(found, key=lambda it: it.against)


def cautions(judge: str, results: Sequence[CheckResult]) -> Iterator[str]:
    each = [(result.against, it) for result in results for it in result.agreements]
    if bad := [
        f"{it.failed:,} of its {it.n + it.failed:,} judgments on {against} failed"
        if it.fails_often
        else f"on whether a reply {it.question}, kappa was {estimate(it.kappa, it.kappa_ci95)} "
        f"against {against}"
        for against, it in each
        if it.is_bad
    ]:
        yield (
            f"The judge, {judge}, did badly when it was checked: {'; '.join(dict.fromkeys(bad))}. "
            "Do not trust its scores."
        )
    checked = {it.question for _, it in each if it.is_enough or it.is_bad}
    if unchecked := [it for it in get_args(Question) if it not in checked]:
        on = f" on whether a reply {listed(unchecked, 'or')}" * bool(checked)
        yield (
            f"The judge, {judge}, is unchecked{on}. Before you rely on its scores, run `stratl "
            f"moments check-judge` on {FEWEST_REPLIES} labelled replies or more."
        )


def _read(path: Path) -> CheckResult | None:
    try:
        return CheckResult.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
