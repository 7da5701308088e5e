"""A chat's sketches as its prompts get them."""

import asyncio
from collections.abc import Collection, Mapping
from functools import lru_cache

from app.classroom.worker.state import WorkerState
from app.content.problem import Problem
from app.db.figures import flat_figures
from app.llm.chat import PromptImage
from app.sketch.strokes import Sketch, stored_sketch
from app.text.figures import figures_in
from app.tutor.conversation import SketchInPrompt

# An image costs about as much as two pages of text, in every call. So only the latest are sent.
MAX_IMAGES_A_PROMPT = 2
"""Sketches that one prompt has as images. Of older ones it has the labels."""
_PAPERS = {"blank": "blank paper", "squared": "squared paper", "axes": "squared paper with axes"}


async def drawings_for(
    worker: WorkerState,
    problem: Problem,
    stored: Mapping[int, str],
    *,
    takes_images: bool,
    failed: Collection[int],
) -> dict[int, SketchInPrompt]:
    """By turn. `stored` has the sketches of the turns that go into the prompt, in order.

    The image of a turn that `failed` may have been the cause, and would then fail every later one.
    """
    sketches = {number: stored_sketch(text) for number, text in stored.items()}
    sound = [(number, sketch) for number, sketch in sketches.items() if number not in failed]
    shown = dict(sound[-MAX_IMAGES_A_PROMPT:]) if takes_images else {}
    figures, pictures = dict[str, bytes](), {}
    if over := {sketch.figure for sketch in shown.values() if sketch.figure}:
        async with worker.database.quick_read() as db:
            figures = await flat_figures(db, over)
    for number, sketch in shown.items():
        png = await asyncio.to_thread(_drawn, sketch, figures.get(sketch.figure))
        pictures[number] = PromptImage(name=f"the sketch of turn {number}", png=png)
    return {
        number: SketchInPrompt(
            _background(sketch, problem), (*sketch.words,), pictures.get(number), takes_images
        )
        for number, sketch in sketches.items()
    }


@lru_cache(maxsize=128)
def _drawn(sketch: Sketch, figure: bytes | None) -> bytes:
    # Not before the first sketch, so that an idle server stays small.
    from app.sketch.png import sketch_png

    return sketch_png(sketch, figure)


def _background(sketch: Sketch, problem: Problem) -> str:
    if description := figures_in(problem.statement).get(sketch.figure):
        return f"over the problem's figure ({description})"
    return f"on {_PAPERS[sketch.paper]}"
