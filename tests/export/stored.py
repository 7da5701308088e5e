"""A study whose rows are written straight into the database, and its export read back."""

import csv
import itertools
import json
import zipfile
from datetime import UTC, datetime, timedelta
from functools import cache

from app.db.migrate import open_database
from app.db.tables import (
    Answer,
    Assignment,
    Attempt,
    DesignVersion,
    Event,
    Participant,
    Response,
    SchoolClass,
    Session,
    StepVisit,
    Study,
    Turn,
)
from app.export.write import export_study
from app.settings import Settings
from app.study.demo import demo_design
from app.study.design import Design
from tests.support.waiting import run

START = datetime(2026, 3, 2, 9, 0, 0, 123000, tzinfo=UTC)
NOW = START + timedelta(hours=1)
SEED = "5eed" * 8


@cache
def _demo():
    return demo_design(Settings(model="scripted")).model_dump(mode="json")


class StoredStudy:
    """Rows wait here until the study is next exported."""

    def __init__(self, settings):
        self.settings, self.out = settings, settings.data_dir.parent / "out"
        self.row = Study(id=1, slug="trial", state="open", seed=SEED, created_at=START)
        self.waiting = [
            self.row,
            SchoolClass(id="c_main", study_id=1, created_at=START),
            SchoolClass(id="c_preview", study_id=1, created_at=START, preview=True),
        ]
        self.latest, self._arrivals = 0, itertools.count()

    def version(self, items=None, *, draft=False, author=None, reason=None, **changes):
        if items is not None:
            changes["questionnaire"] = {"items": items}
        design = Design.model_validate(_demo() | changes)
        self.latest += 1
        row = DesignVersion(id=self.latest, study_id=1, version=self.latest, created_at=START)
        row.hash, row.body = design.hash(), design.model_dump(mode="json")
        row.draft, row.author, row.reason = draft, author, reason
        self.waiting.append(row)
        return row

    def code(self, name, class_id="c_main", **facts):
        code = f"CODE{name.upper()}"
        row = Participant(id=f"p_{name}", class_id=class_id, code=code, created_at=START, **facts)
        self.waiting.append(row)

    def session(
        self, name, said=(), responses=None, pretest=None, posttest=None, sat=None, **facts
    ):
        """Its id is its name. Sessions start in the order in which they are made."""
        self.code(name, "c_preview" if facts.get("run") == "preview" else "c_main")
        usual = {
            "design_id": self.latest,
            "problem": "country",
            "condition": "V1",
            "problem_draw": 0,
            "lesson": "lesson",
            "step": "problems",
            "begun_at": START,
            "allowed_ms": 15 * 60_000,
            "status": "finished",
            "started_at": START + timedelta(seconds=next(self._arrivals)),
            "deadline": START + timedelta(minutes=15),
        }
        facts = usual | facts
        self.waiting.append(Session(id=name, participant_id=f"p_{name}", **facts))
        if facts["condition"]:
            drawn = {"design_id": facts["design_id"], "arm": facts["condition"], "position": 0}
            self.waiting.append(Assignment(participant_id=f"p_{name}", assigned_at=START, **drawn))
        for number, text in enumerate(said, start=1):
            self._turn(name, number, text, facts["design_id"])
        asked = {"pretest": pretest, "questionnaire": responses, "posttest": posttest}
        for number, (step, answers) in enumerate(asked.items(), start=1):
            if answers:
                design_id = sat if sat and step == "posttest" else facts["design_id"]
                where = {"session_id": name, "lesson": "lesson", "step": step}
                self._visit(name, number, design_id, facts["condition"], where)
                for item, given in answers.items():
                    self.waiting.append(
                        Answer(item=item, text=given, **where)
                        if "test" in step
                        else Response(item=item, value=given, **where)
                    )

    def _visit(self, name, number, design_id, condition, where):
        visit = StepVisit(participant_id=f"p_{name}", number=number, design_id=design_id, **where)
        visit.lesson_number, visit.place, visit.condition = 0, 0, condition
        visit.kind = "test" if "test" in where["step"] else where["step"]
        visit.status, visit.started_at, visit.deadline = "finished", START, START
        self.waiting.append(visit)

    def event(self, kind, detail="", **facts):
        self.waiting.append(Event(study_id=1, at=START, kind=kind, detail=detail, **facts))

    def _turn(self, name, number, text, design_id):
        both = {"session_id": name, "asked_at": START}
        turn = Turn(number=number, send_id=str(number), sent_at=START, revision=0, **both)
        turn.student_text, turn.tutor_text, turn.reply_status = text, f"Re: {text}", "complete"
        attempt = Attempt(turn=number, number=1, design_id=design_id, ended_at=START, **both)
        attempt.record = {"student_text": text}
        self.waiting += [turn, attempt]

    def in_database(self, action):
        async def act():
            async with open_database(self.settings) as database:
                async with database.write() as db:
                    for table in Study.metadata.sorted_tables:
                        db.add_all(row for row in self.waiting if row.__table__ is table)
                        await db.flush()
                self.waiting.clear()
                return await action(database) if action else None

        return run(act())

    def store(self):
        self.in_database(None)

    def export(self, *formats, **options):
        if formats:
            options["formats"] = formats
        return self.in_database(lambda it: export_study(it, "trial", self.out, NOW, **options))

    def table(self, name, columns=None):
        """A CSV file's rows: whole, or the named columns of each."""
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        return [tuple(row[it] for it in columns.split()) for row in rows] if columns else rows

    def lines(self, name):
        return [json.loads(line) for line in (self.out / name).read_text("utf-8").splitlines()]

    def files(self):
        return {it.relative_to(self.out).as_posix() for it in self.out.rglob("*") if it.is_file()}


def all_bytes(folder):
    """With what the workbook holds in its compressed parts."""
    found = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
    with zipfile.ZipFile(folder / "study.xlsx") as book:
        return b"".join(found + [book.read(part) for part in book.namelist()])
