"""Two peers solve a teacher's problem without its reference, and a model compares the two."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from app.errors import UserError
from app.files.decoding import storable
from app.lab.duet.attempt import Extractor
from app.lab.duet.dialogue import ROLE_OF, Duet, DuetLine, agent_under, default_prompts
from app.lab.duet.marking.marker import Mark, Marker
from app.lab.duet.mode import load_mode
from app.lab.duet.transcript import said_in
from app.lab.results.findings import Transcript
from app.llm.chat import Ending, Message
from app.llm.faults import ADVICE
from app.llm.provider import Provider
from app.scoring.model_rater import TIMEOUT_IN_REPLIES
from app.settings import Settings
from app.study.conditions.condition_file import model_settings
from app.text.quotes import turn_quoted, with_its_latex
from app.tutor.answers import exactly, last_answer
from app.tutor.prompt_tags import defused, marked

ROUNDS = 2  # A teacher is waiting.
MOST_LISTED, LONGEST_LINE = 8, 300


@dataclass(frozen=True)
class PeerAnswer:
    answer: str | None
    mark: Mark | None  # None if the peer or the reference gives no final answer.


@dataclass(frozen=True)
class Disagreement:
    reference: str
    peers: str
    why: str


@dataclass(frozen=True)
class Compared:
    """Model-labelled."""

    failed: bool = False
    disagreements: Sequence[Disagreement] = ()
    unfounded: int = 0  # Those that quote words which are not there.
    approaches: Sequence[str] = ()


@dataclass(frozen=True)
class SolutionCheck:
    reference_answer: str | None
    peers: Sequence[PeerAnswer]
    compared: Compared
    transcript: Transcript


async def check_solution(
    provider: Provider, settings: Settings, statement: str, solution: str
) -> SolutionCheck:
    mode = load_mode("peer-to-peer").model_copy(update={"rounds": ROUNDS})
    duet = Duet(statement, mode, default_prompts(), dict.fromkeys(ROLE_OF, agent_under(settings)))
    lines = await duet.played(dict.fromkeys(ROLE_OF, provider))
    if lines[-1].broke_off:
        raise _failure(lines[-1].ending)
    extractor, answers = Extractor.under(settings, duet.prompts.extract), list[str | None]()
    for texts in [solution], *([it.text for it in lines if it.agent == who] for who in ROLE_OF):
        found = await extractor.found(provider, statement, texts)
        if found.call and any(found.failures):
            raise _failure(found.call.ending)
        answers.append(found.answer)
    reference, *given = answers
    async with contextlib.aclosing(Marker(cautious=True)) as marker:
        marks = [await marker.mark(reference, it) if reference and it else None for it in given]
    return SolutionCheck(
        reference_answer=reference,
        peers=[*map(PeerAnswer, given, marks)],
        compared=await _compared(provider, settings, statement, solution, lines),
        transcript=Transcript("", "", [*said_in(duet, lines)]),
    )


def _failure(ending: Ending) -> UserError:
    return UserError(f"The check broke off. {ADVICE.get(ending, 'The model gave no reply.')}")


async def _compared(
    provider: Provider, settings: Settings, statement: str, solution: str, lines: Sequence[DuetLine]
) -> Compared:
    peers = "\n\n".join(it.text for it in lines)
    asked = (
        f"The problem:\n{defused(statement)}",
        f"The reference solution:\n{marked('tutor', defused(solution))}",
        f"The peers:\n{marked('student', defused(peers))}",
    )
    # A small model would go on without end.
    text = {"type": "string"} | ({"maxLength": 100} if settings.embedded else {})
    few = {"type": "array"} | ({"maxItems": 2} if settings.embedded else {})
    call = await provider.complete(
        [
            Message(role="system", content=default_prompts().compare.strip()),
            Message(role="user", content="\n\n".join(asked)),
        ],
        model_settings(settings, ""),
        timeout=provider.reply_timeout * TIMEOUT_IN_REPLIES,
        schema=exactly(
            differences=few | {"items": exactly(reference=text, peers=text, why=text)},
            approaches=few | {"items": text},
        ),
    )
    answer = last_answer(call.text, "differences") if call.ending is Ending.COMPLETE else {}
    differences, approaches = answer.get("differences"), answer.get("approaches")
    if call.prompt_cut or not (isinstance(differences, list) and isinstance(approaches, list)):
        return Compared(failed=True)
    founded = [*_founded(differences[:MOST_LISTED], solution, peers)]
    return Compared(
        disagreements=[*dict.fromkeys(founded)],
        unfounded=len(differences[:MOST_LISTED]) - len(founded),
        approaches=[*dict.fromkeys(filter(None, map(_line, approaches[:MOST_LISTED])))],
    )


def _founded(differences: Sequence[Any], solution: str, peers: str) -> Iterator[Disagreement]:
    for it in differences:
        if isinstance(it, dict):
            found = Disagreement(*(_line(it.get(key)) for key in ("reference", "peers", "why")))
            quotes = ((found.reference, solution), (found.peers, peers))
            if all(turn_quoted(quote, {1: text}, None) for quote, text in quotes):
                yield found


def _line(given: Any) -> str:
    text = with_its_latex(given) if isinstance(given, str) else ""
    return storable(" ".join(text.split()))[:LONGEST_LINE]
