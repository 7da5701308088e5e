"""What is stored of a turn."""

from collections.abc import Sequence
from typing import Literal

from app.frozen import Frozen, off_unless_given
from app.llm.chat import CAUSED_BY_WORDS, Call, Ending
from app.llm.content_filter import SELF_HARM
from app.tutor.conversation import Exchange
from app.tutor.early_start import EarlyStart
from app.tutor.giveaway.found import Giveaway
from app.tutor.grounding.struck import Struck
from app.tutor.guard import HeldBack
from app.tutor.select import Selection
from app.tutor.selector import Choice
from app.tutor.trace import Assessment
from app.tutor.tutor import Placement


class TurnRecord(Frozen):
    """All that happened in a turn. A step that its tutor skips is null, or left out."""

    format: int = 1
    """The version of this format."""
    student_text: str
    """The student's message."""
    assessment: Assessment | None
    """What the tracer found."""
    choice: Choice | None = None
    """What a model picked, where one picks the intents. Older records lack it."""
    selection: Selection | None
    """What the strategy's arrows selected."""
    select_ms: float | None
    """How long that took."""
    placement: Placement | None
    """Where in the prompt the intents' instructions went."""
    reply: Call | None
    """The tutor's call. Null if tracing or picking intents failed."""
    tutor_text: str
    """The reply."""
    ending: Ending
    """As `reply_status` in `turns.csv`, but `complete` for a reply that went unseen."""
    early: EarlyStart | None = off_unless_given(None)
    """The reply that was started early, on guessed intents."""
    ready_ms: int | None = off_unless_given(None)
    """In a lesson, the time from Send until the first word was ready, before any holding back."""
    giveaways: tuple[Giveaway, ...] = off_unless_given(())
    """What the giveaway detector finds in `tutor_text`."""
    held_back: tuple[HeldBack, ...] = off_unless_given(())
    """Replies that the answer guard held back."""
    struck: tuple[Struck, ...] = off_unless_given(())
    """Sentences taken out of the embedded model's reply. `reply` is then the call that ended it
    anew.
    """
    earlier_calls: tuple[Call, ...] = off_unless_given(())
    """The tutor's calls whose prompts were filtered or too long, or whose reply was struck."""

    @property
    def self_harm(self) -> bool:
        """Whether the provider's filter named it, in any of the turn's calls."""
        return any(SELF_HARM in call.flagged for call in self.calls.values())

    @property
    def gave_away(self) -> Literal["answer", "step", "nothing"] | None:
        """The most that a complete reply did."""
        if self.ending is not Ending.COMPLETE:
            return None
        kinds = {giveaway.kind for giveaway in self.giveaways}
        if "answer" in kinds:
            return "answer"
        return "step" if kinds else "nothing"

    @property
    def stood_in(self) -> bool:
        """Whether every try was held back, so that `tutor_text` is one of the guard's own."""
        return bool(self.held_back) and self.held_back[-1].call == self.reply

    @property
    def calls(self) -> dict[str, Call]:
        """By whose they are, in the order in which they were made."""
        made: dict[str, Call] = {}

        def add(whose: str, earlier: Sequence[Call], last: Call | None) -> None:
            for number, call in enumerate(earlier, start=1):
                made[f"{whose}, try {number}"] = call
            if last:
                made[whose] = last

        for whose, step in (("tracer", self.assessment), ("selector", self.choice)):
            if step:
                add(whose, step.earlier_calls, step.call)
        held_back = self.held_back[:-1] if self.stood_in else self.held_back
        add("tutor", [*self.earlier_calls, *(held.call for held in held_back)], self.reply)
        return made

    def exchange(self) -> Exchange:
        """This turn, as later ones remember it."""
        traced = self.assessment if self.assessment and not self.assessment.fallback else None
        return Exchange(
            student=self.student_text,
            reply=self.tutor_text if self.ending is Ending.COMPLETE else None,
            features=traced.features if traced else None,
            justification=traced.justification if traced else "",
            intents=self.selection.intents if self.selection else (),
            set_aside=self.ending in CAUSED_BY_WORDS,
        )
