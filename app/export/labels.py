"""The turns that raters labelled with features, as a test set that `stratl trace` reads.

`labels.jsonl` has a line for each turn that raters labelled in a finished rating, but for turns
with a sketch. It is a test set for tracers.

- `problem`: the problem's id.
- `tutor`: the tutor's message before.
- `student`: the student's message.
- `features`: the letters given by whoever settled, or else by the first rater. They are those of
  the first condition that has a tracer, or else the paper's.
- `other_labels`: the other raters' letters.
- `session_id`, `turn`: where it is from.
"""

import json
from itertools import groupby
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.orm import aliased

from app.db.tables import Mark, Session, Turn
from app.export import queries
from app.export.versions import Versions
from app.llm.chat import Ending
from app.text.figures import with_descriptions


async def write_labels(
    db: AsyncConnection, study_id: int, pilot: bool, versions: Versions, path: Path
) -> int:
    """Returns the lines written. With none, there is no file."""
    earlier = aliased(Turn)
    replied = select(earlier.tutor_text).where(earlier.session_id == Turn.session_id)
    replied = replied.where(earlier.number < Turn.number, earlier.reply_status == Ending.COMPLETE)
    labels = (
        queries.turn_labels(study_id, pilot)
        .join(Turn, (Turn.session_id == Mark.session_id) & (Turn.number == Mark.turn))
        .where(Turn.sketch == "")  # A test set holds only words, and those labels are of a picture.
        .add_columns(Session.problem, Session.design_id, Turn.student_text)
        .add_columns(replied.order_by(earlier.number.desc()).limit(1).scalar_subquery().label("to"))
    )
    lines = []
    for _, rows in groupby(await db.execute(labels), lambda it: (it.session_id, it.turn)):
        first, *others = rows
        line = {
            "problem": first.problem,
            "tutor": first.to or with_descriptions(versions.exported[first.design_id].greeting),
            "student": first.student_text,
            "features": first.value,
            "other_labels": [it.value for it in others],
            "session_id": first.session_id,
            "turn": first.turn,
        }
        lines.append(json.dumps(line) + "\n")
    if lines:
        path.write_bytes("".join(lines).encode())
    return len(lines)
