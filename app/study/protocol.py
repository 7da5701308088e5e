"""A study as its file and its forms describe it. `assembly` turns that into a whole design."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

from app.content.problem import Problem
from app.files.fields import (
    AnyCase,
    Day,
    Format,
    MayBeBlank,
    MayBeEmpty,
    MayBeGrouped,
    MayBeOneLine,
    MayHaveComma,
    Slug,
)
from app.files.mistakes import MistakeAt, Mistakes, Place, suggestion
from app.files.reading import read_yaml
from app.files.yaml_documents import write_yaml
from app.frozen import Frozen, off_unless_given
from app.render.wording import listed
from app.study.built_in_texts import scale_in, text_in
from app.study.conditions.condition_file import ConditionFile
from app.study.design import AssignBy, Design, TutorKind
from app.study.languages import Audience, Language
from app.study.measured import baselines, only_baselines
from app.study.open_link import ID, MAX_PARTICIPANTS, Entry, FinishUrl, IdParameter
from app.study.plan import MAX_COVARIATES, AnalysisPlan, Names
from app.study.questionnaire import PAPER_STUDY, Item
from app.study.questions import Question
from app.study.step_check import (
    BUILT_IN_OUTCOMES,
    crossover_mistakes,
    lesson_mistakes,
    minimum_mistakes,
)
from app.study.steps import (
    GivenProblems,
    LessonPlan,
    Step,
    placed_steps,
    problem_name,
    short_form_lessons,
)
from app.study.subscales import measured_names, subscale_mistakes, subscale_outcomes
from app.tutor.strategies.strategy import Strategy

MOST = {
    "conditions": 12,
    "strategies": 12,
    "problems": 40,
    "questionnaire": 100,
    "pretest": 50,
    "posttest": 50,
}
"""Entries in a study's list."""
MAX_PROBLEMS_IN_LESSONS = 200
"""Problems in all of a study's lessons."""
MAX_SKETCHES_IN_A_TEST = 12
"""Questions with a sketch in one test, whose page hands them all in at once."""
# With the reason for each.
NOT_COVARIATES = {
    **dict.fromkeys(
        ("name", "first_name", "last_name", "full_name", "surname", "email", "code"),
        "something that identifies a student, which StratL never stores",
    ),
    **dict.fromkeys(
        ("participant_id", "class_id", "condition", "arm", "lesson", "outcome", "value"),
        "a column of the export",
    ),
}
# These may change while a study is open, so they are no part of its design.
LIMITS = ("token_budget", "messages_a_minute", "price_in", "price_out")
# With `problems`, the short way to write the commonest study's steps.
SHORT_FORM = ("pretest", "questionnaire", "posttest", "posttest_later")


class Arm(ConditionFile):
    """In a study, a condition may change any key of the one it is based on, and has these too."""

    based_on: str = ""
    """The bundled or saved condition that it changes. Default: its `name`."""
    weight: int = Field(default=1, ge=1, le=100)
    """Its share of the students, against the other conditions' weights."""
    tutor: Annotated[TutorKind, AnyCase] = "chat"
    """What a student has beside a problem. `chat` is a model. `hints` is the problem's own hints,
    one at a press, and a space for working; each of its problems needs hints. `none` is only that
    space. With the last two nothing goes to a provider, and the condition takes only `name`,
    `weight` and `description`.
    """
    images: Annotated[bool | None, MayBeBlank] = None
    """Whether its models see sketches. Default: the study's `images`."""

    @model_validator(mode="after")
    def _has_no_idle_keys(self) -> Self:
        idle = [*self.changes.keys() - {"description"}, *(["based_on"] if self.based_on else [])]
        idle += [] if self.images is None else ["images"]
        if idle and self.tutor != "chat":
            cause = f"it would have no effect, because this condition's tutor is {self.tutor}"
            raise Mistakes(MistakeAt((key,), f"{key}: {cause}.") for key in sorted(idle))
        return self

    @property
    def changes(self) -> dict[str, Any]:
        own = {"format", "name", "based_on", "weight", "tutor", "images"}
        return self.model_dump(mode="json", exclude_unset=True, exclude=own)

    @property
    def tutor_keys(self) -> dict[str, Any]:
        """All that decides its tutor but `images`. Its name, weight and description do not."""
        if self.tutor != "chat":
            return {"based_on": "", "tutor": self.tutor}
        changes = {key: value for key, value in self.changes.items() if key != "description"}
        return {"based_on": (self.based_on or self.name).lower(), **changes}

    def written(self) -> dict[str, Any]:
        base = {"based_on": self.based_on} if self.based_on else {}
        if self.tutor != "chat":
            base = {"tutor": self.tutor}
        images = {} if self.images is None else {"images": self.images}
        return {"name": self.name, **base, "weight": self.weight, **self.changes, **images}


