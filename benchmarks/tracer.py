"""Cross-validate the fast tracer on its own examples, beside variants that leave a part out.

python -m benchmarks.tracer [--quick]

The folds are by problem. Its design and settings were chosen on these same examples, so the figures
are somewhat hopeful. No turn is handed over. The target is a micro-F1 of 0.77, which is the paper's
figure for GPT-4o against people's labels.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from app.stats.f1 import score
from app.text.encoder import LAYERS, load_encoder
from app.tutor.fast.claims import claims_of
from app.tutor.fast.evidence import Evidence, gather
from app.tutor.fast.fitting import fit
from app.tutor.fast.labelled import Labelled, example_files, read_labelled
from app.tutor.fast.network import LETTERS

FOLDS = 4
DEMO = ("consistency", "country")
CHECKS = ("sums_", "algebra_", "answer_", "results_", "conclusion_")

Result = tuple[Labelled, str, bool]  # With the letters found, and whether it was unsure.


def without_checks(it: Evidence) -> Evidence:
    return replace(it, signals={k: v for k, v in it.signals.items() if not k.startswith(CHECKS)})


VARIANTS: dict[str, Callable[[Evidence], Evidence]] = {
    "without the encoder": lambda it: replace(it, meaning=it.meaning * 0),
    "without the n-grams": lambda it: replace(it, ngrams=[]),
    "without the checks as inputs": without_checks,
    "without any signal": lambda it: replace(it, signals={}),
    "the encoder alone": lambda it: replace(it, signals={}, ngrams=[]),
}


def held_out(
    messages: Sequence[Labelled], evidence: Sequence[Evidence], groups: Sequence[object]
) -> list[Result]:
    """Each group is read by a network that was fitted to the others."""
    results = {}
    for group in set(groups):
        rest = [n for n, it in enumerate(groups) if it != group]
        network = fit([evidence[n] for n in rest], [messages[n].features for n in rest])
        for n in (n for n, it in enumerate(groups) if it == group):
            claims = claims_of(network, evidence[n])
            results[n] = messages[n], claims.features, claims.is_close or claims.lacks_evidence
    return [results[n] for n in range(len(messages))]


def report(name: str, results: Iterable[Result], letter: str | None = None) -> None:
    pairs = [(it.completed(found), it.completed(it.features)) for it, found, _ in results]
    it = score(pairs, letter)
    shares = "".join(f"{share or 0:10.3f}" for share in (it.precision, it.recall, it.f1))
    print(f"{name:<36}{shares}{it.support:9}", flush=True)


def report_false_alarms(results: Iterable[Result]) -> None:
    """Right working has a digit, is labelled d, f or j, and is not labelled as a mistake."""
    right = [
        {*found}
        for message, found, _ in results
        if any(map(str.isdigit, message.student))
        if {*message.features} & {*"dfj"} and not {*message.features} & {*"abc"}
    ]
    for letters in ("bc", "a"):
        count = sum(not found.isdisjoint(letters) for found in right)
        print(f"  {' or '.join(letters)} on right working: {count} of {len(right):,}")


def gathered(messages: Sequence[Labelled], layers: int) -> list[Evidence]:
    return [gather(load_encoder(layers), it.problem, it.tutor, it.student) for it in messages]


def main() -> None:
    files = {path: read_labelled([path]) for path in example_files()}
    messages = [it for lines in files.values() for it in lines]
    writers = [path.stem[-1] for path, lines in files.items() for _ in lines]
    # The demo's problems have the most examples, so they go first, to different folds.
    problems = sorted({it.problem.id for it in messages}, key=lambda it: (it not in DEMO, it))
    folds = [problems.index(it.problem.id) % FOLDS for it in messages]
    evidence = gathered(messages, LAYERS)

    print(f"{len(messages):,} model-labelled messages on {len(problems)} problems")
    print(f"{'':<36}{'precision':>10}{'recall':>10}{'F1':>10}{'support':>9}")
    results = held_out(messages, evidence, folds)
    report("unseen problems", results)
    for letter in LETTERS:
        report(f"  {letter}", results, letter)
    report("  the demo's two", (it for it in results if it[0].problem.id in DEMO))
    unsure = [it for it in results if it[2]]
    report("  sure", (it for it in results if not it[2]))
    report(f"  unsure ({len(unsure) / len(results):.0%} of messages)", unsure)
    report_false_alarms(results)

    results = held_out(messages, evidence, writers)
    for writer in sorted(set(writers)):
        theirs = [it for it, by in zip(results, writers, strict=True) if by == writer]
        report(f"unseen writer {writer} ({len(theirs):,} messages)", theirs)
        report("  the demo's two", (it for it in theirs if it[0].problem.id in DEMO))

    if "--quick" not in sys.argv:
        for name, varied in VARIANTS.items():
            report(name, held_out(messages, [varied(it) for it in evidence], folds))
        report("all six layers of the encoder", held_out(messages, gathered(messages, 6), folds))


if __name__ == "__main__":
    main()
