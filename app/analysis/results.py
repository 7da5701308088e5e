"""Every number of an analysis, unrounded. `stratl analyze --json` prints this.

What cannot be computed is None, never NaN, and a `note` says why in a plain sentence.
"""

import json
from dataclasses import dataclass, field
from importlib.metadata import version

from pydantic import Field, InstanceOf

from app.analysis.estimates import Baseline, Contrast, Mean, Primary, ScaleReliability, TrialEffect
from app.analysis.observations import Modelled, Outcome
from app.frozen import Frozen, off_unless_given
from app.scoring.reliability import Agreement, Reliability
from app.stats.intervals import Interval
from app.study.amendments.changes import Change
from app.study.conditions.arms import ArmFacts
from app.study.design import AssignBy
from app.study.plan import AnalysisPlan
from app.tutor.strategies.strategy import Strategy


class GroupSummary(Frozen):
    """The students of one condition and problem, on one outcome."""

    outcome: str
    problem: str
    condition: str
    n: int
    missing: int  # Analysed, but with no value: unscored, or unanswered.
    mean: float | None
    sd: float | None
    ci95: Interval | None
    values: tuple[float, ...] = Field(exclude=True)


class Comparison(Frozen):
    outcome: str
    problem: str
    conditions: tuple[str, str]
    # Those that offered both, whose students alone are compared. None without a design.
    design_versions: tuple[int, ...] | None = None
    n: tuple[int, int]
    mean: tuple[float | None, float | None]
    difference: float | None
    ci95: Interval | None = None
    p: float | None = None
    p_pooled: float | None = None
    t: float | None = None
    df: float | None = None
    p_permutation: float | None = None
    permutation_exact: bool | None = None
    p_holm: float | None = None  # Of `p`, with more than two conditions.
    hedges_g: float | None = None
    hedges_g_ci95: Interval | None = None
    missing: tuple[int, int]
    small: bool
    exploratory: bool = True  # The confirmatory result is a model's.
    model_labelled: bool
    note: str = ""


class Gain(Frozen):
    """From pre-test to post-test, among one condition's students who took both."""

    outcome: str
    condition: str
    n: int
    missing: int
    pretest: float | None
    posttest: float | None
    gain: float | None
    ci95: Interval | None = None
    p: float | None = None  # Paired.
    note: str = ""
    pairs: tuple[tuple[float, float], ...] = Field(exclude=True)


class ArmFlow(Frozen):
    """One condition's part of the participant flow. assigned - withdrawn - excluded = analysed."""

    condition: str
    assigned: int
    statuses: dict[str, int]
    withdrawn: int
    excluded: dict[str, int]  # By the plan's first rule that applies.
    analysed: int
    with_outcome: int  # Of those analysed, with a value of `Flow.outcome`.
    not_asked: int = 0  # Of the rest, those who were given another form of it, or none.
    not_compared: int = 0  # Of those with it, the ones who could have drawn no other condition.

    @property
    def missing(self) -> int:
        """Analysed and asked, but with no value of the outcome."""
        return self.analysed - self.with_outcome - self.not_asked


class Flow(Frozen):
    codes_issued: int | None  # None without participants.csv.
    codes_unused: int | None
    used_in_other_run: int  # In the pilot; or, when the pilot is analysed, in the study itself.
    rehearsed: int = off_unless_given(0)  # Simulated students, left out beside real ones.
    logged_in: int
    on_paper: int
    assigned: int
    problems: tuple[str, ...]  # Those that anyone was assigned.
    outcome: str  # The plan's primary one, or else pf_score.
    outcome_label: str
    arms: tuple[ArmFlow, ...]


class Detected(Frozen):
    """The giveaway detector's count of one condition's complete replies. No rater has seen it."""

    checked: int
    answer: int
    step: int  # And not the answer.


class Guarded(Frozen):
    """What one condition's answer guard did."""

    turns: int  # In which it held a reply back.
    replies: int
    stand_ins: int


