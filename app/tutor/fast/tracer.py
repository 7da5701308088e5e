"""The fast tracer: exact checks and a small network, on this machine, with no language model.

The problem's id is no evidence, so a new problem needs no retraining. Its limits:

- It checks what is written, and cannot reason. It is weakest on a wrong method, and on a right
  answer to a question with no calculation in it. A right answer by a wrong method counts as
  finished.
- The numerical errors that it misses are mostly bare answers to questions put in words.
- Its network sees one exchange, so it can miss a solution that was built over several turns.
- It takes the answer from the problem's `answer`, or from how the solution ends. With neither, it
  never claims the reference solution.
- It does not check times, ratios, or sums of unlike units.
- It may not notice that a message of a word or two is foreign.
"""

import time
from pathlib import Path

from app.content.problem import load_problem
from app.text.encoder import Encoder, load_encoder
from app.text.figures import with_descriptions
from app.tutor.conversation import Conversation
from app.tutor.fast.claims import claims_of
from app.tutor.fast.evidence import MAX_STUDENT_LENGTH, gather
from app.tutor.fast.network import Network
from app.tutor.fast.reading import FastReading
from app.tutor.fast.version import BUNDLED, RULES, not_a_tracer
from app.tutor.fast.weights import read_weights
from app.tutor.fast.words import is_foreign

# The student's earlier messages in which a part of the answer is looked for.
_REMEMBERED, _REMEMBERED_LENGTH = 6, 300


class FastTracer:
    def __init__(self, name: str, network: Network, encoder: Encoder) -> None:
        self.name = name
        self._network = network
        self._encoder = encoder

    def read(self, conversation: Conversation) -> FastReading:
        """Uses one thread, and several may call it at once."""
        started = time.perf_counter()
        replies = (past.reply for past in reversed(conversation.earlier) if past.reply is not None)
        greeting = with_descriptions(conversation.greeting)
        tutor, student = next(replies, greeting), conversation.latest.words
        earlier = [
            past.words[-_REMEMBERED_LENGTH:] for past in conversation.recalled[-_REMEMBERED:]
        ]
        evidence = gather(self._encoder, conversation.problem, tutor, student, earlier)
        claims = claims_of(self._network, evidence)
        reasons = {
            "not English": is_foreign(student[:MAX_STUDENT_LENGTH]),
            "too long to read whole": not evidence.whole,
            "no evidence": claims.lacks_evidence,
            "a close call": claims.is_close,
        }
        return FastReading(
            features=claims.features,
            justification=claims.justification,
            doubt=next((reason for reason, holds in reasons.items() if holds), None),
            weights=self.name,
            rules=RULES,
            total_ms=(time.perf_counter() - started) * 1000,
        )


def load_tracer(weights: Path | None = None) -> FastTracer:
    """With no file, it has the bundled weights."""
    path = weights or BUNDLED
    tracer = FastTracer(*read_weights(path), load_encoder())
    try:
        # This shows that the arrays fit together, and spares the first student the warming up.
        tracer.read(Conversation(load_problem("country"), "", (), "2x = 4, so x = 2"))
    except (ValueError, IndexError, TypeError):
        raise not_a_tracer(path) from None
    return tracer
