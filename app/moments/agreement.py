"""How far the people who marked the same turns agree, in words for a page."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from app.moments.votes import FirstMarks
from app.render.wording import counted
from app.scoring.reliability import SMALL

FEWEST_TURNS = 10


def agreement_in_words(turns: Iterable[FirstMarks]) -> str:
    by_chat: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for turn in turns:
        if len(turn.needs) > 1:
            by_chat[turn.session_id][tuple(turn.needs.values())] += 1
    shared = [needs for chat in by_chat.values() for needs in chat.elements()]
    if not shared:
        return "No turn here has marks from two people yet."
    same = sum(len(set(needs)) == 1 for needs in shared)
    agreed = (
        f"Everyone agreed on {same:,} of {counted(len(shared), 'turn')} with two or more marks."
    )
    if len(shared) < FEWEST_TURNS or len(by_chat) < 2:
        needed = f"{FEWEST_TURNS} such turns, in two or more chats"
        return f"{agreed} That is too few to tell from chance: it takes {needed}."

    from app.stats.agreement import kappa_and_alpha  # It loads numpy.

    _, alpha = kappa_and_alpha(list(by_chat.values()), nominal=True)
    if alpha.value is None:
        return f"{agreed} Every mark is the same, so agreement cannot be told from chance."
    interval = " (95% interval {:.2f} to {:.2f})".format(*alpha.ci95) if alpha.ci95 else ""
    return (
        f"{agreed} Krippendorff's alpha is {alpha.value:.2f}{interval}, where 1 is full agreement "
        f"and 0 is chance.{' A small sample, so it is rough.' * (len(by_chat) < SMALL)}"
    )
