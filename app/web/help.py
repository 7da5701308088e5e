"""Which part of the manual explains each staff page."""

from app.db.tables import Role
from app.staff.manual import RATERS_PAGE

MANUAL_PATH = "/staff/manual"

# By a page's template. After a colon comes a role, or the `help_case` that the template sets.
HELP = {
    "staff/home": "first-study",
    "staff/home:teacher": "teacher",
    "staff/account": "running#staff-accounts",
    "staff/second_factor": "running#staff-accounts",
    "staff/recovery_codes": "running#staff-accounts",
    "staff/team": "running#staff-accounts",
    "staff/manual": "",
    # A study
    "staff/study/list": "designs#templates",
    "staff/study/overview": "researcher",
    "staff/study/design": "researcher#design",
    "staff/study/design:frozen": "researcher#opening-and-amending",
    "staff/study/ethics": "researcher#ethics",
    "staff/study/classes": "researcher#classes",
    "staff/study/progress": "researcher#run",
    "staff/study/checkup": "providers#the-checkup",
    "staff/study/sessions": "researcher#run",
    "staff/sessions": "researcher#run",
    "staff/session": "researcher#run",
    "staff/study/scoring": "researcher#score",
    "staff/study/moments": "lab#moments",
    "staff/study/results": "researcher#results",
    "staff/study/results:acts": "lab#dialogue-acts",
    "staff/study/export": "researcher#export",
    "staff/study/log": "researcher#results",
    # A class
    "staff/class/list": "teacher#before-the-lesson",
    "staff/class/page": "teacher#before-the-lesson",
    "staff/class/page:researcher": "researcher#classes",
    "staff/class/slips": "teacher#before-the-lesson",
    "staff/class/slips:researcher": "researcher#classes",
    "teacher/projector/link": "teacher#before-the-lesson",
    "teacher/board/page": "teacher#during-it",
    "teacher/approaches/page": "teacher#after-it",
    "teacher/summary": "teacher#after-it",
    "teacher/moments/class": "teacher#after-it",
    "teacher/moments/chat": "teacher#after-it",
    # Scoring
    "staff/scoring/desk": "scoring",
    "staff/scoring/rating": "scoring#transcripts",
    "staff/scoring/answers": "scoring#answers",
    "staff/scoring/open_answer": "scoring#open-answers",
    # Materials
    "staff/strategy/list": "workbench#write-a-strategy",
    "staff/strategy/editor": "workbench#write-a-strategy",
    "staff/problem/list": "workbench#write-a-problem",
    "staff/problem/editor": "workbench#write-a-problem",
    "staff/condition/list": "workbench#write-a-condition",
    "staff/condition/editor": "workbench#write-a-condition",
    "staff/compare": "workbench#try-it",
    # The lab
    "staff/lab/runs": "lab#runs",
    "staff/lab/compare": "lab#runs",
    "staff/lab/transcript": "lab#runs",
    "staff/lab/new": "lab#simulate",
    "staff/lab/run": "lab#runs",
    "staff/lab/run:simulate": "lab#simulate",
    "staff/lab/run:rehearse": "lab#rehearse",
    "staff/lab/run:moments": "lab#moments",
    "staff/lab/run:judge": "lab#moments",
    "staff/lab/run:duet": "lab#two-agents",
    "staff/lab/run:acts": "lab#dialogue-acts",
}


def help_path(template: str, role: str, case: str = "") -> str:
    name = template.removesuffix(".html")
    part = HELP.get(f"{name}:{case or role}", HELP[name])
    if role == Role.RATER and part.partition("#")[0] != RATERS_PAGE:
        part = RATERS_PAGE
    return f"{MANUAL_PATH}/{part}"
