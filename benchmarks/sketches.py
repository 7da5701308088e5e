"""A sketch's bytes on the wire, the time to draw it for a model, and the chat page that has Draw.

The sketches are made up, and drawn on the real pad by a pen that shakes.

The target for a usual sketch is 20 kB, which a full page of handwriting misses.
"""

import asyncio
import math
import random
import socket
import statistics
import time
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import parse_qs

from playwright.sync_api import Page, sync_playwright

from app.sketch.png import sketch_png
from app.sketch.strokes import Sketch, sent_sketch
from benchmarks.browser import chromium
from benchmarks.footprint import traffic
from benchmarks.serving import serving

Line = list[tuple[float, float]]

STUDY = """
slug: drawing
title: Drawing
conditions: [V2]
lessons: [{id: one, steps: [{id: explore, problems: [%s], sketch: yes}]}]
"""
STEP, SHAKE = 2.0, 0.6  # Between a pen's reports, and its noise. The paper is 1,000 wide.
DRAWINGS = 20
_DRAW = """(lines) => {
  const paper = document.querySelector("#pad-sheet svg");
  const report = (type, [x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(paper.getScreenCTM());
    const pen = { bubbles: true, pointerId: 1, pointerType: "pen", clientX: at.x, clientY: at.y };
    paper.dispatchEvent(new PointerEvent(type, pen));
  };
  for (const line of lines) {
    line.forEach((point, at) => report(at ? "pointermove" : "pointerdown", point));
    report("pointerup", line.at(-1));
  }
}"""


def main() -> None:
    sketches = {}
    # No reply is needed, so the provider is a socket that never answers.
    with socket.create_server(("127.0.0.1", 0)) as provider, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        for problem, (name, lines) in zip(
            ("consistency", "logo", "pizza"), _sketches(random.Random(1)), strict=True
        ):
            address = f"http://127.0.0.1:{provider.getsockname()[1]}/v1"
            with serving(OPENAI_BASE_URL=address) as server:
                (server.folder / "study.yaml").write_text(STUDY % problem)
                server.stratl("study", "create", "study.yaml")
                server.stratl("study", "open", "drawing")
                (code,), tablet = server.codes(1, "drawing"), browser.new_context()
                tablet.request.post(server.url, form={"code": code}, max_redirects=0)
                sketches[name] = _sent(tablet.new_page(), server.url, name, lines)
    for name, sketch in sketches.items():
        asyncio.run(_time_drawing(name, sketch))


def _sent(page: Page, url: str, name: str, lines: list[Line]) -> Sketch:
    with traffic(page) as first:
        page.goto(f"{url}/chat")
        page.wait_for_timeout(2000)
    with traffic(page) as pad:
        page.get_by_role("button", name="Draw").click()
        page.locator("#pad-sheet rect").wait_for()
    title = page.get_by_role("heading").first.inner_text()
    print(f"chat page {title!r}: {sum(first) / 1000:.0f} kB; the pad: {sum(pad) / 1000:.0f} kB")
    page.evaluate(_DRAW, [[[*point] for point in line] for line in lines])
    with page.expect_request("**/chat/messages*") as sending:
        page.locator("#pad-send").click()
    body = sending.value.post_data or ""
    sketch = sent_sketch(parse_qs(body)["sketch"][0])
    assert len(sketch.strokes) == len(lines)
    print(f"{name}: {len(lines)} strokes, {len(body) / 1000:.1f} kB sent")
    return sketch


async def _time_drawing(name: str, sketch: Sketch) -> None:
    """On a thread, as the server draws it, while the loop keeps a 1 ms beat."""
    times, beats = [], []
    for _ in range(DRAWINGS):
        began = time.perf_counter()
        drawing = asyncio.ensure_future(asyncio.to_thread(sketch_png, sketch, None))
        while not drawing.done():
            last = time.perf_counter()
            await asyncio.sleep(0.001)
            beats.append(time.perf_counter() - last)
        times.append(time.perf_counter() - began)
    size, median = len(drawing.result()) / 1000, statistics.median(times) * 1000
    print(f"{name}: a PNG of {size:.0f} kB in {median:.0f} ms; slowest beat {max(beats):.3f} s")


def _sketches(dice: random.Random) -> Iterator[tuple[str, list[Line]]]:
    def by_hand(corners: Line) -> Line:
        line = []
        for start, end in pairwise(corners):
            steps = math.ceil(math.dist(start, end) / STEP)
            for step in range(steps):
                x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
                line.append((dice.gauss(x, SHAKE), dice.gauss(y, SHAKE)))
        return line

    def characters(count: int, top: int) -> Iterator[Line]:
        """Each is a loop about 40 high, and 25 of them fill a row."""
        for number in range(count):
            x, y, turn = 40 + number % 25 * 38, top + number // 25 * 60, dice.uniform(0, 6)
            angles = [step / 3 for step in range(20)]
            yield by_hand([(x + 12 * math.sin(2 * a + turn), y + 20 * math.cos(a)) for a in angles])

    axes = by_hand([(60, 40), (60, 560), (960, 560)])
    series = [by_hand([(80 + 45 * n, dice.uniform(150, 450)) for n in range(20)]) for _ in "abc"]
    yield "three lines on axes, and 30 characters", [axes, *series, *characters(30, 620)]
    shape = [by_hand([(200, 500), (800, 500), (200, 100), (200, 500)])]
    yield "a triangle, and 12 characters", [*shape, *characters(12, 620)]
    yield "a page of 300 characters", [*characters(300, 40)]


if __name__ == "__main__":
    main()
