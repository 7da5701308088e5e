"""The conversations of a duet run, a simulated run or an export."""

from collections.abc import Iterator
from pathlib import Path

from app.acts.dialogue import Corpus, Dialogue, Utterance
from app.acts.from_export import corpus_in_export
from app.analysis.reading.folder import Folder
from app.errors import UserError
from app.lab.duet.attempt import DuetAttempt
from app.lab.duet.experiment import Duets
from app.lab.runs.folder import RunFolder
from app.lab.runs.registry import RunRegistry
from app.lab.simulate.chat import Chat
from app.lab.simulate.experiment import Simulation
from app.llm.chat import Ending
from app.settings import Settings

MAX_CONVERSATIONS = 20_000
"""Conversations whose dialogue acts are tagged in one run."""
MAX_CHARACTERS = 300_000_000
"""Characters in all the conversations that are tagged."""
MAX_GROUPS = 24
"""Modes or conditions among the conversations that are tagged."""
_KNOWN = "Give the folder of a run of duet or simulate, or one that `stratl export` wrote."


def corpus_at(
    source: str, settings: Settings, *, pilot: bool, model_scores: bool
) -> tuple[Corpus, RunFolder | None]:
    """With its run, if it is no export."""
    path = Path(source[:4000])
    try:
        run = RunFolder(path) if RunFolder(path).is_begun else None
        is_there = path.exists()
    except OSError as error:
        raise UserError(f"Cannot read {source[:200]}: {error.strerror}.") from None
    if run := run if is_there else RunRegistry(settings).find(source):
        corpus = _of_run(run)
    elif not is_there:
        raise UserError(f"There is no folder or run named {source[:200]!r}. {_KNOWN}")
    elif path.is_file() or not Folder(path).copies("sessions"):
        unzip = " Unzip it first." * (path.suffix.lower() == ".zip")
        raise UserError(f"{path} is in no known format.{unzip} {_KNOWN}")
    else:
        corpus = corpus_in_export(path, pilot=pilot, model_scores=model_scores)
    if not corpus.dialogues:
        raise UserError(" ".join([f"{source} has no conversation yet.", *corpus.warnings]))
    for what, count, most in (
        ("conversations", len(corpus.dialogues), MAX_CONVERSATIONS),
        ("characters", corpus.characters, MAX_CHARACTERS),
        (f"{corpus.group_is}s", len(corpus.groups), MAX_GROUPS),
    ):
        if count > most:
            raise UserError(f"{source} has {count:,} {what}, and the limit is {most:,}.")
    return corpus, run


def _of_run(folder: RunFolder) -> Corpus:
    match run := folder.experiment():
        case Duets():
            group_is, groups, found = "mode", [it.id for it in run.modes], _of_duets(run, folder)
        case Simulation():
            group_is, groups = "condition", [it.name for it in run.conditions]
            found = _of_simulation(run, folder)
        case _:
            raise UserError(f"{folder.path} holds a run of {run.name}. {_KNOWN}")
    # The lines of a run are in the order in which they were finished.
    dialogues = tuple(sorted((it for it in found if it.messages), key=lambda it: it.id))
    small = any(it.embedded for it in run.models.values())
    return Corpus(
        name=run.title,
        group_is=group_is,
        groups=tuple(groups),
        dialogues=dialogues,
        warnings=("The embedded model took part, and is too small to be typical.",) * small,
    )


def _of_duets(run: Duets, folder: RunFolder) -> Iterator[Dialogue]:
    for _, record in folder.finished(run):
        attempt = record.result_as(DuetAttempt)
        written = (it for it in attempt.lines if (it.call or it.turn) and not it.broke_off)
        yield Dialogue(
            id=record.id,
            group=record.labels["mode"],
            problem=run.of(record.labels)[0].subject,
            unit=record.labels["problem"],
            messages=tuple(Utterance(it.role, it.text, it.agent) for it in written),
            outcomes={"Right answer": attempt.verdict == "right"} if attempt.verdict else {},
        )


def _of_simulation(run: Simulation, folder: RunFolder) -> Iterator[Dialogue]:
    for _, record in folder.finished(run):
        chat, messages = record.result_as(Chat), list[Utterance]()
        for turn in (it.record for it in chat.turns):
            messages.append(Utterance("student", turn.student_text))
            messages += [Utterance("tutor", turn.tutor_text)] * (turn.ending is Ending.COMPLETE)
        scores = {
            "Productive Failure score": chat.judgment and chat.judgment.pf_score,
            "Number of RSMs": chat.judgment and chat.judgment.n_rsms,
        }
        yield Dialogue(
            id=record.id,
            group=record.labels["condition"],
            problem=record.labels["problem"],
            unit=record.id,
            messages=tuple(messages),
            outcomes={
                f"{name} (model-labelled)": it for name, it in scores.items() if it is not None
            },
        )