class TimeHad(Frozen):
    """Of one condition's students. A figure is None if the files do not hold it."""

    mean_chat_ms: float | None
    mean_given_back_ms: float | None
    in_outages: int | None  # Students.
    outage_ms: float | None  # This and the next are totals.
    lost_ms: float | None


class Fidelity(Frozen):
    """What one condition's students really got."""

    condition: str
    sessions: int
    turns: int
    traced: int
    tracer_fallbacks: int
    selector_fallbacks: int
    shown: int
    unsteered: int  # Of those, the replies that were written though steering had failed.
    unseen: int
    unanswered: int
    failed_replies: dict[str, int]
    median_wait_ms: float | None
    p95_wait_ms: float | None
    unknown_times: int  # Waits and other spans that are left out, since a clock was set.
    time: TimeHad
    intents: dict[str, int]  # Complete replies that each one steered.
    # Replies that people marked as revealing a rubric step, of the replies that they scored.
    revealing: tuple[int, int] | None
    model_revealing: tuple[int, int] | None
    detected: Detected | None = off_unless_given(None)
    guarded: Guarded | None = off_unless_given(None)


class Traffic(Frozen):
    """How often each of a strategy's rules fired."""

    condition: str
    design_versions: tuple[int, ...]
    strategy: Strategy = Field(exclude=True)
    turns: int
    fired: tuple[int, ...]  # In the order of `strategy.sides`.
    intents: dict[str, int]
    not_reproduced: int  # Turns whose stored intents the graph does not give. They are left out.


class Version(Frozen):
    """The frozen design or an amendment. Of a pilot, a draft that its students met."""

    version: int
    hash: str
    reason: str
    changes: tuple[Change, ...]  # From the one before.
    students: int | None  # Assigned under it. None if the sessions do not say.
    ran: bool  # The analysis takes its conditions and problems.
    minutes: int
    equal_waits: bool
    weights: dict[str, int]  # By what the analysis calls each condition.
    # What the analysis calls each, by its name in this version's sessions.
    conditions: dict[str, str]
    problems: dict[str, str]
    assign_by: AssignBy = off_unless_given("student")
    # In words, where the design is not the paper's.
    assignment: str = off_unless_given("")
    not_blind: str = off_unless_given("")
    has_trials: bool = off_unless_given(False)
    steps: dict[str, str] = off_unless_given({})  # By what the analysis calls each condition.


class Setting(Frozen):
    """What the students ran under, for the paragraph of methods."""

    title: str
    hash: str
    amendments: int
    minutes: int | None  # None if versions differ in it.
    conditions: dict[str, str]  # Each in words.
    problems: dict[str, str]  # Their titles.
    models: tuple[str, ...]  # As they were asked for.
    equal_waits: bool = off_unless_given(False)
    guarded: tuple[str, ...] = off_unless_given(())  # The conditions with an answer guard.
    arms: dict[str, ArmFacts]
    versions: tuple[Version, ...]
    # Each condition's complete replies, by the model that the provider named, or by "".
    answered_by: dict[str, dict[str, int]]
    chat_ms: tuple[float, float, float] | None  # The least, median and most that students had.
    days: tuple[str, str] | None  # The first and the last on which a student began something.
    score_name: str
    power: str  # What the plan asked for, in words.
    by_link: bool = off_unless_given(False)
    adults: bool = off_unless_given(False)

    @property
    def has_paper(self) -> bool:
        """For those who do not take part."""
        return not (self.by_link or self.adults)


class Edits(Frozen):
    """What was changed by hand after the export."""

    files: tuple[str, ...] = ()  # Of those that were read.
    scores_overwritten: int = 0  # Students whose scores are not their rating's.
    scores_typed: int = 0  # Students with scores and no rating.
    tests_recounted: int = 0  # Tests whose marks were changed.
    tests_overwritten: int = 0  # Tests whose totals were.


