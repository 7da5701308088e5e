"""Every number of an analysis, unrounded. `stratl analyze --json` prints this.

Every test is two-sided, and every interval is 95%. What cannot be computed is null, never NaN. A
group whose values lie within 0.005 counts as constant. Nothing corrects across outcomes or
problems.

These keys mean the same wherever they stand, unless their own docstring says more:

- `outcome`: The outcome's id.
- `condition`: The condition's name.
- `conditions`: The two conditions that are compared.
- `problem`: The problem's id.
- `lesson`: The lesson's id.
- `design_versions`: The versions of the design that it covers.
- `n`: How many values it rests on.
- `students`: How many students it rests on.
- `mean`: The mean.
- `sd`: The standard deviation.
- `ci95`: The 95% interval.
- `t`: The test statistic.
- `df`: Its degrees of freedom.
- `p`: The p-value.
- `exploratory`: It is not the plan's confirmatory result.
- `model_labelled`: It rests on a model's scores or labels, and not on people's.
- `note`: Why something is null, in a plain sentence.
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
    missing: int
    """Students who are analysed, but unscored or with no answer."""
    mean: float | None
    sd: float | None
    ci95: Interval | None
    """Student's t interval of the mean."""
    values: tuple[float, ...] = Field(exclude=True)


class Comparison(Frozen):
    """Two conditions on one outcome and problem, as the paper compares them."""

    outcome: str
    problem: str
    conditions: tuple[str, str]
    design_versions: tuple[int, ...] | None = None
    """The versions that offered both, whose students alone are compared. Null without a design."""
    n: tuple[int, int]
    """The students with a value, in each."""
    mean: tuple[float | None, float | None]
    """The mean of each."""
    difference: float | None
    """The first mean minus the second."""
    ci95: Interval | None = None
    """Welch's interval of the difference."""
    p: float | None = None
    """By Welch's test, which needs two students in each group, and one group that varies."""
    p_pooled: float | None = None
    """By Student's test."""
    t: float | None = None
    df: float | None = None
    p_permutation: float | None = None
    """The share of splits whose means are at least as far apart. It is exact if the distinct values
    can be dealt out in at most {app.stats.permutation.MAX_TALLIES} ways. Otherwise it comes from
    {app.stats.permutation.DRAWS} seeded draws, and counts the real split too.
    """
    permutation_exact: bool | None = None
    """Whether it is exact."""
    p_holm: float | None = None
    """With more than two conditions, Holm's correction of `p`, over the pairs tested on this
    outcome and problem.
    """
    hedges_g: float | None = None
    """The difference over the pooled SD, with the exact correction for bias."""
    hedges_g_ci95: Interval | None = None
    """Its normal interval, with variance 1/n₁ + 1/n₂ + g²/2(n₁ + n₂). It is rough in
    small samples.
    """
    missing: tuple[int, int]
    """The students with no value, in each."""
    small: bool
    """A group has fewer than {app.analysis.comparisons.SMALL} students."""
    exploratory: bool = True
    """Always true: the confirmatory result is one of `models`."""
    model_labelled: bool
    note: str = ""


class Gain(Frozen):
    """From pre-test to post-test, among one condition's students who took both."""

    outcome: str
    condition: str
    n: int
    missing: int
    """Students who lack a test."""
    pretest: float | None
    """The mean before."""
    posttest: float | None
    """The mean after."""
    gain: float | None
    """The mean difference. If the tests differ in points, only the questions in both count."""
    ci95: Interval | None = None
    p: float | None = None
    """By a paired t-test."""
    note: str = ""
    pairs: tuple[tuple[float, float], ...] = Field(exclude=True)


