"""Which of the network's guesses are claimed. To end a lesson or find a mistake takes evidence.

That costs some recall. A likely wrong method is the exception, since no check can bear one out.
"""

from dataclasses import dataclass

from app.text.encoder import Floats
from app.tutor.fast.evidence import Evidence
from app.tutor.fast.network import (
    LETTERS,
    Network,
    decided,
    if_mistaken,
    if_no_slip,
    is_close,
    per_letter,
)

# No check can read a method. With no evidence and a lower chance, `a` is not even the best guess.
LIKELY = 0.6


@dataclass(frozen=True)
class Claims:
    features: str
    justification: str
    lacks_evidence: bool  # The network suspects something that no check bears out.
    is_close: bool


def claims_of(network: Network, evidence: Evidence) -> Claims:
    guess, chances = _guess(network.set_scores(evidence), evidence)
    unproven = guess - _allowed(evidence)
    found = guess - unproven
    # Its results are right, or it ends on one of the solution's.
    is_on_course = evidence.is_borne_out or evidence.signals["last_result"]
    if "a" in unproven and chances[LETTERS.index("a")] > LIKELY and not is_on_course:
        found.add("a")
    # What is known of it is that it went astray, or that it is not shown to be finished.
    if evidence.has_other_answer and unproven and found.isdisjoint("bc"):
        found.add("a")
    elif "j" in unproven and found.isdisjoint("abc"):
        found.add("d")
    return Claims(
        features="".join(sorted(found)),
        justification=_justification(evidence, found),
        lacks_evidence=bool(unproven),
        is_close=is_close(chances),
    )


def _guess(scores: Floats, evidence: Evidence) -> tuple[set[str], Floats]:
    """The network's, among the sets of features that the checks leave possible."""
    chances = if_no_slip(scores) if evidence.is_borne_out else per_letter(scores)
    guess = {*decided(chances)}
    # A false step on the way to the right answer is as likely to have been misread.
    has_slipped = evidence.checks.has_error and evidence.conclusion != "reached"
    if (evidence.has_other_answer and "j" in guess) or (has_slipped and guess.isdisjoint("abc")):
        chances = if_mistaken(scores)
        guess = {*decided(chances)}
        if not (evidence.has_error or guess & {*"bc"}):
            guess.add("a")
    if has_slipped and guess.isdisjoint("bc"):
        guess.add("b" if any(check.finding for check in evidence.checks.algebra) else "c")
    if evidence.gives_the_key and not evidence.has_error and guess <= {*"aflm"}:
        guess = guess - {"a"} | {*"jk"}
    return guess, chances


def _allowed(evidence: Evidence) -> set[str]:
    barred: set[str] = set()
    if not evidence.has_error:
        barred.update("bc" if evidence.conclusion == "other" else "abc")
    if evidence.has_error or evidence.conclusion != "reached":
        # With one answer, a complete solution is the reference solution.
        barred.update("jk" if evidence.has_one_answer else "k")
    return {*LETTERS} - barred


def _justification(evidence: Evidence, found: set[str]) -> str:
    working = evidence.checks.findings
    wrong = list(dict.fromkeys(check.finding for check in evidence.results if check.finding))
    if evidence.checks.has_error:
        return working
    if evidence.conclusion == "other" and not found.isdisjoint("abc"):
        return f"{working} It ends on another answer than the solution's.".strip()
    if wrong and not found.isdisjoint("abc"):
        return " ".join(wrong[:3])
    if "k" in found or ("j" in found and evidence.has_one_answer):
        return f"{working} It reaches the solution's answer.".strip()
    return working
