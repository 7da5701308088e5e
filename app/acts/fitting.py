"""Fit the local tagger's head to its examples: `python -m app.acts.fitting`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special  # type: ignore[import-untyped]

from app.acts.dialogue import Chunked, in_context
from app.acts.local import BUCKETS, HEAD, LAYERS, ChunkEvidence, Head, evidence_in, row_of
from app.acts.tags import TAGS
from app.text.encoder import load_encoder

EXAMPLES = Path(__file__).with_name("examples")
PENALTY = 0.1
MEANING_SCALE = 0.04  # Of the encoder's standardised numbers, against the n-grams.

Labelled = tuple[Chunked, Sequence[str]]


def labelled_in(path: Path) -> Iterator[list[Labelled]]:
    """Each dialogue of a file in the examples' format."""
    for dialogue in f"\n{path.read_text('utf-8')}".split("\n#")[1:]:
        messages: list[tuple[str, list[str], list[str]]] = []
        for line in filter(str.strip, dialogue.split("\n")[1:]):
            tag, _, text = line.partition(" ")
            if tag in TAGS:
                messages[-1][1].append(text.replace("⏎", "\n"))
                messages[-1][2].append(tag)
            else:
                assert line.endswith(":"), f"{path.name}: {line}"
                messages.append((line, [], []))
        yield [
            *zip(in_context([it[:2] for it in messages]), (it[2] for it in messages), strict=True)
        ]


def fitted(evidence: Sequence[ChunkEvidence], tags: Sequence[str]) -> Head:
    """Logistic regression. A rare tag weighs more, though less than would bias its share."""
    meaning = np.array([it.meaning for it in evidence], float)
    centre, scale = meaning.mean(axis=0), MEANING_SCALE / meaning.std(axis=0)
    meaning = (meaning - centre) * scale
    used, columns = np.unique(np.concatenate([it.ngrams for it in evidence]), return_inverse=True)
    starts = np.cumsum([0, *(len(it.ngrams) for it in evidence)])
    ngrams = sparse.csr_array((np.concatenate([*map(row_of, evidence)]), columns, starts))
    wanted = np.array([[it == tag for it in TAGS] for tag in tags], float)
    counts = Counter(tags)
    weights = np.array([(len(tags) / len(TAGS) / counts[it]) ** 0.5 for it in tags])[:, None]

    def parts(flat: NDArray[np.float64]) -> list[NDArray[np.float64]]:
        return np.split(flat.reshape(-1, len(TAGS)), [len(centre), -1])

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        of_meaning, of_ngrams, bias = parts(flat)
        logs = special.log_softmax(meaning @ of_meaning + ngrams @ of_ngrams + bias, axis=1)
        error = (np.exp(logs) - wanted) * weights
        slope = np.vstack([meaning.T @ error, ngrams.T @ error, error.sum(axis=0)]).ravel()
        return PENALTY / 2 * flat @ flat - (logs * wanted * weights).sum(), slope + PENALTY * flat

    start = np.zeros((len(centre) + len(used) + 1) * len(TAGS))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200})
    of_meaning, of_ngrams, bias = parts(best.x)
    # The centring and scaling go into the weights, so that tagging needs neither.
    of_meaning, every = of_meaning * scale[:, None], np.zeros((BUCKETS, len(TAGS)))
    every[used] = of_ngrams
    return Head(
        *(it.astype(np.float32) for it in (of_meaning, every, bias[0] - centre @ of_meaning))
    )


def main() -> None:
    files, encoder = sorted(EXAMPLES.glob("*.txt")), load_encoder(LAYERS)
    messages = [it for file in files for dialogue in labelled_in(file) for it in dialogue]
    evidence = [it for message, _ in messages for it in evidence_in(message, encoder)]
    head = fitted(evidence, [it for _, tags in messages for it in tags])
    arrays = {name: it.astype(np.float16) for name, it in asdict(head).items()}
    np.savez_compressed(HEAD, allow_pickle=False, **arrays)
    print(f"Fitted to {len(evidence):,} chunks.")


if __name__ == "__main__":
    main()
