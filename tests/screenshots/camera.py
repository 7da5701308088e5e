"""A browser that saves parts of pages as small PNG files."""

import contextlib
import io
import os
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.browser import chromium
from tests.support.browser import Tablet, signed_in

MARGIN = 12


@contextlib.contextmanager
def camera_for(names, folder, asks):
    fonts = {"FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf"))}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium(playwright),
            env=os.environ | fonts,
            args=["--disable-lcd-text", "--font-render-hinting=none"],
        )
        yield Camera(browser, {*names}, folder, asks)


def leave_out(page, selector):
    """For what no rectangle could crop away."""
    page.locator(selector).evaluate_all("parts => parts.forEach(part => part.remove())")


class Camera:
    def __init__(self, browser, wanted, folder, asks):
        self.browser, self.wanted, self.folder = browser, wanted, folder
        self.asks = asks  # Whether a person passes each reply of the real model.

    def tablet(self, width=1280, height=1400):
        context = self.browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="light",
            reduced_motion="reduce",
        )
        return Tablet(context.new_page())

    def researcher(self, school, path, **size):
        return signed_in(self.tablet, school, path, **size).page

    def close_pages(self):
        for context in self.browser.contexts:
            context.close()

    def save(self, name, page, top=None, bottom=None):
        """The window, or its strip from above one element to below another."""
        if name not in self.wanted:
            return
        page.mouse.move(0, 0)
        page.evaluate("document.fonts.ready")
        window = page.viewport_size
        start = max(0, top.bounding_box()["y"] - MARGIN) if top else 0
        box = bottom and bottom.bounding_box()
        end = box["y"] + box["height"] + MARGIN if box else window["height"]
        strip = {"x": 0, "y": start, "width": window["width"], "height": end - start}
        image = Image.open(io.BytesIO(page.screenshot(clip=strip, animations="disabled")))
        small = image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, 2, dither=0)
        small.save(file := self.folder / f"{name}.png", optimize=True)
        print(f"{file.name}: {small.width} by {small.height}, {file.stat().st_size // 1000} kB")
