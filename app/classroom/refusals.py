"""Why a student's request was turned down. The pages hold the words for each."""

from enum import StrEnum


class Reason(StrEnum):
    NO_CODE = "no_code"
    WRONG_CODE = "wrong_code"
    REPLACED_CODE = "replaced_code"
    USED_CODE = "used_code"
    TOO_MANY_GUESSES = "too_many_guesses"
    STUDY_CLOSED = "study_closed"
    STUDY_OVER = "study_over"
    CANNOT_START = "cannot_start"
    SERVER_FULL = "server_full"
    NOT_ALLOCATED = "not_allocated"
    LESSON_ENDED = "lesson_ended"
    ASSENT_NEEDED = "assent_needed"
    ON_PAPER = "on_paper"
    NO_OUTSIDE_ID = "no_outside_id"
    NO_COOKIES = "no_cookies"
    OTHER_BROWSER = "other_browser"
    STUDY_FULL = "study_full"

    SIGNED_OUT = "signed_out"
    SEAT_ENDED = "seat_ended"
    WITHDRAWN = "withdrawn"
    MOVED = "moved"
    OTHER_STEP = "other_step"
    LATER = "later"
    ALL_DONE = "all_done"

    EMPTY_MESSAGE = "empty_message"
    LONG_MESSAGE = "long_message"
    BAD_SKETCH = "bad_sketch"
    TOO_MANY_MESSAGES = "too_many_messages"
    TUTOR_BUSY = "tutor_busy"
    PAUSED = "paused"
    TOO_FAST = "too_fast"
    UNANSWERED = "unanswered"
    LONG_ANSWER = "long_answer"
    NO_SUCH_OPTION = "no_such_option"
    EMPTY_ANSWER = "empty_answer"
    TOO_MANY_CHECKS = "too_many_checks"


class Refusal(Exception):
    def __init__(self, reason: Reason, language: str | None = None) -> None:
        super().__init__(reason.value)
        self.reason = reason
        self.language = language  # The study's, where the browser does not know it yet.
        self.support = ""  # The study's message, if the words that were refused suggest distress.