class ArmFlow(Frozen):
    """One condition's part of the participant flow."""

    condition: str
    assigned: int
    """Students who were assigned to it."""
    statuses: dict[str, int]
    """How many had each status."""
    withdrawn: int
    """Those who were withdrawn."""
    excluded: dict[str, int]
    """Those left out, by the plan's first rule that applies."""
    analysed: int
    """Those assigned, less those withdrawn or excluded."""
    with_outcome: int
    """Of those analysed, the ones with a value of the flow's `outcome`."""
    not_asked: int = 0
    """Of the rest, those who were given another form of it, or none."""
    not_compared: int = 0
    """Of those with it, the ones who could have drawn no other condition."""

    @property
    def missing(self) -> int:
        """Analysed and asked, but with no value of the outcome."""
        return self.analysed - self.with_outcome - self.not_asked


class Flow(Frozen):
    codes_issued: int | None
    """Login codes made. Null without `participants.csv`."""
    codes_unused: int | None
    """Those that nobody logged in with."""
    used_in_other_run: int
    """Those used in the pilot; or, when the pilot is analysed, in the study itself."""
    rehearsed: int = off_unless_given(0)
    """Simulated students, who are left out beside real ones."""
    logged_in: int
    """Students who logged in."""
    on_paper: int
    """Those who worked on paper, for lack of assent or consent."""
    assigned: int
    """Those who were assigned a condition."""
    problems: tuple[str, ...]
    """The problems that anyone was assigned."""
    outcome: str
    """The plan's primary outcome, or else `pf_score`."""
    outcome_label: str
    """Its name in words."""
    arms: tuple[ArmFlow, ...]
    """One for each condition, or order of conditions."""


class Detected(Frozen):
    """The giveaway detector's count of one condition's complete replies. No rater has seen it."""

    checked: int
    """Replies that it read."""
    answer: int
    """Those that give the answer away."""
    step: int
    """Those that give away a step, and not the answer."""


class Guarded(Frozen):
    """What one condition's answer guard did."""

    turns: int
    """Turns in which it held a reply back."""
    replies: int
    """Replies that it held back."""
    stand_ins: int
    """Turns in which it held back all, and sent a fixed question."""


class TimeHad(Frozen):
    """The time of one condition's students. A figure is null if the files do not hold it."""

    mean_chat_ms: float | None
    """The mean time that they had."""
    mean_given_back_ms: float | None
    """The mean time that they were given back."""
    in_outages: int | None
    """Students who met an outage."""
    outage_ms: float | None
    """All the time that was given back for outages."""
    lost_ms: float | None
    """All the time that could not be given back."""


class Fidelity(Frozen):
    """What one condition's students really got, with those whom the plan excludes."""

    condition: str
    sessions: int
    """Its sessions."""
    turns: int
    """Its students' messages."""
    traced: int
    """Those that went to a tracer."""
    tracer_fallbacks: int
    """Turns in which tracing failed."""
    selector_fallbacks: int
    """Turns in which a model failed to pick intents."""
    shown: int
    """Complete replies that students saw."""
    unsteered: int
    """Of those, the ones written though steering had failed, which release 0.1 allowed."""
    unseen: int
    """Whole replies that the chat's end hid. They are no failures, and are in no count of intents,
    arrows or giveaways.
    """
    unanswered: int
    """Messages that came as the chat closed. They are no failures either."""
    failed_replies: dict[str, int]
    """Counts, by how they ended."""
    median_wait_ms: float | None
    """The median wait for a reply's first word."""
    p95_wait_ms: float | None
    """Its 95th percentile, by nearest rank."""
    unknown_times: int
    """Stored times below 0 or over a day, which are left out, since a clock was set."""
    time: TimeHad
    """The time that students had."""
    intents: dict[str, int]
    """The complete replies that each intent steered."""
    revealing: tuple[int, int] | None
    """Replies that people marked as revealing a rubric step, and the replies that they scored. Each
    step counts in one reply at most.
    """
    model_revealing: tuple[int, int] | None
    """The same, by a model's marks."""
    detected: Detected | None = off_unless_given(None)
    """What the giveaway detector found."""
    guarded: Guarded | None = off_unless_given(None)
    """What the answer guard did."""


