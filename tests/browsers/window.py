"""A window of real WebKit or Firefox, in which things are found by their words."""

import base64
import os
from pathlib import Path

from tests.browsers.engines import ELEMENT, Refused
from tests.support.waiting import until

_FIND = """
const [selector, words] = arguments;
const texts = (it) => [it, ...(it.labels ?? [])].map((part) => part.textContent);
const names = (it) => [it.ariaLabel ?? "", ...texts(it)].map((name) => name.replace(/\\s+/g, " "));
const isShown = (it) => it.getClientRects().length && getComputedStyle(it).visibility === "visible";
const fits = (it) => isShown(it) && !it.disabled && names(it).some((name) => name.includes(words));
const within = document.querySelector("dialog[open]") ?? document;
return document.readyState === "complete" && [...within.querySelectorAll(selector)].find(fits);
"""
_IS_STILL = """
const [it] = arguments;
it.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = it.getBoundingClientRect();
const isOnTop = it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
const place = JSON.stringify([x, y, width, height]);
const stayed = it.lastPlace === place;
it.lastPlace = place;
return isOnTop && stayed;
"""
_TWO_FRAMES = (
    "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0], 50)))"
)
_NOTE_ERRORS = """
const note = (words) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${words} `);
if (!window.notesErrors) {
  addEventListener("error", ({ message }) => /^ResizeObserver loop/.test(message) || note(message));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}
window.notesErrors = true;
return sessionStorage.errors;
"""


class Window:
    def __init__(self, send, name):
        self._send, self._name = send, name

    def resize(self, width):
        self._send("SetWindowRect", "window/rect", {"width": width, "height": 800})
        until(lambda: self.run("return innerWidth") == width)
        # WebKit draws the page at its new width a few frames later.
        self._send("ExecuteAsyncScript", "execute/async", {"script": _TWO_FRAMES, "args": []})

    def go(self, url):
        self._send("Navigate", "url", {"url": url})

    def run(self, script, *arguments):
        return self._send("ExecuteScript", "execute/sync", {"script": script, "args": arguments})

    def find(self, selector, words=""):
        return self._patiently(lambda: self.run(_FIND, selector, words), selector, words)

    def see(self, words):
        self.find("*", words)

    def press(self, words, selector="button, a"):
        def click():
            element = self.run(_FIND, selector, words)
            # A button may be on its way somewhere, or refuse a second tap for a moment.
            if not (element and self.run(_IS_STILL, element)):
                return False
            own = element[ELEMENT]
            self._send("ElementClick", f"element/{own}/click", {"id": own})
            return True

        self._patiently(click, selector, words)

    def type(self, label, text):
        own = self.find("input:not([type=hidden]), textarea", label)[ELEMENT]
        self._send("ElementSendKeys", f"element/{own}/value", {"id": own, "text": text})

    def drag(self, selector, *offsets):
        origin = self.find(selector)
        first, *rest = (
            {"type": "pointerMove", "origin": origin, "x": x, "y": y} for x, y in offsets
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self._send("PerformActions", "actions", {"actions": [mouse]})

    def look(self, name):
        """The page is as wide as the window, and has had no error since the last look."""
        assert not self.run(_NOTE_ERRORS)
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), name
        if folder := os.environ.get("SCREENSHOTS"):
            body = {"full": False} if self._name == "firefox" else None
            picture = base64.b64decode(self._send("TakeScreenshot", "screenshot", body))
            width = self.run("return innerWidth")
            Path(folder, f"{name}-{width}-{self._name}.png").write_bytes(picture)

    def _patiently(self, attempt, *sought):
        refusals = []

        def once():
            try:
                return attempt()
            except Refused as refusal:  # The page changed under it.
                refusals.append(refusal)

        try:
            return until(once)
        except AssertionError:
            page = self.run("return document.body.innerText")
            raise AssertionError(f"No {sought}. {refusals[-1:]} The page says: {page}") from None
