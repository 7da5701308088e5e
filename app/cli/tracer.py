"""`stratl tracer ...`"""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from app.cli.arguments import AsJson, Labels
from app.cli.lab.tracer_compare import compare
from app.errors import UserError

Item = TypeVar("Item")

commands = typer.Typer(
    help="Compare tracers, or retrain the fast one.", no_args_is_help=True, rich_markup_mode=None
)

commands.command()(compare)


@commands.command()
def train(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights (.npz).")],
    labels: Annotated[list[Path] | None, Labels] = None,
) -> None:
    """Fit the fast tracer to its bundled examples, and to any labelled turns of your own.

    To use the result, name it in STRATL_FAST_TRACER.
    """
    # Before numpy loads. Threads would save no time, and their number would change the result.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from app.text.encoder import load_encoder
    from app.tutor.fast.evidence import gather
    from app.tutor.fast.fitting import fit
    from app.tutor.fast.labelled import example_files, read_labelled
    from app.tutor.fast.weights import as_bytes, read_weights

    # As when the file's name is left out, and the first of the labels takes its place.
    if out.suffix != ".npz":
        raise UserError(f"--out must name a .npz file, such as tracer.npz, and not {out}.")
    if out.is_dir() or not out.parent.is_dir():
        raise UserError(f"Cannot write {out}: name a file in a folder that exists.")
    if out.exists():
        try:
            read_weights(out)
        except UserError:
            raise UserError(
                f"Cannot write {out}: it would replace a file that is not a tracer of this "
                "release. Name another, or move it."
            ) from None
    own = read_labelled(labels or [])
    messages = [*read_labelled(example_files()), *own]
    encoder = load_encoder()
    evidence = [
        gather(encoder, it.problem, it.tutor, it.student) for it in _tracked(messages, "Reading")
    ]
    network = fit(evidence, [it.features for it in messages], lambda it: _tracked(it, "Fitting"))
    try:
        out.write_bytes(as_bytes(network))
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error.strerror}.") from None
    print(
        f"Wrote {out}: {read_weights(out)[0]}, fitted to {len(messages) - len(own):,} bundled "
        f"examples and {len(own):,} of yours."
    )


@commands.command("test")
def measure(
    labels: Annotated[list[Path], Labels],
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Weights to test, if not the bundled ones.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score the fast tracer against labelled turns, and time it.

    It prints each feature's precision, recall and F1, the share of unsure turns, and the time for a
    message. Test on turns that it was not fitted to.
    """
    import numpy as np

    from app.stats.f1 import score
    from app.tutor.fast.labelled import read_labelled
    from app.tutor.fast.network import LETTERS
    from app.tutor.fast.tracer import load_tracer

    messages = read_labelled(labels)
    tracer = load_tracer(weights)
    readings = [tracer.read(it.conversation) for it in _tracked(messages, "Tracing")]
    pairs = [
        (message.completed(reading.features), message.completed(message.features))
        for reading, message in zip(readings, messages, strict=True)
    ]
    sure = [pair for pair, it in zip(pairs, readings, strict=True) if not it.doubt]
    unsure = [pair for pair, it in zip(pairs, readings, strict=True) if it.doubt]
    times = np.percentile([it.total_ms for it in readings], [50, 95, 100]).round(1).tolist()
    result = {
        "weights": tracer.name,
        "messages": len(pairs),
        "features": {it: asdict(score(pairs, it)) for it in LETTERS},
        "micro": asdict(score(pairs)),
        "unsure_share": len(unsure) / len(pairs),
        "f1_sure": score(sure).f1,
        "f1_unsure": score(unsure).f1,
        "ms": dict(zip(("median", "p95", "slowest"), times, strict=True)),
    }
    print(json.dumps(result) if as_json else _table(result))


def _table(result: dict[str, Any]) -> str:
    from app.render.wording import counted
    from app.tutor.vocabulary import paper_vocabulary

    def share(value: float | None) -> str:
        return "-" if value is None else f"{value:.2f}"

    names = paper_vocabulary().features
    rows = {f"{letter} {names[letter].name}": it for letter, it in result["features"].items()}
    lines = [f"{'feature':<26}{'precision':>10}{'recall':>8}{'F1':>6}{'support':>9}"]
    lines += [
        f"{name:<26}{share(it['precision']):>10}{share(it['recall']):>8}{share(it['f1']):>6}"
        f"{it['support']:>9}"
        for name, it in (rows | {"micro average": result["micro"]}).items()
    ]
    return "\n".join(lines) + (
        f"\n\n{result['weights']} read {counted(result['messages'], 'message')}, and was unsure "
        f"of {result['unsure_share']:.0%}.\n"
        f"F1 when sure: {share(result['f1_sure'])}. When unsure: {share(result['f1_unsure'])}.\n"
        "ms a message: median {median}, p95 {p95}, slowest {slowest}.".format(**result["ms"])
    )


def _tracked(items: Sequence[Item], doing: str) -> Iterable[Item]:
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), disable=not sys.stderr.isatty())
