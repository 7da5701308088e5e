"""What goes wrong in each of the drill's lessons.

The seed fixes each party's choices, but not their timing or their arms, so counts differ between
runs.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Step:
    """Of the server's system clock."""

    after: float  # Seconds since the last trouble, or since the whole class was in.
    seconds: float


@dataclass(frozen=True)
class Outage:
    after: float
    seconds: float
    class_leaves: bool = False
    skipped_seconds: float = 0  # More downtime, played by setting the stopped server's clock.


@dataclass(frozen=True)
class Scenario:
    name: str
    about: str

    class_size: int = 35
    minutes: int = 5
    messages_a_minute: int | None = None  # None leaves the study's default.
    arrival_seconds: tuple[float, float] = (0, 20)
    think_seconds: tuple[float, float] = (15, 45)
    # Students press Finish once the troubles are over. Otherwise their clocks run out.
    finish_early: bool = False
    questionnaire_seconds: float = 10
    flooder: bool = False
    guessers: bool = False

    # The provider's medians: for a tracer's answer, and for a reply's first word.
    tracer_seconds: float = 0.8
    first_word_seconds: float = 0.5
    requests_a_minute: int | None = None
    tokens_a_minute: int | None = None
    minute_seconds: float = 60
    filters: bool = False
    reasons: bool = False

    kills: int = 0  # These bring a failing provider and poor Wi-Fi too.
    troubles: tuple[Step | Outage, ...] = ()

    # Between a student's stopwatch and the export: the server beats, and a page polls, each second.
    tolerance_seconds: float = 2

    @property
    def sets_the_clock(self) -> bool:
        return any(
            isinstance(trouble, Step) or trouble.skipped_seconds for trouble in self.troubles
        )


_BRISK = Scenario("", "", minutes=2, think_seconds=(4, 12))

SCENARIOS = {
    scenario.name: scenario
    for scenario in (
        Scenario(
            "kills",
            "the server is killed, the provider fails and the Wi-Fi drops",
            class_size=30,
            minutes=240,
            messages_a_minute=600,
            arrival_seconds=(0, 0),
            think_seconds=(0, 4),
            finish_early=True,
            questionnaire_seconds=0,
            tracer_seconds=0.1,
            first_word_seconds=0,
            kills=100,
        ),
        Scenario("rate-limit", "the provider takes 60 requests a minute", requests_a_minute=60),
        Scenario(
            "flood",
            "one student pastes, under a token limit with room for the class",
            flooder=True,
            tokens_a_minute=180_000,
        ),
        Scenario(
            "flood-at-the-limit",
            "the same, where the class alone is near the limit",
            flooder=True,
            tokens_a_minute=120_000,
        ),
        Scenario(
            "guessing",
            "a browser and a script guess codes and the teacher's password",
            arrival_seconds=(30, 90),
            guessers=True,
        ),
        replace(_BRISK, name="filter", about="the provider filters some messages", filters=True),
        replace(_BRISK, name="reasoning", about="the model streams bare reasoning", reasons=True),
        replace(
            _BRISK,
            name="clock",
            about="the server's clock steps back and forward",
            troubles=(Step(10, -2), Step(15, 300), Step(15, -3600), Step(15, 7200), Step(15, -45)),
        ),
        replace(
            _BRISK,
            name="outage",
            about="the server is down for a minute in mid-lesson",
            troubles=(Outage(30, 60),),
        ),
        replace(
            _BRISK,
            name="long-outage",
            about="an outage outlasts the lesson, and nobody comes back",
            troubles=(Outage(45, 90, class_leaves=True),),
        ),
        replace(
            _BRISK,
            name="overnight",
            about="the same, but the server is back only 12 hours later",
            troubles=(Outage(45, 5, class_leaves=True, skipped_seconds=12 * 3600),),
        ),
    )
}
