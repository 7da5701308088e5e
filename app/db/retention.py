"""How long a study may keep its students' data. The last day counts, and ends at midnight UTC."""

from datetime import date, datetime

from app.db.tables import Study, StudyState


def keep_until(study: Study) -> date | None:
    written = (study.protocol or {}).get("keep_until")
    return date.fromisoformat(written) if written else None


def is_past(last_day: date | None, now: datetime) -> bool:
    return last_day is not None and last_day < now.date()


def is_past_its_date(study: Study, now: datetime) -> bool:
    return is_past(keep_until(study), now)


def is_erasure_due(study: Study, now: datetime) -> bool:
    """An erasure under an earlier date does not count, since students may have come after it."""
    is_running = study.state in (StudyState.OPEN, StudyState.PILOT)
    is_done = study.erased_at and is_past_its_date(study, study.erased_at) and not is_running
    return is_past_its_date(study, now) and not is_done
