"""Have this release write one file of each format: `python -m tests.released.make 0.2`"""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

from app.files.yaml_documents import write_yaml
from app.safety.encoder_files import FILES
from app.settings import Settings
from tests.released import designs
from tests.released.releases import DIGESTS, HERE, RELEASES, digest_of, empty_tables, figures_in
from tests.released.typed import TYPED
from tests.staff.accounts.test_second_factor import Phone
from tests.support import duet, lab, moments, trials
from tests.support.command import Stratl
from tests.support.encoder import StandInReader
from tests.support.lessons import SUM
from tests.support.model_server import Says, running_model_server
from tests.support.school import School
from tests.support.term import Term

SAVED = {
    "strategy.yaml": "strategies/ours",
    "strategy-with-trials.yaml": "strategies/tried",
    "condition.yaml": "conditions/ours",
    "problem.yaml": "problems/ours",
    "problem-with-hints.yaml": "problems/sum",
}
ANALYSED = ("export", "exports/steps", "exports/trials", "other-tool", "other-trials")


class Maker:
    """Every command runs in `folder`, so that the files name each other by relative paths."""

    def __init__(self, folder, model):
        self.folder, self.model, self.facts = folder, model, {}
        self.settings = Settings(
            data_dir=folder / "data",
            safety_encoder=folder / "data/encoder",
            openai_base_url=model.url,
            openai_api_key="sk-test-secret",
            model="scripted",
        )
        self.command, self.reader = Stratl(self.settings), StandInReader()

    def stratl(self, line):
        result = self.command(*line.split())
        assert result.returncode == 0, result.stderr
        return result.stdout

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def make(self):
        for name, text in (TYPED | {f"data/encoder/{name}": "" for name in FILES}).items():
            self.write(name, text)
        with (
            mock.patch("app.safety.meaning.load_reader", self.reader.load),
            School(self.settings) as school,
        ):
            self.fill(school)
            self.save_files(school)
            self.back_up(school)
        self.run_the_lab()
        self.analyse()
        self.write("facts.json", f"{json.dumps(self.facts, indent=2)}\n")
        shutil.copytree(self.folder / "data/judges", self.folder / "judges")
        shutil.rmtree(self.folder / "data")

    def fill(self, school):
        designs.trials(school, self.model)
        self.facts |= designs.steps(school, self.stratl)
        self.facts |= designs.assigned(school, self.stratl, self.folder)
        self.facts |= designs.online(school)
        term = Term(school, self.model)
        traced = next(row for row in term.study.export().turns if row["features"])
        phone = Phone(school, school.staff("researcher", "careful"))
        phone.next_code = phone.code  # The commands' clock would not move on with the school's.
        self.facts |= {
            "session_page": f"/staff/sessions/{traced['session_id']}",
            "flagged_page": f"{term.lesson.home}/students/{term.worried.id}",
            "approaches_page": f"{term.lesson.home}/approaches",
            "second_factor": {"secret": phone.app.secret, "recovery": phone.turn_on().recovery[0]},
        }
        school.lead.upload("strategies", write_yaml(trials.strategy() | {"name": "tried"}).encode())
        school.lead.upload("problems", write_yaml(SUM).encode())

    def save_files(self, school):
        for name, page in SAVED.items():
            self.write(name, school.lead.get(f"/staff/{page}/file").raise_for_status().text)
        for name, line in {
            "study.yaml": "study show mine",
            "study-of-lessons.yaml": "study show steps",
            "key.csv": "roster import mine class-list.csv --class 9C",
            "outside-ids.csv": "study key online",
        }.items():
            self.write(name, self.stratl(line))
        self.stratl("export mine --out export --format csv,spreadsheet,jsonl")  # Those it reads.
        for slug in designs.SLUGS:
            self.stratl(f"export {slug} --out exports/{slug} --format csv,jsonl")
        self.stratl("moments export mine --out moments")

    def back_up(self, school):
        self.model.rule = lab.playing()
        self.run(
            "simulate",
            "simulate --conditions V1,condition.yaml --problems problem.yaml"
            " --personas persona.yaml --conversations 1 --turns 2 --limit 1",
        )
        # These leave rows that last a minute at most.
        self.reader.may_read.clear()
        school.student("V2").post_message("Words that wait to be read")
        school.device().log_in("AAAA-AAAA")
        school.browser().sign_in("nobody")
        self.facts["at"] = school.clock().isoformat()
        self.facts["held"] = re.search("mine: .*", self.stratl("backup database.sqlite3"))[0]
        self.reader.may_read.set()
        assert not (empty := empty_tables(self.folder / "database.sqlite3")), f"Fill {empty}."

    def run(self, name, line):
        self.stratl(f"{line} --out runs/{name}")
        (self.folder / "runs" / name / "report.html").unlink()  # It is large, and nothing reads it.

    def run_the_lab(self):
        self.run("tracers", "tracer compare export/labels.jsonl --tracers full")
        self.run("rehearse", "rehearse demo --students 1 --turns 1 --pause 0")
        self.model.rule = moments.replaying()
        self.run("moments", "moments run moments --tutors plain")
        self.run("judge", "moments check-judge labelled-replies.jsonl")
        self.model.rule = duet.agents(lambda body: Says(r"Is that so? I get $\boxed{1}$."))
        self.run("duet", "duet duet-problems.csv --modes duet-mode.yaml --runs 1")
        self.run("acts", "acts runs/duet")
        self.stratl("tracer train --out tracer.npz export/labels.jsonl")

    def analyse(self):
        self.facts["figures"] = {
            name: figures_in(json.loads(self.stratl(f"analyze {name} --json"))) for name in ANALYSED
        }
        self.stratl("analyze other-trials")


def keep(folder, name):
    """Without locks or an analysis's scripts, and only if no file says where it was made."""
    for path in folder.rglob("[!.]*"):
        content = path.read_bytes() if path.is_file() else b""
        for place in (folder, HERE.parents[1], Path.home()):
            assert f"{place}/".encode() not in content, f"{path.name} names {place}."
    shutil.rmtree(HERE / name, ignore_errors=True)
    shutil.copytree(folder, HERE / name, ignore=shutil.ignore_patterns(".*", "*.py", "*.R"))
    digests = json.loads(DIGESTS.read_text()) | {name: digest_of(HERE / name)}
    DIGESTS.write_text(f"{json.dumps(digests, indent=2)}\n")


def main(name):
    if not re.fullmatch(r"\d+\.\d+", name) or name in RELEASES[:-1]:
        sys.exit(f"Name a new release, or the newest: {RELEASES[-1]}. Older ones are never edited.")
    # Nobody's own key or database may be used.
    for setting in [key for key in os.environ if key.startswith(("STRATL_", "OPENAI_"))]:
        del os.environ[setting]
    os.environ["STRATL_SAFETY_ENCODER"] = "off"
    with tempfile.TemporaryDirectory() as folder, running_model_server() as model:
        Maker(Path(folder), model).make()
        keep(Path(folder), name)


if __name__ == "__main__":
    main("".join(sys.argv[1:]))
