"""Have this release write one file of each format: `python -m tests.released.make FOLDER`"""

import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from app.settings import Settings
from tests.support import duet, lab, moments
from tests.support.command import Stratl
from tests.support.model_server import Says, running_model_server
from tests.support.school import School
from tests.support.term import Term

# The formats that only people write. Each is then read by a command below.
TYPED = {
    "persona.yaml": """\
name: rounder
description: Rounds too early.
behaviour: You are quick, and you dislike decimals.
misconception: Rounds every mean to a whole number.
""",
    "duet-mode.yaml": """\
name: checked
description: one solves, and one who has not seen the problem checks the steps
rounds: 1
roles:
  solver: {prompt: Solve the problem step by step.}
  checker: {prompt: Look for a wrong step., sees_problem: no, answers: no}
order:
  - [first as solver, second as checker, first as solver]
""",
    "duet-problems.csv": """\
problem,answer,level,subject
What is half of 2?,1,1,Algebra
What is half of 4?,2,2,Algebra
""",
    "class-list.csv": "First name;Last name\nZoé;Exemple\nJörg;Beispiel\nSam;Sample\n",
    "labelled-replies.jsonl": """\
{"context": [{"role": "student", "text": "is it 5"}], "reply": "#hint", "direction": "scaffolding"}
{"context": [{"role": "student", "text": "it is 15"}], "reply": "#hint", "direction": "rigor"}
""",
}
KINDS = {"strategies": "strategy", "conditions": "condition", "problems": "problem"}


def make(work, model):
    """In `work`, where every command runs, so that the files name each other by relative paths."""
    settings = Settings(
        data_dir=work / "data",
        database_url=None,
        openai_base_url=model.url,
        openai_api_key="sk-test-secret",
        model="scripted",
    )
    command = Stratl(settings)

    def stratl(line):
        result = command(*line.split())
        assert result.returncode == 0, result.stderr
        return result.stdout

    for name, text in TYPED.items():
        (work / name).write_text(text, "utf-8")
    with School(settings) as school:
        Term(school, model)
        for kind, kind in KINDS.items():
            saved = school.lead.get(f"/staff/{kind}/ours/file")
            (work / f"{kind}.yaml").write_bytes(saved.raise_for_status().content)
        (work / "study.yaml").write_text(stratl("study show mine"), "utf-8")
        key = stratl("roster import mine class-list.csv --class 9C")
        (work / "key.csv").write_text(key, "utf-8")
        stratl("export mine --out export --format csv,spreadsheet,jsonl")  # Those that are read.
        stratl("moments export mine --out moments")
        # These two leave rows that last a minute.
        school.device().log_in("AAAA-AAAA")
        school.browser().sign_in("nobody")
        stratl("backup database.sqlite3")

    model.rule = lab.playing()
    stratl(
        "simulate --conditions V1,condition.yaml --problems problem.yaml --personas persona.yaml"
        " --conversations 1 --turns 2 --limit 1 --out runs/simulate"
    )
    stratl("tracer compare export/labels.jsonl --tracers full --out runs/tracers")
    stratl("rehearse demo --students 1 --turns 1 --pause 0 --out runs/rehearse")
    model.rule = moments.replaying()
    stratl("moments run moments --tutors plain --out runs/moments")
    stratl("moments check-judge labelled-replies.jsonl --out runs/judge")
    model.rule = duet.agents(lambda body: Says(r"Is that so? I get $\boxed{1}$."))
    stratl("duet duet-problems.csv --modes duet-mode.yaml --runs 1 --out runs/duet")
    stratl("acts runs/duet --out runs/acts")
    stratl("tracer train --out tracer.npz export/labels.jsonl")
    shutil.copytree(work / "data/judges", work / "judges")


def empty_tables(path):
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as db:
        tables = [it for (it,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return [it for it in tables if not db.execute(f"SELECT 1 FROM {it}").fetchone()]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, running_model_server() as server:
        make(Path(folder), server)
        assert not (empty := empty_tables(Path(folder, "database.sqlite3"))), f"Fill {empty}."
        # Nothing reads report.html, which is large, and which `stratl runs report` makes again.
        left_out = shutil.ignore_patterns("data", "report.html", ".*")
        shutil.copytree(folder, sys.argv[1], ignore=left_out)