class Traffic(Frozen):
    """How often each of a strategy's rules fired, by following it again over stored features."""

    condition: str
    design_versions: tuple[int, ...]
    strategy: Strategy = Field(exclude=True)
    turns: int
    """Turns with a complete reply."""
    fired: tuple[int, ...]
    """A count for each arrow, then each fallback, then each trial's other side."""
    intents: dict[str, int]
    """How often each intent was selected."""
    not_reproduced: int
    """Turns whose stored intents the graph does not give. They are left out."""


class Version(Frozen):
    """The frozen design or an amendment. Of a pilot, a draft that its students met."""

    version: int
    """Its number."""
    hash: str
    """Its SHA-256."""
    reason: str
    """The reason given for an amendment."""
    changes: tuple[Change, ...]
    """What differs from the version before."""
    students: int | None
    """Those assigned under it. Null if the sessions do not say."""
    ran: bool
    """The analysis takes its conditions and problems."""
    minutes: int
    """The study's `minutes`."""
    equal_waits: bool
    """Whether waits were made equal."""
    weights: dict[str, int]
    """Each condition's weight, by what the analysis calls it."""
    conditions: dict[str, str]
    """What the analysis calls each condition, by its name in this version's sessions."""
    problems: dict[str, str]
    """The same, for problems."""
    assign_by: AssignBy = off_unless_given("student")
    """What was assigned."""
    assignment: str = off_unless_given("")
    """How, in words, where the design is not the paper's."""
    not_blind: str = off_unless_given("")
    """Why students and teachers were not blind, if they were not."""
    has_trials: bool = off_unless_given(False)
    """A strategy has a trial."""
    steps: dict[str, str] = off_unless_given({})
    """Each condition's steps, in words."""


class Setting(Frozen):
    """What the students ran under, for the paragraph of methods."""

    title: str
    """The study's title."""
    hash: str
    """The SHA-256 of the frozen design; of a pilot, of its last version."""
    amendments: int
    """How many there were."""
    minutes: int | None
    """The study's `minutes`. Null if versions differ in it."""
    conditions: dict[str, str]
    """Each condition, in words."""
    problems: dict[str, str]
    """Each problem's title."""
    models: tuple[str, ...]
    """The models, as they were asked for."""
    equal_waits: bool = off_unless_given(False)
    """Whether waits were made equal."""
    guarded: tuple[str, ...] = off_unless_given(())
    """The conditions with an answer guard."""
    arms: dict[str, ArmFacts]
    """What each condition ran with, mostly under the keys of a condition's file. Its strategy, its
    prompts and what no condition can set have fingerprints.
    """
    versions: tuple[Version, ...]
    """The frozen design and its amendments."""
    answered_by: dict[str, dict[str, int]]
    """Each condition's complete replies, by the model that the provider named, or by an
    empty name.
    """
    chat_ms: tuple[float, float, float] | None
    """The least, median and most time that students had."""
    days: tuple[str, str] | None
    """The first and the last day on which a student began something."""
    score_name: str
    """What the study calls `pf_score`."""
    power: str
    """What the plan asked for, in words."""
    by_link: bool = off_unless_given(False)
    """Participants came by an open link."""
    adults: bool = off_unless_given(False)
    """They were adults."""

    @property
    def has_paper(self) -> bool:
        """For those who do not take part."""
        return not (self.by_link or self.adults)


class Edits(Frozen):
    """What was changed by hand after the export."""

    files: tuple[str, ...] = ()
    """Of the files that were read, those that were changed."""
    scores_overwritten: int = 0
    """Students whose scores are not their rating's."""
    scores_typed: int = 0
    """Students with scores and no rating."""
    tests_recounted: int = 0
    """Tests whose marks were changed."""
    tests_overwritten: int = 0
    """Tests whose totals were changed."""


class Undecided(Frozen):
    """One test's answers that wait for a person's mark, among the students who are analysed."""

    test: str
    """The test's id."""
    answers: int
    """How many wait. They earn no points yet."""
    of_answers: int | None
    """How many it has in all. Null if the files count points, and not answers."""
    by_condition: dict[str, int]
    """Those that wait, by condition. Empty while outcomes are hidden."""
    lesson: str = off_unless_given("")
    """Its lesson, in an analysis by lesson."""


