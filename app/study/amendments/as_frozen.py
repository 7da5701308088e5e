"""What an amendment leaves untouched. It stays as it was frozen, whatever has changed since."""

from dataclasses import dataclass
from typing import Any

from app.content.problem import Problem
from app.study.design import Design
from app.study.protocol import Arm, Protocol
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Tutor


@dataclass(frozen=True)
class AsFrozen:
    amended: Protocol
    before: Protocol
    design: Design

    def keeps(self, *keys: str) -> bool:
        return self.amended.model_dump(include={*keys}) == self.before.model_dump(include={*keys})

    def tutor(self, arm: Arm) -> Tutor | None:
        """Also of an arm that is only renamed."""
        if not self.keeps("language"):
            return None
        alike = [old for old in self.before.conditions if old.tutor_keys == arm.tutor_keys]
        for old in sorted(alike, key=lambda old: old.name != arm.name):
            tutor = self.design.tutor(old.name)
            name = tutor.steering.strategy.name.lower() if tutor.steering else ""
            if _own_strategy(self.before, name) == _own_strategy(self.amended, name):
                return tutor
        return None

    def nearest(self, arm: Arm) -> Arm | None:
        """The frozen arm with the same base that this one is made from."""
        base = arm.tutor_keys["based_on"]
        return min(
            (old for old in self.before.conditions if old.tutor_keys["based_on"] == base),
            key=lambda old: (old.name != arm.name, len(old.changes.keys() - arm.changes.keys())),
            default=None,
        )

    def description(self, arm: Arm) -> str:
        """A design of release 0.1 holds none, and to add it would be an amendment."""
        for old, condition in zip(self.before.conditions, self.design.conditions, strict=True):
            if (old.name, old.description) == (arm.name, arm.description):
                return condition.description
        return arm.description

    def strategies(self) -> dict[str, Strategy]:
        """By name, so that to change an arm's tracer does not bring in an edited strategy."""
        steerings = (condition.tutor.steering for condition in self.design.conditions)
        return {
            steering.strategy.name.lower(): steering.strategy
            for steering in steerings
            if steering and not _own_strategy(self.before, steering.strategy.name.lower())
        }

    def problem(self, given: str | Problem) -> Problem | None:
        """In the language that it was frozen in."""
        return dict(zip(self.before.problems, self.design.problems, strict=True)).get(given)

    def parts(self) -> dict[str, Any]:
        """Of those that are translated or filled in, by their keys in a design."""
        texts = ("greeting", "assent", "purpose", "questionnaire")
        kept = [key for key in texts if self.keeps(key, "language")]
        return {key: getattr(self.design, key) for key in ("provider", *kept)}


def _own_strategy(protocol: Protocol, name: str) -> str | None:
    named = (strategy for strategy in protocol.strategies if strategy.name.lower() == name)
    return next((strategy.model_dump_json() for strategy in named), None)
