"""Students' sketches as files, under the names that the tables give them."""

import asyncio
from base64 import b64encode
from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncConnection

from app.db.figures import flat_figures
from app.export import queries
from app.export.rows import batches
from app.sketch.png import sketch_png
from app.sketch.strokes import Sketch, stored_sketch
from app.sketch.svg import sketch_svg

_AT_ONCE = 50


async def write_sketches(db: AsyncConnection, study_id: int, pilot: bool, folder: Path) -> None:
    figures: dict[str, bytes] = {}
    for query in queries.sketches(study_id, pilot):
        async for batch in batches(db, query, _AT_ONCE):
            sketches = {folder / name: stored_sketch(stored) for name, stored in batch}
            over = {sketch.figure for sketch in sketches.values() if sketch.figure}
            figures |= await flat_figures(db, over - figures.keys())
            await asyncio.gather(
                *(
                    asyncio.to_thread(_write, path, sketch, figures.get(sketch.figure))
                    for path, sketch in sketches.items()
                )
            )


def _write(png: Path, sketch: Sketch, figure: bytes | None) -> None:
    png.parent.mkdir(exist_ok=True)
    png.write_bytes(sketch_png(sketch, figure))
    inside = f"data:image/png;base64,{b64encode(figure or b'').decode()}"
    png.with_suffix(".svg").write_bytes(sketch_svg(sketch, inside).encode())