class OpenQuestion(Frozen):
    """An open question that raters scored."""

    question: str
    """The question."""
    answers: int
    """How many answers were scored."""
    blind: bool
    """None of its raters could look the conditions up."""
    agreement: Agreement
    """How well they agreed."""


class Described(Frozen):
    """The students of one lesson and condition who have a value of one outcome."""

    lesson: str
    outcome: str
    condition: str
    n: int
    mean: float
    sd: float | None
    out_of: float | None
    """The most points that could be earned."""
    undecided: int
    """Answers that wait for a person."""


class LessonFlow(Frozen):
    """Of the students who are analysed, and were assigned to one condition or order."""

    lesson: str
    arm: str
    """The condition, or order of conditions."""
    began: int
    """Students who began the lesson."""
    finished: int | None
    """Those who finished it. Null without a design."""
    absent: int
    """Those who did not come to it."""


class ByLesson(Frozen):
    groups: tuple[Described, ...]
    """One for each lesson, outcome and condition."""
    flow: tuple[LessonFlow, ...]
    """One for each lesson and arm."""
    joined_late: dict[str, int]
    """By arm, those analysed who first logged in after the last lesson in which
    conditions differ.
    """
    # For the scripts: each student's condition in each lesson, and the ids of amended outcomes.
    analysed: dict[tuple[str, str], str] = Field(exclude=True)
    forms: dict[tuple[str, str, int], str] = Field(exclude=True)


class Results(Frozen):
    comparisons: tuple[Comparison, ...] = ()
    """One for each outcome, problem and pair of conditions."""
    format: int = 1
    """The version of this format."""
    software: str = Field(default_factory=lambda: version("stratl"))
    """The release of StratL that made it."""
    conditions: tuple[str, ...]
    """The conditions' names."""
    problems: tuple[str, ...]
    """The problems' ids."""
    classes: int
    """How many classes took part."""
    pilot: bool
    """It is the analysis of a pilot."""
    outcomes_hidden: bool
    """Outcomes by condition are left out, as on the Results page of an open study."""
    setting: Setting | None
    """What ran. Null without a design."""
    plan: AnalysisPlan | None
    """The analysis plan. Null without a design."""
    primary: Primary | None = None
    """The result that the report leads with."""
    outcomes: tuple[Outcome, ...] = ()
    """What was measured."""
    means: tuple[Mean, ...] = ()
    """One for each outcome and condition."""
    baseline: tuple[Baseline, ...] = ()
    """How alike the conditions were before they differed."""
    scales: tuple[ScaleReliability, ...] = ()
    """The reliability of each test and subscale."""
    groups: tuple[GroupSummary, ...] = ()
    """One for each outcome, problem and condition."""
    models: tuple[Contrast, ...] = ()
    """One for each outcome and pair of conditions."""
    trials: tuple[TrialEffect, ...] = ()
    """One for each trial on an arrow."""
    gains: tuple[Gain, ...] = ()
    """One for each condition and form of the tests."""
    flow: Flow
    """What became of every code that was issued."""
    fidelity: tuple[Fidelity, ...]
    """One for each condition."""
    traffic: tuple[Traffic, ...]
    """One for each condition and strategy."""
    reliability: Reliability | None
    """How well raters agreed."""
    open_questions: tuple[OpenQuestion, ...] = ()
    """One for each open question that raters scored."""
    warnings: tuple[str, ...]
    """What to look into, in sentences."""
    edits: Edits = Edits()
    """What was changed by hand after the export."""
    undecided: tuple[Undecided, ...] = ()
    """Answers that wait for a person's mark."""
    exclusions: tuple[str, ...] = ()
    """The plan's exclusions, less any that the files cannot tell."""
    sources: dict[str, str] = Field(default_factory=dict)
    """The file that each table was read from."""
    simulated: int = off_unless_given(0)
    """The students whom a model played."""
    by_lesson: ByLesson | None = off_unless_given(None)
    """In place of `comparisons`, `groups` and `gains`, if the study has `lessons`, or its students
    were not drawn singly.
    """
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
