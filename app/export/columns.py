"""What each column of an export holds. The files, their labels and the codebook come from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import get_args

from app.content.problem import MarkKind
from app.db.events import Kind
from app.db.tables import (
    INTERRUPTED,
    OVER_BUDGET,
    PENDING,
    UNANSWERED,
    UNSEEN,
    Purpose,
    SessionStatus,
    Standing,
)
from app.llm.chat import Ending
from app.tutor.tutor import TracerName

Cell = str | int | float | None
Row = Sequence[Cell]


class Type(StrEnum):
    NAME = "name"
    TEXT = "text"
    INTEGER = "integer"
    FLAG = "flag"
    SCALE = "scale"
    OPTION = "option"
    CATEGORY = "category"
    TIME = "time"
    JSON = "json"
    DECIMAL = "decimal"


NAME, TEXT, INTEGER, FLAG, SCALE, OPTION, CATEGORY, TIME, JSON, DECIMAL = Type

TYPES = {
    NAME: "an id, or another short name",
    TEXT: "words, as they were stored",
    INTEGER: "a whole number",
    DECIMAL: "a number, not rounded, with a point for its decimal mark",
    FLAG: "1 or 0",
    SCALE: "the number of a label on a scale, from 1",
    OPTION: "the number of an option, from 1; the options have no order",
    CATEGORY: "a word from a list; in SPSS and Stata, its number, labelled with the word",
    TIME: "ISO 8601 in UTC; in SPSS and Stata, their own date and time, in UTC",
    JSON: "a JSON value",
}


@dataclass(frozen=True)
class Column:
    name: str
    type: Type
    label: str
    note: str = ""
    # What each value means. SPSS and Stata number a category's in this order, so add at the end.
    values: Mapping[str, str] = field(default_factory=dict)
    variable: str = ""  # Its name in SPSS and Stata, if they might not take `name`.


@dataclass(frozen=True, eq=False)
class ExportTable:
    name: str
    one_row: str
    columns: tuple[Column, ...]
    note: str = ""

    @property
    def header(self) -> list[str]:
        return [column.name for column in self.columns]


def flag(name: str, label: str, note: str = "") -> Column:
    return Column(name, FLAG, label, note, {"0": "no", "1": "yes"})


_STATUSES: dict[str, str] = {
    SessionStatus.ACTIVE: "under way when the export was made",
    SessionStatus.FINISHED: "the student pressed Finish",
    SessionStatus.TIMED_OUT: "the time ran out, or the teacher ended the lesson",
    SessionStatus.ABANDONED: "the student left without finishing, and has not come back",
    SessionStatus.DECLINED: "worked on paper, for lack of assent or of a guardian's consent",
    SessionStatus.WITHDRAWN: "withdrawn later; the turns, answers and events are erased",
}
_REPLY_STATUSES: dict[str, str] = {
    Ending.COMPLETE: "an ordinary reply",
    Ending.LENGTH: "the reply reached its limit of tokens or characters",
    Ending.CONTENT_FILTER: "the provider's filter stopped it",
    Ending.REFUSAL: "the model refused",
    Ending.EMPTY: "the model said nothing",
    Ending.CUT: "the stream broke off",
    Ending.TIMEOUT: "the provider took too long",
    Ending.RATE_LIMITED: "the provider's rate limit (429) did not lift in time",
    Ending.PROVIDER_ERROR: "the provider reported a fault of its own (408, 409 or 5xx)",
    Ending.UNREACHABLE: "the provider could not be reached",
    Ending.QUOTA: "the provider's quota was spent",
    Ending.BAD_KEY: "the provider refused the key",
    Ending.REJECTED: "the provider rejected the request",
    PENDING: "being written when the export was made",
    INTERRUPTED: "the server stopped while writing it, and none took it up",
    OVER_BUDGET: "the study's token budget was spent",
    Ending.INVALID_ANSWER: "the tracer's or selector's answer could not be read",
    Ending.TOO_LONG: "the prompt was too long for the model, even with no earlier turns",
    UNSEEN: "the reply is whole, but the chat closed before the student was shown it whole",
    UNANSWERED: "sent in time, but it arrived as the chat closed, so no reply was begun",
}
_KINDS: dict[str, str] = {
    Kind.CREATED: "the study was made",
    Kind.EDITED: "its draft was changed",
    Kind.PILOTED: "a pilot began",
    Kind.OPENED: "the study was opened; the first opening froze its design",
    Kind.AMENDED: "the design was amended",
    Kind.CLOSED: "the study was closed, or its pilot ended",
    Kind.LIMITS_SET: "the token budget, message rate or prices were changed",
    Kind.RESEARCHERS_SET: "the study's researchers were changed",
    Kind.CODES_MADE: "login codes were made",
    Kind.LIST_REPLACED: "a class's list was given again, with the key to its codes",
    Kind.CLASS_SET: "a class's name or teachers were set, or its post-test held back again",
    Kind.CONSENT_SET: "guardians' consent was recorded",
    Kind.POSTTEST_RELEASED: "a class was given its post-test",
    Kind.WITHDRAWN: "a student was withdrawn",
    Kind.EXPORTED: "the data were exported",
    Kind.ERASED: "the study's data were erased",
    Kind.LOGGED_IN: "a student logged in",
    Kind.MOVED_DEVICE: "a student moved to another device",
    Kind.RATE_LIMITED: "a student sent messages faster than the study allows",
    Kind.OVER_BUDGET: "a student's message met a spent token budget",
    Kind.SCORING_SET: "the raters, or how they score, were set",
    Kind.MODEL_SCORING: "a model was set to score the transcripts, or was stopped",
    Kind.OUTCOMES_SEEN: "outcomes by condition were shown while the study was open",
    Kind.WAITING_ROOM_OPENED: "a class's newcomers were set to wait for its start",
    Kind.LESSON_STARTED: "a class was started, or opened again after its end",
    Kind.LESSON_PAUSED: "a class's clocks were stopped",
    Kind.LESSON_RESUMED: "a class's clocks were set going again",
    Kind.LESSON_ENDED: "a class's chats were ended",
    Kind.TIME_ADDED: "a class, or one student, was given more time",
    Kind.NOTICE_SET: "a notice was sent to a class; with no detail, it was taken down",
    Kind.FLAG_CLEARED: "a student's flag on the board was cleared",
    Kind.TRANSCRIPT_OPENED: "a member of staff read a student's transcript, or scored it",
    Kind.LINES_READ: "a search, or a list of marked turns, showed staff lines from transcripts",
    Kind.OUTSIDE_IDS_READ: "the key to outside ids was downloaded, or one was looked up",
    Kind.SLIP_REPLACED: "a student was given a new login code",
    Kind.DEVICE_RELEASED: "a student's device was signed out, for them to move to another",
    Kind.APPROACHES_GATHERED: "a class's approaches were gathered",
    Kind.APPROACHES_CHANGED: "approaches were regrouped, renamed or picked for the projector",
    Kind.MOMENT_MARKED: "a turn was marked as a moment, or its mark was changed or removed",
    Kind.HAND_RAISED: "a student pressed Ask my teacher",
    Kind.HAND_LOWERED: "the student took that back",
    Kind.CONCERN_RAISED: "a student's words suggested self-harm, abuse or bullying",
    Kind.SIGNED_OUT: "a student pressed Not me",
    Kind.OUTAGE: "the server was down during a student's chat; the detail says how long",
    Kind.CLOCK_STEPPED: "the server's clock was set during a chat; the detail says by how much",
    Kind.CODES_REMOVED: "unused login codes were removed from a class",
    Kind.PROJECTOR_LINK_SET: "a class's projector link was made, or ended",
    Kind.LESSON_OPENED: "a class's next lesson was opened",
    Kind.STEP_ENDED: "a teacher ended a step, or let the class on from one",
    Kind.COVARIATES_SET: "students' covariates or arms were stored from a file, or erased",
    Kind.MOVE_KEPT: "a trial's better move was saved as a strategy",
    Kind.ANSWER_MARKED: "a person marked all alike answers to a question, or undid that",
}
_STANDINGS: dict[str, str] = {
    Standing.SINGLE: "by one rater",
    Standing.AGREED: "by raters who agreed",
    Standing.SETTLED: "by a third person, after raters differed",
    Standing.DISPUTED: "raters differ, so the scores are missing until that is settled",
}
_PURPOSES: dict[str, str] = {
    Purpose.SCORING: "a person scored it, and saw nobody else's marks",
    Purpose.SETTLING: "a third person settled a difference, and saw both raters' marks",
    Purpose.MODEL: "a model scored it",
}
_MARK_KINDS: dict[str, str] = {
    MarkKind.STEP: "a step of the rubric",
    MarkKind.RSM: "a representation or solution method",
    MarkKind.FEATURES: "the tracer's features that hold of a student's message",
}

_SESSION = Column("session_id", NAME, "Session", "Random. It joins the files.")
_PARTICIPANT = Column("participant_id", NAME, "Participant", "Random. The teacher's key has it.")
_CLASS = Column("class_id", NAME, "Class", "Random.")
_TURN = Column("turn", INTEGER, "Turn", "From 1.")
_PILOT = flag("pilot", "Part of a pilot", "Pilots are exported only when asked for.")
_WAIT = Column(
    "wait_ms",
    INTEGER,
    "Wait for the reply's first word (ms)",
    "On the server, from Send. Below 0 it is unknown: the server's clock was set back.",
)
_GIVEN_BACK = (
    "For failed replies, queues and rate limits, waits beyond 10 s, a spent budget and outages."
)
_ON_PAPER = "Missing for a student on paper."
_AFTERWARDS = "Missing while the session is active, and for a student on paper."
_UNCHECKED = "By rules, not by a rater. Missing if the reply failed, or was not seen or checked."
_GIVEAWAYS = {
    "nothing": "nothing that the student had not reached",
    "step": "a step of the rubric or of the solution",
    "answer": "the answer, with or without a step",
}
_UNSTEERED = "The turn then fails. With a complete reply, release 0.1 answered it unsteered."
_NOT_EARLY = "Missing unless one was started."
_UNTESTED = "Missing if the test was not handed in."
_UNSCORED = "Missing until scored."
_PF_SCORE = Column(
    "pf_score",
    DECIMAL,
    "Productive Failure score",
    f"The share of steps found, times 4. {_UNSCORED}",
)
_N_RSMS = Column(
    "n_rsms",
    INTEGER,
    "Representations and solution methods",
    f"Distinct approaches, on invention problems. {_UNSCORED}",
)
_RATING = Column("rating_id", NAME, "Rating", "Random. It joins ratings and marks.")
_RATER = Column("rater", NAME, "Rater", "A username, or a model's name.")
_MODEL_LABELLED = flag("model_labelled", "Given by a model")
_SIMULATED = flag(
    "simulated", "A model played the student", f"In a rehearsal or lab run. {_ON_PAPER}"
)
_SKETCH = Column(
    "sketch", NAME, "File of the student's sketch", "A PNG, with an SVG beside it. Missing if none."
)
_LESSON = Column("lesson", CATEGORY, "Lesson")
_STEP = Column("step", NAME, "Step")
_CONDITION = Column("condition", CATEGORY, "Condition", "In a crossover, that of this lesson.")
_VERSION = Column("design_version", INTEGER, "Version of the design", "See designs.jsonl.")
_CORRECT = flag(
    "correct", "Right", "The final mark: 1 for full points. A blank or undecided answer is 0."
)
_AUTOMATIC = Column(
    "automatic",
    CATEGORY,
    "Mark before any person's",
    values={
        "right": "it matches the key",
        "wrong": "it does not",
        "undecided": "it is for a person, as every open answer is",
        "blank": "there is no answer",
    },
)
_MARKED_BY = Column(
    "marked_by",
    CATEGORY,
    "Who gave the final mark",
    "Missing if no person did.",
    {"review": "a person, for all alike answers", "raters": "the raters of an open answer"},
)
_POINTS = Column("points", DECIMAL, "Points earned", "0 while it waits for a person.")
_OUT_OF = Column("out_of", DECIMAL, "The question's points")
_SUBSCALE = Column("subscale", NAME, "Subscale", "By its name in outcomes. Missing with none.")
_COULD_SEE = flag("could_see_conditions", "The rater is one of the study's researchers")
_QUESTION_KINDS = {"value": "a typed value", "choice": "options", "open": "an open answer"}
_READABLE = flag("readable", "Could be marked", "0 if blank, or if it waits for a person.")
_TUTORS = {"chat": "a chat with a model", "hints": "the problem's fixed hints", "none": "no tutor"}
_STEP_KINDS = {
    "page": "a page to read",
    "problems": "problems to work on",
    "teacher": "a wait while the teacher teaches",
    "test": "a test",
    "questionnaire": "a questionnaire",
}
_STEP_STATUSES: dict[str, str] = {
    SessionStatus.ACTIVE: "the student had not left it when the export was made",
    SessionStatus.FINISHED: "the student went on, or the teacher let them",
    SessionStatus.TIMED_OUT: "the time ran out, or the teacher ended it",
    SessionStatus.ABANDONED: "the student left without finishing",
    SessionStatus.WITHDRAWN: "the student was withdrawn",
}
_TOLD = {"right": "it is right", "wrong": "it is not", "unreadable": "it could not be marked"}

SESSIONS = ExportTable(
    "sessions",
    "student's work on a problem, and each student who has had none",
    (
        _SESSION,
        _PARTICIPANT,
        _CLASS,
        Column("condition", CATEGORY, "Condition assigned", _ON_PAPER),
        Column("problem", CATEGORY, "Problem assigned", "Missing for a student who has had none."),
        Column("status", CATEGORY, "How the session ended", values=_STATUSES),
        Column("started_at", TIME, "Start of the session", _ON_PAPER),
        Column("ended_at", TIME, "End of the chat", _ON_PAPER),
        Column(
            "n_turns",
            INTEGER,
            "Messages sent, answered or not",
            "Missing where there is no chat, and for a withdrawn student.",
        ),
        _PF_SCORE,
        _N_RSMS,
        Column("answered_at", TIME, "Questionnaire handed in"),
        Column("given_back_ms", INTEGER, "Time given back to the student (ms)", _GIVEN_BACK),
        _VERSION,
        Column(
            "problem_draw",
            INTEGER,
            "Place in the draw of problems",
            "From 0. With stratify_by, it is missing for the whole class once one of them has "
            "withdrawn.",
        ),
        Column(
            "condition_draw",
            INTEGER,
            "Place in the draw of conditions",
            "As position, of the participant.",
        ),
        _PILOT,
        Column("pretest_at", TIME, "Pre-test handed in"),
        Column("posttest_at", TIME, "Post-test handed in"),
        Column("prompt_tokens", INTEGER, "Tokens that the models read", _AFTERWARDS),
        Column("completion_tokens", INTEGER, "Tokens that the models wrote", _AFTERWARDS),
        Column("design_hash", NAME, "SHA-256 of that version of the design"),
        Column("pretest_score", DECIMAL, "Pre-test: points", _UNTESTED),
        Column("posttest_score", DECIMAL, "Post-test: points", _UNTESTED),
        Column("scoring", CATEGORY, "How it was scored", _UNSCORED, _STANDINGS),
        Column("model_pf_score", DECIMAL, "Model-labelled Productive Failure score", _UNSCORED),
        Column("model_n_rsms", INTEGER, "Model-labelled count of RSMs", _UNSCORED),
        Column("waited_ms", INTEGER, "Time in the waiting room (ms)"),
        Column("paused_ms", INTEGER, "Time for which the teacher paused the chat (ms)"),
        Column("added_ms", INTEGER, "Time that the teacher added (ms)"),
        Column("cut_short_ms", INTEGER, "Time left when the teacher ended the lesson (ms)"),
        _SIMULATED,
        Column(
            "outage_ms",
            INTEGER,
            "Time given back while the server was down (ms)",
            "Part of given_back_ms.",
        ),
        Column(
            "lost_ms",
            INTEGER,
            "Time that the system took and could not give back (ms)",
            "What was left when the server went down, if the student never came back to use it; "
            "or the wait for a tutor that was still not available when the time ran out.",
        ),
        Column(
            "chat_ms",
            INTEGER,
            "Time that the student had, on their own clock (ms)",
            "The step's minutes or what earlier problems left of them, plus added_ms, less "
            "cut_short_ms, lost_ms and what was left at Finish. Missing while the session is "
            "active, and if it has no problem or is withdrawn.",
        ),
        Column(
            "posttest_version",
            INTEGER,
            "Version of the design whose post-test the student was given",
            "A later one than design_version, if the study was amended while they waited for it.",
        ),
        _LESSON,
        _STEP,
        Column("tutor", CATEGORY, "Kind of tutor", _ON_PAPER, _TUTORS),
        Column("session_number", INTEGER, "Place among the student's sessions", "From 1."),
        flag("reached", "The student had the problem", "0 if they did not come to it in time."),
    ),
    "A student who worked on paper is declined, with no condition, problem, "
    "draws, times or counts. A withdrawn one keeps the condition and tokens, "
    "but has no n_turns, chat_ms, scores, turns or answers. A study with no "
    "lessons key has the lesson named lesson, and later if its post-test is "
    "held. Its steps are pretest, problems, questionnaire and posttest.",
)
TURNS = ExportTable(
    "turns",
    "student message and its last reply",
    (
        _SESSION,
        _TURN,
        Column("student_text", TEXT, "Student's message", "Empty if it is a sketch alone."),
        Column(
            "tutor_text",
            TEXT,
            "Tutor's reply",
            "Of a failed reply, as much as came. Of an unseen one, all.",
        ),
        Column("features", NAME, "Features traced", "A letter each. Missing with no tracer."),
        Column("intents", NAME, "Intents selected", "Separated by spaces."),
        flag("tracer_fallback", "Tracing failed", _UNSTEERED),
        Column("reply_status", CATEGORY, "How the reply ended", values=_REPLY_STATUSES),
        _WAIT,
        Column("model", NAME, "Model, as the provider named it"),
        Column("tracer", NAME, "Tracer", f"One of {', '.join(get_args(TracerName))}."),
        Column(
            "justification",
            TEXT,
            "Tracer's reason",
            "With features-first, it was written after the features, and may break off.",
        ),
        Column("attempts", INTEGER, "Times that the reply was begun"),
        Column("sent_at", TIME, "Message stored"),
        Column("replied_at", TIME, "Reply stored"),
        flag("selector_fallback", "A model was to pick the intents, and failed", _UNSTEERED),
        Column(
            "ready_ms",
            INTEGER,
            "Wait for the first word, before any holding back (ms)",
            "Shorter than wait_ms if the reply was held back for equal waits.",
        ),
        flag(
            "tracer_unsure",
            "The fast tracer was unsure",
            "Or could not be loaded. If it handed over, tracer is full. Missing with others.",
        ),
        flag("early_hit", "The reply that was started early was used", _NOT_EARLY),
        Column("wasted_tokens", INTEGER, "Tokens of an early reply that was not used", _NOT_EARLY),
        Column("giveaway", CATEGORY, "What the detector finds given away", _UNCHECKED, _GIVEAWAYS),
        Column("held_back", INTEGER, "Replies that the answer guard held back", "0 with no guard."),
        flag("stood_in", "Every try was held back, and a fixed question was sent"),
        Column(
            "given_back_ms",
            INTEGER,
            "Time given back for this turn (ms)",
            "Missing in turns of release 0.1.",
        ),
        _SKETCH,
    ),
    "Only a complete reply stays on the student's page. If tracing or picking "
    "intents fails, the tutor is not asked, and the turn ends as that call did.",
)
RESPONSES = ExportTable(
    "responses",
    "questionnaire answer",
    (
        _SESSION,
        Column("item", NAME, "Questionnaire item", "A skipped item has no row."),
        Column("value", TEXT, "Answer", "The number of the label, from 1, or else the free text."),
        Column("label", TEXT, "Label that the student chose", "Missing for free text."),
        _LESSON,
        _STEP,
        _SUBSCALE,
        Column("scored", INTEGER, "Value in its subscale", "After reversal. Missing with none."),
    ),
)
TESTS = ExportTable(
    "tests",
    "question of a test that was handed in",
    (
        _SESSION,
        Column(
            "test",
            CATEGORY,
            "Test",
            "The same as step.",
            values={"pretest": "before the tutor", "posttest": "after the tutor"},
        ),
        Column("item", NAME, "Question"),
        Column(
            "answer",
            TEXT,
            "Student's answer",
            "Empty if it was left blank. Of a choice, its options' words, with | between them.",
        ),
        _CORRECT,
        _READABLE,
        _LESSON,
        _STEP,
        _AUTOMATIC,
        _MARKED_BY,
        _POINTS,
        _OUT_OF,
        _SUBSCALE,
        Column("kind", CATEGORY, "What the question asks for", values=_QUESTION_KINDS),
        _SKETCH,
    ),
    "Answers are marked at each export, with the key of the last version that "
    "has the same question in the same lesson and step. So an amendment can "
    "mend a wrong key.",
)
PARTICIPANTS = ExportTable(
    "participants",
    "login code issued",
    (
        _PARTICIPANT,
        _CLASS,
        flag("guardian_consent", "A guardian consented", "Missing if nothing was recorded."),
        flag("assent", "The student agreed", "Missing if the student was not asked."),
        Column("withdrawn_at", TIME, "Withdrawn"),
        Column("session_id", NAME, "First session", "Missing if the code was not used."),
        _PILOT,
        Column("arm", NAME, "Arm assigned", "A condition, or in a crossover an order such as A>B."),
        Column(
            "stratum",
            NAME,
            "Stratum of the draw",
            "With position and the study's seed, it gives the draw. Missing if the arm came from "
            "a list, and for a withdrawn student of a study with stratify_by.",
        ),
        Column(
            "position",
            INTEGER,
            "Place in that stratum's draw",
            "From 0. Missing with it. With stratify_by, it is missing for the whole class once one "
            "of them has withdrawn, since the gap would show that student's stratum.",
        ),
        Column(
            "assigned_version",
            INTEGER,
            "Version of the design under which the arm was assigned",
            "Its arms and weights gave the draw. The student's sessions may have later ones.",
        ),
    ),
    "Each covariate is a further column, with covariate_ before its name if "
    "another column has that name. A withdrawn student has no covariates. With "
    "stratify_by, the balance of their classmates' arms can still hint at their "
    "stratum, so remove stratum before you share the files.",
)
EVENTS = ExportTable(
    "events",
    "thing that staff did or a student met",
    (
        Column("at", TIME, "Time"),
        Column("kind", CATEGORY, "What happened", values=_KINDS),
        Column(
            "actor",
            NAME,
            "Member of staff",
            "A username, or (command line). These rows are the audit log. "
            "Missing for a student's event.",
        ),
        Column("class_id", NAME, "Class", "Of an act on one class."),
        Column("session_id", NAME, "Session", "Of a student's event, or of an act on one student."),
        Column("detail", TEXT, "Detail"),
    ),
)
RATINGS = ExportTable(
    "ratings",
    "rater's reading of a transcript",
    (
        _RATING,
        _SESSION,
        _RATER,
        Column("purpose", CATEGORY, "Why it was read", values=_PURPOSES),
        _MODEL_LABELLED,
        flag("used", "Gives the session's scores", "A model's gives its model-labelled ones."),
        Column("finished_at", TIME, "Finished", "Missing while unfinished, or if a model failed."),
        Column("changed_at", TIME, "Last changed after it was finished"),
        _PF_SCORE,
        _N_RSMS,
        Column("guess", NAME, "Condition guessed", "Missing if they could not tell, or settled."),
        _COULD_SEE,
        Column(
            "failure",
            NAME,
            "Why a model gave no scores",
            "As reply_status, of a turn; or prompt_cut, or has_a_sketch.",
        ),
        Column("prompt_tokens", INTEGER, "Tokens that the model read"),
        Column("completion_tokens", INTEGER, "Tokens that the model wrote"),
    ),
)
MARKS = ExportTable(
    "marks",
    "mark that a rater made",
    (
        _RATING,
        _SESSION,
        _RATER,
        _MODEL_LABELLED,
        Column("kind", CATEGORY, "What is marked", values=_MARK_KINDS),
        Column("number", INTEGER, "Number of the step, the RSM or the turn", "From 1."),
        Column(
            "value",
            TEXT,
            "Mark",
            "Of a step: found, revealed or not_reached. Of an RSM: its name, if it was given one. "
            "Of features: their letters, and empty if none holds.",
        ),
        Column("turn", INTEGER, "Turn pointed at", "Missing for a step that was not reached."),
        Column("quote", TEXT, "Words that a model quoted for it"),
        flag("void", "Does not count", "The transcript has no such words from that speaker."),
    ),
)
OPEN_RATINGS = ExportTable(
    "open_ratings",
    "rater's points for an open answer",
    (
        _SESSION,
        _LESSON,
        _STEP,
        Column("item", NAME, "Question"),
        Column("rater", NAME, "Rater", "A username."),
        Column("points", DECIMAL, "Points given", "No row, if the answer or guide changed since."),
        _OUT_OF,
        Column("purpose", CATEGORY, "Why it was read", values=_PURPOSES),
        flag("used", "Gives the answer's final points"),
        Column("finished_at", TIME, "First given"),
        Column("changed_at", TIME, "Last corrected"),
        _COULD_SEE,
    ),
    "Leave the rows whose purpose is settling out of any measure of agreement.",
)
DECISIONS = ExportTable(
    "decisions",
    "mark that a person gave to all alike answers, or undid",
    (
        Column("at", TIME, "Time"),
        Column("rater", NAME, "Who decided", "A username."),
        Column("item", NAME, "Question or problem", "Each id that it has, separated by spaces."),
        Column("question", TEXT, "Its text"),
        Column("key", TEXT, "Its key at that time"),
        Column("answer", TEXT, "The answer", "With no spare spaces. Options are in sorted order."),
        Column(
            "decision",
            CATEGORY,
            "Decision",
            values={
                "right": "full points",
                "half": "half of the points",
                "wrong": "no points",
                "undone": "back to the automatic mark",
            },
        ),
        flag("used", "Gives the final mark", "0 after a later decision, or an amended key."),
        _COULD_SEE,
    ),
    "The rows are in the order made, and only of answers that are in the export.",
)
OUTCOMES = ExportTable(
    "outcomes",
    "student, lesson and outcome",
    (
        _PARTICIPANT,
        _CLASS,
        _CONDITION,
        _LESSON,
        Column(
            "outcome",
            NAME,
            "Outcome",
            "The id of a test, a problems step or a rating's item; a subscale; or time_on_task, "
            "n_turns, pf_score, n_rsms or gain. What was not measured has no row.",
        ),
        Column(
            "value",
            DECIMAL,
            "Value",
            "Of a test, its subscale or problems, the points. Of a questionnaire's subscale, the "
            "mean of its scored items that were answered. time_on_task is in seconds. pf_score and "
            "n_rsms are means over the lesson's sessions, once all are scored. A session that was "
            "abandoned with no message, working, answer or hint counts as not reached: it gives "
            "no time_on_task and no points.",
        ),
        Column("out_of", DECIMAL, "Most points", "Of a test, its subscale, problems or gain."),
        Column("undecided", INTEGER, "Answers that wait for a person", "They earn no points yet."),
        _VERSION,
        _PILOT,
        _SIMULATED,
    ),
    "What was not measured has no row, and is never 0: a missed lesson, a step "
    "that was not begun or is under way, or a test that closed with nothing "
    "saved. A test that its clock or the teacher closed counts with what was "
    "saved. A problems step gives a point for each right last answer. A rating "
    "is the number of its label, from 1. gain is the post-test less the "
    "pre-test, in a study with no lessons key; there, an item named problems or"
    " time_on_task gets _item after its name. A withdrawn student has no rows. "
    "An amendment may have changed a test, so check design_version before you "
    "pool rows.",
)
STEPS = ExportTable(
    "steps",
    "step that a student came to",
    (
        _PARTICIPANT,
        _CLASS,
        _CONDITION,
        _LESSON,
        _STEP,
        Column("kind", CATEGORY, "Kind of step", values=_STEP_KINDS),
        Column("status", CATEGORY, "How the step ended", values=_STEP_STATUSES),
        Column("visit", INTEGER, "Place among the student's steps", "From 1."),
        Column("session_id", NAME, "Session", "The one that its answers are filed under."),
        Column("started_at", TIME, "The student came to it"),
        Column("ended_at", TIME, "The step closed"),
        Column("done_at", TIME, "The student went on from it"),
        Column(
            "time_ms",
            INTEGER,
            "Time on the step (ms)",
            "Less pauses, the waiting room and time given back. Missing until it has closed. Of "
            "problems, the sum of chat_ms. With no time limit, it includes time off the page.",
        ),
        Column(
            "late_ms",
            INTEGER,
            "How late a timed test arrived (ms)",
            "From ended_at to done_at. What the student's page sent until then was taken.",
        ),
        Column("waited_ms", INTEGER, "Time in the waiting room (ms)"),
        Column("paused_ms", INTEGER, "Time for which the teacher paused it (ms)"),
        Column("given_back_ms", INTEGER, "Time given back to the student (ms)"),
        Column("added_ms", INTEGER, "Time that the teacher added (ms)"),
        Column("cut_short_ms", INTEGER, "Time left when the teacher ended it (ms)"),
        _VERSION,
        _PILOT,
        _SIMULATED,
    ),
)
ANSWERS = ExportTable(
    "answers",
    "attempt in a problem's answer box",
    (
        _SESSION,
        Column("attempt", INTEGER, "Attempt at that problem", "From 1."),
        Column("answer", TEXT, "Student's answer"),
        _CORRECT,
        _READABLE,
        flag("last", "The last one, which counts"),
        flag("checked", "The student pressed Check", "The last may be typed and not checked."),
        Column("told", CATEGORY, "What the student was told", "Missing if nothing.", _TOLD),
        Column("at", TIME, "Time"),
        _AUTOMATIC,
        _MARKED_BY,
        _POINTS,
    ),
    "Answers are marked at each export, with the key of the last version that "
    "has a problem of the same id and statement. So correct can differ from "
    "told.",
)
DRAWS = ExportTable(
    "draws",
    "turn at which a trial's arrow held",
    (
        _PARTICIPANT,
        _SESSION,
        Column("turn", INTEGER, "Turn", "From 1."),
        Column("trial", NAME, "Trial"),
        Column("chance", DECIMAL, "Chance of the arrow's own intent"),
        flag("drawn", "The arrow's own intent was drawn", "0 for the trial's otherwise."),
        flag(
            "success",
            "Success on the next message, model-labelled",
            "By the tracer's features. 0 with no next message, or one that was not traced.",
        ),
        Column("move", NAME, "Intent drawn", "Missing if that side selects nothing."),
        flag("delivered", "A complete reply was steered by that side, and not by the other"),
        Column(
            "next_message",
            CATEGORY,
            "The student's next message",
            values={
                "traced": "it was traced",
                "untraced": "it was not",
                "answer": "a right answer in the answer box came first",
                "none": "there is none",
            },
        ),
        flag(
            "rater_success", "Success by raters' labels", "Missing if none labelled that message."
        ),
        _CONDITION,
        _VERSION,
        _PILOT,
        _SIMULATED,
    ),
)
HINTS = ExportTable(
    "hints",
    "fixed hint that a student took",
    (
        _SESSION,
        Column("hint", INTEGER, "Number of the hint", "From 1."),
        Column("at", TIME, "Time"),
    ),
)
WORKING = ExportTable(
    "working",
    "session with no chat in which the student wrote working",
    (
        _SESSION,
        Column("working_text", TEXT, "Working"),
        Column("at", TIME, "Last changed"),
        _SKETCH,
    ),
)
TABLES = (
    *(SESSIONS, TURNS, RESPONSES, TESTS, PARTICIPANTS, EVENTS),
    *(OUTCOMES, STEPS, ANSWERS, HINTS, WORKING),
)
# Each is written once anyone has begun on it; the draws, if a strategy has a trial.
OPTIONAL_TABLES = (RATINGS, MARKS, OPEN_RATINGS, DECISIONS, DRAWS)

RECORDS = ExportTable(
    "records",
    "attempt at a reply",
    (
        _SESSION,
        _TURN,
        Column("attempt", INTEGER, "Attempt at that turn", "From 1."),
        Column("design_version", INTEGER, "Version of the design"),
        Column("asked_at", TIME, "Send, or Try again, pressed"),
        Column("ended_at", TIME, "End of the attempt"),
        _WAIT,
        Column(
            "record",
            JSON,
            "Every step and model call, with the exact prompts",
            "Its ending is the model's. Whether the student saw the reply is in turns.csv.",
        ),
    ),
    "Failed attempts are here too, but not one that died with its server.",
)
DESIGNS = ExportTable(
    "designs",
    "version of the design",
    (
        Column("version", INTEGER, "Version", "From 1, counting a pilot's."),
        Column("hash", NAME, "SHA-256 of the design"),
        Column("created_at", TIME, "Version stored"),
        Column("design", JSON, "Prompts, strategies, problems, models and questions, whole"),
        Column("author", NAME, "Member of staff who made the version"),
        Column("reason", TEXT, "Reason for an amendment"),
        Column("draft", JSON, "Made for a pilot or a preview", "true or false."),
    ),
)