class Undecided(Frozen):
    """One test's answers that wait for a person's mark, among the students who are analysed."""

    test: str
    answers: int
    of_answers: int | None  # None if the files count points, and not answers.
    by_condition: dict[str, int]  # Empty while outcomes are hidden.
    lesson: str = off_unless_given("")  # In an analysis by lesson.


class OpenQuestion(Frozen):
    """One that raters scored."""

    question: str
    answers: int
    blind: bool  # None of its raters could look the conditions up.
    agreement: Agreement


class Described(Frozen):
    """The students of one lesson and condition who have a value of one outcome."""

    lesson: str
    outcome: str
    condition: str
    n: int
    mean: float
    sd: float | None
    out_of: float | None
    undecided: int


class LessonFlow(Frozen):
    """Of the students who are analysed, and were assigned to one condition or order."""

    lesson: str
    arm: str
    began: int
    finished: int | None  # None without a design.
    absent: int


class ByLesson(Frozen):
    groups: tuple[Described, ...]
    flow: tuple[LessonFlow, ...]
    # By arm, those analysed who first logged in after the last lesson in which conditions differ.
    joined_late: dict[str, int]
    # For the scripts: each student's condition in each lesson, and the ids of amended outcomes.
    analysed: dict[tuple[str, str], str] = Field(exclude=True)
    forms: dict[tuple[str, str, int], str] = Field(exclude=True)


class Results(Frozen):
    comparisons: tuple[Comparison, ...] = ()
    format: int = 1
    software: str = Field(default_factory=lambda: version("stratl"))  # That made this analysis.
    conditions: tuple[str, ...]
    problems: tuple[str, ...]
    classes: int
    pilot: bool
    outcomes_hidden: bool
    setting: Setting | None
    plan: AnalysisPlan | None
    primary: Primary | None = None
    outcomes: tuple[Outcome, ...] = ()
    means: tuple[Mean, ...] = ()
    baseline: tuple[Baseline, ...] = ()
    scales: tuple[ScaleReliability, ...] = ()
    groups: tuple[GroupSummary, ...] = ()
    models: tuple[Contrast, ...] = ()
    trials: tuple[TrialEffect, ...] = ()
    gains: tuple[Gain, ...] = ()
    flow: Flow
    fidelity: tuple[Fidelity, ...]
    traffic: tuple[Traffic, ...]
    reliability: Reliability | None
    open_questions: tuple[OpenQuestion, ...] = ()
    warnings: tuple[str, ...]
    edits: Edits = Edits()
    undecided: tuple[Undecided, ...] = ()
    exclusions: tuple[str, ...] = ()  # The plan's, less any that the files cannot tell.
    sources: dict[str, str] = Field(default_factory=dict)  # The file that each table was read from.
    simulated: int = off_unless_given(0)  # Of the students, those whom a model played.
    # In place of `comparisons`, `groups` and `gains`, unless the study has the paper's shape.
    by_lesson: ByLesson | None = off_unless_given(None)
    modelled: tuple[InstanceOf[Modelled], ...] = Field(default=(), exclude=True)

    def as_json(self) -> str:
        """In ASCII, so that no terminal's encoding can spoil it."""
        return json.dumps(self.model_dump(mode="json"), indent=2, allow_nan=False)


MODEL_LABELLED = "model-labelled"


def label(outcome: Outcome) -> str:
    """A step's or a subscale's name stays as the study's file and the export spell it."""
    unmarked = outcome.model_labelled and MODEL_LABELLED not in outcome.label.lower()
    return outcome.label + f" ({MODEL_LABELLED})" * unmarked


@dataclass(frozen=True)
class MeasuredOutcome:
    outcome: Outcome
    problems: tuple[str, ...]
    values: dict[str, float]  # By session. One that is missing has no entry.
    asked: frozenset[str] | None = None  # The sessions that were given this form, if not all were.
    pretests: dict[str, float] = field(default_factory=dict)  # A gain's start, or a covariate.

    def applies_to(self, session: str) -> bool:
        return self.asked is None or session in self.asked
