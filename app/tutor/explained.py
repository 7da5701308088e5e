"""A turn with the tutor that took it: all that is needed to show why it went as it did."""

from dataclasses import dataclass

from app.llm.chat import Call
from app.tutor.record import TurnRecord
from app.tutor.steer import instructions
from app.tutor.tutor import Tutor


@dataclass(frozen=True)
class TakenTurn:
    tutor: Tutor
    record: TurnRecord

    @property
    def calls(self) -> dict[str, Call]:
        return self.record.calls

    @property
    def instructions(self) -> list[str]:
        steering, selection = self.tutor.steering, self.record.selection
        if not (steering and selection and selection.intents):
            return []
        return instructions(steering.strategy, selection.intents)