def _arm(given: Any) -> Any:
    return {"name": given.strip()} if isinstance(given, str) else given


def _yes_no_or_auto(given: Any) -> bool | str:
    word = given.strip().lower() if isinstance(given, str) else given
    try:
        return "auto" if word in (None, "", "auto") else TypeAdapter(bool).validate_python(word)
    except ValueError:
        raise ValueError("write yes, no or auto") from None


Price = Annotated[Annotated[float, MayHaveComma, Field(ge=0, le=10_000)] | None, MayBeBlank]
Count = Annotated[int, MayBeGrouped, Field(ge=1, le=2_000_000_000)]
Places = Annotated[
    Annotated[int, MayBeGrouped, Field(ge=1, le=MAX_PARTICIPANTS)] | None, MayBeBlank
]


class Protocol(Frozen):
    """A study, as its file and its forms describe it. `stratl study template` prints one to start
    from.

    A name is that of a bundled material, or of one saved on this server. At the command line, a
    problem, a `strategy` or a `based_on` may also be the path of a `.yaml` file, from the study
    file's folder. Its contents are then copied into the study.

    Once a study is open, no amendment can change `assign_by`, `crossover`, `entry`, `id_parameter`,
    whether it has `lessons`, or their ids and order. Nor can one rename conditions, if there are
    several lessons or classes or a list are assigned, or change a crossover's conditions and which
    of its lessons have problems. Copy the study instead.
    """

    format: Format = 1
    slug: Annotated[Slug, AnyCase]
    """The study's name in addresses and commands."""
    title: str = Field(min_length=1, max_length=200)
    """Its name for people."""
    language: Annotated[Language, AnyCase] = "en"
    """The language of students' pages. StratL's own assent, purpose and questionnaire follow it,
    and your own words stay as typed.
    """
    minutes: int = Field(default=15, ge=1, le=240)
    """The time for the problem, or for a problems step that has none of its own."""
    greeting: str = Field(default="", max_length=2000)
    """The tutor's first words, in every condition. Default: StratL's own."""

    conditions: Annotated[tuple[Annotated[Arm, BeforeValidator(_arm)], ...], MayBeOneLine]
    """What is compared: up to {MOST[conditions]}. Each is a condition's name, or a condition with
    changes.
    """
    problems: GivenProblems = ()
    """Up to {MOST[problems]} problems, each a name or written out whole. A student gets one of
    them. With `lessons`, these are only written out here, for steps to name. Default: needed,
    unless there are `lessons`.
    """
    lessons: Annotated[tuple[LessonPlan, ...], MayBeEmpty] = off_unless_given(())
    """Lessons made of steps, in place of `pretest`, `questionnaire`, `posttest` and
    `posttest_later`. Default: one lesson, named `lesson`, with the steps `pretest`, `problems`,
    `questionnaire` and `posttest`.
    """
    assign_by: Annotated[AssignBy, AnyCase] = off_unless_given("student")
    """`student` draws students in blocks within each class. `class` draws whole classes when the
    study opens, which needs as many classes as arms, or more with unequal weights. `list` takes
    your own allocation from a class list or a later file, and is never called random.
    """
    stratify_by: Names = off_unless_given((), max_length=MAX_COVARIATES)
    """Columns of the class list to balance the draw on. One with more than
    {app.study.strata.MAX_LEVELS} different numbers in a class is cut at that class's median.
    """
    crossover: bool = off_unless_given(False)
    """Each student meets every condition, in an order such as `V1>V2`, and changes at each lesson
    that has a problems step. The orders are a Williams square: as many as there are conditions, or
    twice as many for an odd number. It needs equal weights, and a lesson with problems for each
    condition.
    """
    strategies: Annotated[tuple[Strategy, ...], MayBeEmpty] = ()
    """Up to {MOST[strategies]} strategies, written out whole, for its conditions to name."""

    equal_waits: Annotated[bool | Literal["auto"], BeforeValidator(_yes_no_or_auto)] = "auto"
    """Whether the replies of faster conditions are held back, so that all wait alike. `auto` does
    so if the tracers, early starts, models or reasoning efforts differ, or one condition has an
    answer guard.
    """
    waiting_room: bool = False
    """Whether students wait until their teacher starts the class."""
    images: bool = off_unless_given(False)
    """Whether its models take images, and so see students' sketches. The embedded model
    takes none.
    """
    support_message: str = Field(default="", max_length=1000)
    """Markdown for a student whose words suggest distress. Default: advice to talk to their
    teacher, or an adult they trust.
    """

    audience: Annotated[Audience, AnyCase] = off_unless_given("students")
    """`adults` takes teachers, slips and guardians out of the pages, and gives the ethics pack an
    information sheet in place of its letters.
    """
    entry: Annotated[Entry, AnyCase] = off_unless_given("code")
    """`link` opens `/join/SLUG` to anyone while the study is open or in a pilot, in place of login
    codes. Such a study cannot assign by class or list, stratify, or require a guardian's consent.
    """
    id_parameter: IdParameter = off_unless_given("")
    """The link's parameter that holds a participant's outside id, such as `PROLIFIC_PID`, in any
    letter case. An id has letters, digits and `_ . : ~ = -`, and its letter case counts. Default:
    none, so each browser takes part once.
    """
    finish_url: FinishUrl = off_unless_given("")
    """Where participants are sent after the last lesson, with `{id}` filled in. It may hold a
    completion code, so only its host is frozen and exported. Default: a page of thanks.
    """
    max_participants: Places = off_unless_given(None)
    """How many may begin by the link. Those who give up or are withdrawn count, and those who say
    no do not. A pilot counts apart. Default: {app.study.open_link.USUAL_MAX_PARTICIPANTS}.
    """

    guardian_consent: bool = False
    """Whether each code needs a guardian's consent recorded. A student without it works
    on paper.
    """
    assent: str = Field(default="", max_length=10_000)
    """What a student is asked to agree to, in Markdown. Default: they are not asked."""
    masking: bool = True
    """Whether emails, phone numbers and self-introductions are masked before they are stored or
    sent to a model.
    """
    purpose: str = Field(default="", max_length=2000)
    """What the study is for, for the letters in the ethics pack."""
    contact: str = Field(default="", max_length=500)
    """Whom to ask about it, for the same letters."""
    keep_until: Annotated[Day | None, MayBeBlank] = None
    """The last day to keep students' data, in UTC. After it no student can start. Nothing is erased
    unasked. Default: for ever.
    """

    pretest: Annotated[tuple[Question, ...], MayBeEmpty] = ()
    """Up to {MOST[pretest]} untimed questions before the problem. One that both tests ask needs the
    same answer, guide and points in both.
    """
    questionnaire: Annotated[tuple[Item, ...], MayBeEmpty] = ()
    """Up to {MOST[questionnaire]} items after the problem."""
    posttest: Annotated[tuple[Question, ...], MayBeEmpty] = ()
    """Up to {MOST[posttest]} untimed questions at the end."""
    posttest_later: bool = False
    """Hold the post-test until it is released for the class, as a second lesson named `later`."""
    score_name: str = off_unless_given("", max_length=60)
    """What pages and reports call the rubric's score. Its column stays `pf_score`. Default:
    Productive Failure score.
    """
    analysis: AnalysisPlan = AnalysisPlan()
    """The analysis plan. Default: the defaults of its keys."""

    token_budget: Annotated[Count | None, MayBeBlank] = None
    """The tokens that all models together may read and write, apart from rehearsals and scoring.
    Once it is spent, nobody new can start, and messages are stored as `over_budget`. Replies under
    way still finish. Where a provider reports no counts, {app.llm.chat.CHARACTERS_A_TOKEN}
    characters count as a token. It is not frozen.
    """
    messages_a_minute: Annotated[Count | None, MayBeBlank] = 20
    """For each student, with retries. One who is faster is asked to wait, and keeps their text.
    Leave it blank for no limit. It is not frozen.
    """
    price_in: Price = None
    """The price of a million tokens read, for the cost shown. It is not frozen."""
    price_out: Price = None
    """The price of a million tokens written."""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        found = [*self._miscounts(), *self._repeats(), *self._of_lessons(), *self._of_assignment()]
        found += subscale_mistakes(self.schedule, self.asking)
        found += self._of_the_way_in()
        if found := [*found, *self._loose_ends(), *self._of_the_plan(), *self._of_contrasts()]:
            raise Mistakes(found)
        return self

    @property
    def schedule(self) -> tuple[LessonPlan, ...]:
        """Its lessons, in whichever form they were written."""
        return self.lessons or short_form_lessons(
            self.problems,
            self.minutes,
            self.pretest,
            self.questionnaire,
            self.posttest,
            self.posttest_later,
        )

    @property
    def posed(self) -> dict[Place, str | Problem]:
        """Each problem once, by where it is written out, or else first named."""
        given: dict[Place, str | Problem] = {
            ("problems", number): problem for number, problem in enumerate(self.problems)
        }
        for place, step in placed_steps(self.lessons):
            given |= {(*place, "problems", at): problem for at, problem in enumerate(step.problems)}
        first: dict[str, Place] = {}
        for place, problem in given.items():
            name = problem_name(problem)
            is_only_named = isinstance(given[first.setdefault(name, place)], str)
            if is_only_named and isinstance(problem, Problem):
                first[name] = place
        return {place: given[place] for place in first.values()}

    @property
    def asking(self) -> dict[Place, Step]:
        """Its tests and questionnaires, by the place of their list of questions or items."""
        return {
            (*place, "test" if step.test else "questionnaire") if self.lessons else (step.id,): step
            for place, step in placed_steps(self.schedule)
            if step.asked
        }

    @property
    def outcomes(self) -> list[str]:
        """Those that a plan may name."""
        steps = [step for _, step in placed_steps(self.schedule)]
        ratings = [item.id for step in steps for item in step.questionnaire if item.scale]
        scored = []
        if self.lessons:
            scored = [*(step.id for step in steps if step.test or step.problems), "time_on_task"]
        elif self.posttest:
            scored = ["posttest", "gain"] if self.pretest else ["posttest"]
        subscales = subscale_outcomes(self.schedule).items()
        parts = [name for (step, _), name in subscales if self.lessons or step != "pretest"]
        return [*dict.fromkeys(["pf_score", "n_rsms", "n_turns", *scored, *ratings, *parts])]

    @property
    def price(self) -> tuple[float, float] | None:
        """Of a million tokens read, and written. None unless both are given."""
        if self.price_in is None or self.price_out is None:
            return None
        return self.price_in, self.price_out

    @property
    def condition_weights(self) -> dict[str, int]:
        return {arm.name: arm.weight for arm in self.conditions}

    def written(self) -> dict[str, Any]:
        """As it is stored. A condition keeps only the keys that it changes."""
        arms = [arm.written() for arm in self.conditions]
        return self.model_dump(mode="json") | {"conditions": arms}

    def markdown(self) -> Iterator[tuple[Place, str]]:
        """The texts, apart from problems, that students or raters see as Markdown."""
        for key in ("greeting", "assent", "support_message"):
            yield (key,), getattr(self, key)
        for place, step in placed_steps(self.lessons):
            yield (*place, "page"), step.page
            yield (*place, "teacher"), step.teacher
        for place, step in self.asking.items():
            for number, question in enumerate(step.test):
                yield (*place, number, "text"), question.text
                yield (*place, number, "open"), question.open
                for at, option in enumerate(question.options):
                    yield (*place, number, "options", at), option

    def translated(self) -> Self:
        """With StratL's own texts in the study's language. The researcher's stay as typed."""
        language = self.language

        def spoken(items: tuple[Item, ...]) -> dict[str, tuple[Item, ...]]:
            return {"questionnaire": tuple(_item_in(language, item) for item in items)}

        lessons = []
        for lesson in self.lessons:
            steps = (step.model_copy(update=spoken(step.questionnaire)) for step in lesson.steps)
            lessons.append(lesson.model_copy(update={"steps": tuple(steps)}))
        texts = {key: text_in(language, getattr(self, key)) for key in ("assent", "purpose")}
        return self.model_copy(
            update={**texts, **spoken(self.questionnaire), "lessons": tuple(lessons)}
        )

    def as_file(self) -> str:
        written = self.written()
        for key in ("strategies", *(("problems", *SHORT_FORM) if self.lessons else ())):
            if not written[key]:
                del written[key]
        for arrow in (arrow for own in written.get("strategies", ()) for arrow in own["arrows"]):
            if "trial" in arrow:  # A file's `null` would be read as an intent's name.
                arrow["trial"]["otherwise"] = arrow["trial"].get("otherwise") or ""
        return write_yaml(written)

    def _miscounts(self) -> Iterator[MistakeAt]:
        for key, most in MOST.items():
            if len(getattr(self, key)) > most:
                yield MistakeAt((key,), f"{key}: a study may have {most} at most.")
        if not self.conditions:
            yield MistakeAt(("conditions",), "conditions: at least one is needed.")
        if not self.problems and not self.lessons:
            yield MistakeAt(("problems",), "problems: at least one is needed, or write `lessons`.")
        if self.lessons and len(self.posed) > MAX_PROBLEMS_IN_LESSONS:
            cause = f"a study's steps may have {MAX_PROBLEMS_IN_LESSONS} problems in all"
            yield MistakeAt(("lessons",), f"lessons: {cause}.")
        for place, step in self.asking.items():
            if sum(question.sketch for question in step.test) > MAX_SKETCHES_IN_A_TEST:
                cause = f"a test may have {MAX_SKETCHES_IN_A_TEST} questions with a sketch at most"
                yield MistakeAt(place, f"{place[-1]}: {cause}.")

    def _repeats(self) -> Iterator[MistakeAt]:
        for key in MOST:
            seen = set()
            for number, part in enumerate(getattr(self, key)):
                name = part if isinstance(part, str) else getattr(part, "id", None) or part.name
                if name.lower() in seen:
                    yield MistakeAt((key, number), f"{key}: {name[:80]!r} is given twice.")
                seen.add(name.lower())

    def _of_lessons(self) -> Iterator[MistakeAt]:
        if not self.lessons:
            return
        for key in SHORT_FORM:
            if getattr(self, key):
                yield MistakeAt((key,), f"{key}: this study has `lessons`, so write it as a step.")
        yield from lesson_mistakes(self.lessons, [arm.name for arm in self.conditions])
        yield from minimum_mistakes(self.lessons, self.minutes)
        whole = {problem_name(given): given for given in self.posed.values()}
        used = set()
        for place, step in placed_steps(self.lessons):
            used.update(step.problem_ids)
            for number, given in enumerate(step.problems):
                if isinstance(given, Problem) and given != whole[given.id]:
                    cause = f"problems: another problem has the id {given.id!r} too."
                    yield MistakeAt((*place, "problems", number), cause)
        for number, name in enumerate(map(problem_name, self.problems)):
            if name not in used:
                cause = f"problems: this study has `lessons`, and no step gives {name[:80]!r}."
                yield MistakeAt(("problems", number), cause)

    def _of_assignment(self) -> Iterator[MistakeAt]:
        if self.crossover:
            yield from crossover_mistakes(self.schedule, [arm.weight for arm in self.conditions])
        if self.stratify_by and self.assign_by != "student":
            cause = f"it blocks students within a class, and this study assigns by {self.assign_by}"
            yield MistakeAt(("stratify_by",), f"stratify_by: {cause}.")
        for name in self.stratify_by:
            if name in {*self.outcomes, *measured_names(self.schedule)}:
                cause = f"students are assigned as they log in, before {name!r} is measured"
                yield MistakeAt(("stratify_by",), f"stratify_by: {cause}.")
        for name in (*self.stratify_by, *self.analysis.covariates):
            if name in NOT_COVARIATES:
                place = ("stratify_by",) if name in self.stratify_by else ("analysis", "covariates")
                cause = f"{name!r} cannot be a covariate, because it is {NOT_COVARIATES[name]}"
                yield MistakeAt(place, f"{place[-1]}: {cause}.")

    def _of_the_way_in(self) -> Iterator[MistakeAt]:
        causes = {}
        if self.entry == "link":
            no_list = "those who come by a link are on no class list"
            causes = {
                "assign_by": self.assign_by != "student" and f"{no_list}, so assign by student",
                "stratify_by": self.stratify_by and f"{no_list}, so nothing is known to block on",
                "guardian_consent": self.guardian_consent and f"{no_list} to record it on",
            }
            if self.audience == "students" and not self.id_parameter:
                causes["id_parameter"] = (
                    "students share devices, where the link alone would open the last one's chat. "
                    "Name a parameter, use login codes, or write `audience: adults`"
                )
            if ID in self.finish_url and not self.id_parameter:
                causes["finish_url"] = f"there is no `id_parameter` to fill {ID} from"
        else:
            for key in ("id_parameter", "finish_url", "max_participants"):
                causes[key] = getattr(self, key) and "it has no effect without `entry: link`"
        if self.audience == "adults" and self.guardian_consent:
            causes["guardian_consent"] = "this study is for adults"
        yield from (MistakeAt((key,), f"{key}: {cause}.") for key, cause in causes.items() if cause)

    def _loose_ends(self) -> Iterator[MistakeAt]:
        if (outcome := self.analysis.primary_outcome) not in self.outcomes:
            advice = suggestion(outcome, self.outcomes)
            cause = f"primary_outcome: this study does not measure {outcome[:80]!r}; {advice}"
            yield MistakeAt(("analysis", "primary_outcome"), cause)
        for number, item in enumerate(self.questionnaire):
            if item.id in ("pf_score", "n_rsms", "n_turns", "pretest", "posttest", "gain"):
                cause = f"id: {item.id!r} is the name of another outcome."
                yield MistakeAt(("questionnaire", number, "id"), cause)
        if self.posttest_later and not self.posttest:
            yield MistakeAt(("posttest_later",), "posttest_later: there is no post-test to hold.")

    def _of_the_plan(self) -> Iterator[MistakeAt]:
        outcome, place = self.analysis.primary_outcome, ("analysis", "covariates")
        if outcome == "n_turns" and all(arm.tutor != "chat" for arm in self.conditions):
            cause = "primary_outcome: n_turns counts a chat's messages, and no condition has one."
            yield MistakeAt(("analysis", "primary_outcome"), cause)
        steps = [step for _, step in placed_steps(self.schedule)]
        unscored = {step.id for step in steps if not step.test} - {*self.outcomes}
        subscales, measured = subscale_outcomes(self.schedule), measured_names(self.schedule)
        before = baselines(self.schedule, self.crossover)
        only_before = only_baselines(self.schedule, self.crossover)
        for name in self.analysis.covariates:
            meant = [subscales[step, own] for step, own in subscales if own == name]
            if meant and name not in measured:
                cause = f"{name!r} is a subscale of several steps. Write {listed(meant, 'or')}"
                yield MistakeAt(place, f"covariates: {cause}, or rename the column or subscale.")
            elif name == outcome and name not in before.keys() - only_before:
                yield MistakeAt(place, f"covariates: {name!r} is the primary outcome itself.")
            elif name in BUILT_IN_OUTCOMES:
                yield MistakeAt(place, f"covariates: {name!r} is an outcome of the conditions.")
            elif name in unscored and all(
                name != item.id for step in steps for item in step.questionnaire
            ):
                yield MistakeAt(place, f"covariates: the step {name!r} has no score.")
            elif name in measured and name not in before:
                cause = f"{name!r} is measured once the conditions have begun to differ"
                yield MistakeAt(place, f"covariates: {cause}, so it could hide their effect.")

    def _of_contrasts(self) -> Iterator[MistakeAt]:
        names, place = [*self.condition_weights], ("analysis", "contrasts")
        pairs = self.analysis.pairs(names) if self.analysis.contrasts else []
        for name in dict.fromkeys(name for pair in pairs for name in pair if name not in names):
            advice = suggestion(name, names)
            yield MistakeAt(place, f"contrasts: there is no condition {name[:80]!r}; {advice}")
        if pairs and self.analysis.trials:
            cause = "the plan's trials are its confirmatory result, so no contrast can be"
            yield MistakeAt(place, f"contrasts: {cause}.")
        if len({*map(frozenset, pairs)}) < len(pairs):
            yield MistakeAt(place, "contrasts: a pair of conditions is given twice.")


def _item_in(language: Language, item: Item) -> Item:
    words = {"text": text_in(language, item.text), "scale": scale_in(language, item.scale)}
    return item.model_copy(update=words)


def stored_protocol(written: dict[str, Any]) -> Protocol:
    # A study that was stored with no word on equal waits was designed without them.
    return Protocol.model_validate({"equal_waits": False} | written)


def paper_study(language: Language = "en") -> Protocol:
    """The template: the classroom study of Puech et al. (2025)."""
    return read_yaml(PAPER_STUDY, Protocol).model_copy(update={"language": language}).translated()


def protocol_of(slug: str, design: Design) -> Protocol:
    """For a study that was made with no file, as the demo is."""
    return Protocol(
        slug=slug,
        title=design.title,
        minutes=design.minutes,
        conditions=tuple(Arm(name=arm.name, weight=arm.weight) for arm in design.conditions),
        problems=tuple(problem.id for problem in design.problems),
        questionnaire=design.questionnaire.items,
        messages_a_minute=None,
    )
