"""What each column of an export holds. The files, their labels and the codebook come from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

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


@dataclass(frozen=True, eq=False)
class ExportTable:
    name: str
    one_row: str
    columns: tuple[Column, ...]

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
    Ending.LENGTH: "the reply reached its limit of length",
    Ending.CONTENT_FILTER: "the provider's filter stopped it",
    Ending.REFUSAL: "the model refused",
    Ending.EMPTY: "the model said nothing",
    Ending.CUT: "the stream broke off",
    Ending.TIMEOUT: "the provider took too long",
    Ending.RATE_LIMITED: "the provider had too many requests",
    Ending.PROVIDER_ERROR: "the provider reported a fault of its own",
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
    Kind.LESSON_RESUMED: "they were set going again",
    Kind.LESSON_ENDED: "a class's chats were ended",
    Kind.TIME_ADDED: "a class, or one student, was given more time",
    Kind.NOTICE_SET: "a notice was sent to a class; with no detail, it was taken down",
    Kind.FLAG_CLEARED: "a student's flag on the board was cleared",
    Kind.TRANSCRIPT_OPENED: "a student's chat was opened on the board, or from Moments",
    Kind.SLIP_REPLACED: "a student was given a new login code",
    Kind.DEVICE_RELEASED: "a student's device was signed out, for them to move to another",
    Kind.APPROACHES_GATHERED: "a class's approaches were gathered",
    Kind.APPROACHES_CHANGED: "they were regrouped, renamed or picked for the projector",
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
    "n_rsms", INTEGER, "Representations and solution methods", f"On invention problems. {_UNSCORED}"
)
_RATING = Column("rating_id", NAME, "Rating", "Random. It joins ratings and marks.")
_RATER = Column("rater", NAME, "Rater", "A username, or a model's name.")
_MODEL_LABELLED = flag("model_labelled", "Given by a model")

SESSIONS = ExportTable(
    "sessions",
    "student who logged in",
    (
        _SESSION,
        _PARTICIPANT,
        _CLASS,
        Column("condition", CATEGORY, "Condition assigned", _ON_PAPER),
        Column("problem", CATEGORY, "Problem assigned", _ON_PAPER),
        Column("status", CATEGORY, "How the session ended", values=_STATUSES),
        Column("started_at", TIME, "Start of the session", _ON_PAPER),
        Column("ended_at", TIME, "End of the chat", _ON_PAPER),
        Column(
            "n_turns",
            INTEGER,
            "Messages sent, answered or not",
            "Missing for a student on paper, or withdrawn.",
        ),
        _PF_SCORE,
        _N_RSMS,
        Column("answered_at", TIME, "Questionnaire handed in"),
        Column("given_back_ms", INTEGER, "Time given back to the student (ms)", _GIVEN_BACK),
        Column("design_version", INTEGER, "Version of the design", "See designs.jsonl."),
        Column("problem_draw", INTEGER, "Place in the draw of problems", "From 0."),
        Column("condition_draw", INTEGER, "Place in the draw of conditions", "From 0."),
        _PILOT,
        Column("pretest_at", TIME, "Pre-test handed in"),
        Column("posttest_at", TIME, "Post-test handed in"),
        Column("prompt_tokens", INTEGER, "Tokens that the models read", _AFTERWARDS),
        Column("completion_tokens", INTEGER, "Tokens that the models wrote", _AFTERWARDS),
        Column("design_hash", NAME, "SHA-256 of that version of the design"),
        Column("pretest_score", INTEGER, "Pre-test: number right", _UNTESTED),
        Column("posttest_score", INTEGER, "Post-test: number right", _UNTESTED),
        Column("scoring", CATEGORY, "How it was scored", _UNSCORED, _STANDINGS),
        Column("model_pf_score", DECIMAL, "Model-labelled Productive Failure score", _UNSCORED),
        Column("model_n_rsms", INTEGER, "Model-labelled count of RSMs", _UNSCORED),
        Column("waited_ms", INTEGER, "Time in the waiting room (ms)"),
        Column("paused_ms", INTEGER, "Time for which the teacher paused the chat (ms)"),
        Column("added_ms", INTEGER, "Time that the teacher added (ms)"),
        Column("cut_short_ms", INTEGER, "Time left when the teacher ended the lesson (ms)"),
        flag("simulated", "A model played the student", f"In a rehearsal or lab run. {_ON_PAPER}"),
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
            "The design's minutes, plus added_ms, less cut_short_ms, lost_ms and what was left at "
            "Finish. Missing while the session is active, and if on paper or withdrawn.",
        ),
        Column(
            "posttest_version",
            INTEGER,
            "Version of the design whose post-test the student was given",
            "A later one than design_version, if the study was amended while they waited for it.",
        ),
    ),
)
TURNS = ExportTable(
    "turns",
    "student message and its last reply",
    (
        _SESSION,
        _TURN,
        Column("student_text", TEXT, "Student's message"),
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
        Column("tracer", NAME, "Tracer"),
        Column("justification", TEXT, "Tracer's reason"),
        Column("attempts", INTEGER, "Times that the reply was begun"),
        Column("sent_at", TIME, "Message stored"),
        Column("replied_at", TIME, "Reply stored"),
        flag("selector_fallback", "A model was to pick the intents, and failed", _UNSTEERED),
        Column("ready_ms", INTEGER, "Wait for the first word, before any holding back (ms)"),
        flag(
            "tracer_unsure",
            "The fast tracer was unsure",
            "Or could not be loaded. Missing with other tracers.",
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
    ),
)
RESPONSES = ExportTable(
    "responses",
    "questionnaire answer",
    (
        _SESSION,
        Column("item", NAME, "Questionnaire item", "A skipped item has no row."),
        Column("value", TEXT, "Answer", "The number of the label, from 1, or else the free text."),
        Column("label", TEXT, "Label that the student chose", "Missing for free text."),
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
            values={"pretest": "before the tutor", "posttest": "after the tutor"},
        ),
        Column("item", NAME, "Question"),
        Column("answer", TEXT, "Student's answer", "Empty if it was left blank."),
        flag("correct", "Right", "A blank or undecided answer is 0."),
        flag("readable", "Could be marked", "0 if blank, or if it waits for a person."),
    ),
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
        Column("session_id", NAME, "Session", "Missing if the code was not used."),
        _PILOT,
    ),
)
EVENTS = ExportTable(
    "events",
    "thing that staff did or a student met",
    (
        Column("at", TIME, "Time"),
        Column("kind", CATEGORY, "What happened", values=_KINDS),
        Column("actor", NAME, "Member of staff", "Missing for a student's event."),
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
        flag("could_see_conditions", "The rater is one of the study's researchers"),
        Column("failure", NAME, "Why a model gave no scores"),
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
TABLES = (SESSIONS, TURNS, RESPONSES, TESTS, PARTICIPANTS, EVENTS)
SCORING_TABLES = (RATINGS, MARKS)  # Written once anyone has begun to score.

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
