"""The conversations in a study's export: those of the sessions that its analysis takes."""

from collections import Counter, defaultdict
from pathlib import Path

from app.acts.dialogue import Corpus, Dialogue, Utterance
from app.analysis.flow import Sample
from app.analysis.outcomes import measures_of
from app.analysis.reading.export import read_export
from app.analysis.reading.folder import Folder
from app.analysis.reading.shape import SEVERAL
from app.analysis.results import label
from app.errors import UserError
from app.files import cells
from app.llm.chat import Ending
from app.study.amendments.words import consequences

_NEEDED = ("session_id", "turn", "student_text", "tutor_text", "reply_status")


def corpus_in_export(path: Path, *, pilot: bool, model_scores: bool) -> Corpus:
    folder = Folder(path)
    export = read_export(folder, pilot)
    sample, (said, sketches) = Sample(export), _messages(folder)
    drawn = sum(sketches[session.id] for session in sample.analysed)
    students = {session.student for session in sample.analysed}
    misfits = export.shape.misfits or ([SEVERAL] if len(students) < len(sample.analysed) else [])
    measures = [] if misfits else measures_of(export, sample.analysed, model_scores)
    scores = {
        label(it.outcome): it.values for it in measures if it.outcome.kind in ("score", "test")
    }
    amended = len(export.pools.designs) > 1
    dialogues = tuple(
        Dialogue(
            id=it.id,
            group=it.condition,
            problem=it.problem,
            unit=it.id,
            messages=tuple(said[it.id]),
            outcomes={name: values[it.id] for name, values in scores.items() if it.id in values},
            version=it.assigned_version if amended else None,
            offered=export.pools.offering(it.condition) if amended else (),
        )
        for it in sample.analysed
        if said[it.id]
    )
    simulated = any(session.simulated for session in sample.analysed)
    others = f"{'The study itself' if pilot else 'The pilot'} has sessions, but they are left out."
    return Corpus(
        name=export.designs.latest.title if export.designs.latest else folder.path.resolve().name,
        group_is="condition",
        groups=export.conditions,
        dialogues=dialogues,
        descriptive=bool(misfits),
        warnings=(
            *(
                [f"The acts are described, and not tested: {'; '.join(misfits)}."]
                if misfits
                else []
            ),
            *sample.warnings,
            *([f"Only words are tagged, so sketches are left out: {drawn:,}."] if drawn else []),
            *(consequences(export.pools, compared=not misfits) if amended else ()),
            *(["The students are simulated."] if simulated else []),
            *[others] * bool(export.in_other_run and not dialogues),
        ),
    )


def _messages(folder: Folder) -> tuple[dict[str, list[Utterance]], Counter[str]]:
    """By session, with its sketches. All have one greeting, and a failed reply was never read."""
    if (table := folder.table("turns", _NEEDED, ["sketch"])) is None:
        raise UserError(f"{folder.path} has no turns.csv, which holds the messages.")
    sessions = table.filled("session_id", cells.key)
    blank = zip(sessions, table.read("sketch", cells.is_missing), strict=True)
    sketches = Counter(session for session, is_blank in blank if not is_blank)
    turns = zip(
        sessions,
        table.filled("turn", cells.whole()),
        table.columns["student_text"],
        table.columns["tutor_text"],
        table.filled("reply_status", cells.word),
        strict=True,
    )
    said: dict[str, list[Utterance]] = defaultdict(list)
    for session, _, message, reply, status in sorted(turns):
        both = (
            Utterance("student", message),
            Utterance("tutor", reply * (status == Ending.COMPLETE)),
        )
        said[session] += (it for it in both if it.text.strip())
    return said, sketches
