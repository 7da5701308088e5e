"""Look over a page as it stands: by axe-core, at narrow widths, and at each stop of the focus."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from app.web.server import ROUTERS

LAPTOP = {"width": 1280, "height": 720}
ZOOMED = {"width": 640, "height": 360}  # What that laptop's page is given at 200%.
NARROW = {"width": 320, "height": 568}
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
EVERY_RULE = {"type": "tag", "values": TAGS}
# Those whose result depends on the colours or the width.
RULES_OF_LOOKS = [
    "color-contrast",
    "link-in-text-block",
    "scrollable-region-focusable",
    "target-size",
]
LOOKS = (
    (LAPTOP, "light", EVERY_RULE),
    (NARROW, "dark", RULES_OF_LOOKS),
    (ZOOMED, "dark", None),
)
# These give files, data or parts of a page. Every other GET route must be audited.
NOT_PAGES = {
    *("healthz", "metrics", "static_file", "give_file", "echo", "check_stream", "check_server"),
    *(
        "report_file",
        "updates",
        "drafts_to_keep",
        "stream",
        "login_count",
        "linked_login_count",
        "board_updates",
        "board_stream",
        "student_panel",
        "students_figure",
        "staffs_figure",
        "linked_figure",
        "consent_figure",
        "model_readiness",
        "first_materials",
        "manual_image",
    ),
}
ROUTES = [route for router in ROUTERS for route in router.routes if "GET" in route.methods]
OWN_SCRIPT = Path(__file__).with_name("audit.js").read_text("utf-8")


@cache
def _scripts():
    axe = (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")
    return f"{axe};\n{OWN_SCRIPT}"


class Audit:
    def __init__(self, page):
        self.page, self.faults, self.paths = page, [], set()
        self._devtools = page.context.new_cdp_session(page)

    def visit(self, url):
        answer = self.page.goto(url)
        assert (answer.status, self.page.url) == (200, url)
        self.check(urlsplit(url).path)

    def check(self, name):
        page = self.page
        self.paths.add(urlsplit(page.url).path)
        if not page.evaluate("'axe' in window"):
            # The security policy allows no script element, and this way axe is compiled once.
            self._devtools.send("Runtime.evaluate", {"expression": _scripts()})
        page.keyboard.press("F2")  # After a click, the focus is drawn only once a key is pressed.
        for size, scheme, rules in LOOKS:
            page.set_viewport_size(size)
            if rules:
                page.emulate_media(color_scheme=scheme)
            faults = page.evaluate("rules => audit.look(rules)", rules)
            self.faults += [f"{name}, {size['width']} px, {scheme}: {it}" for it in faults]
        page.set_viewport_size(LAPTOP)

    def unvisited(self, routes):
        # As the server does, take the first route that matches.
        seen = [next((it for it in ROUTES if it.path_regex.match(p)), None) for p in self.paths]
        return [it.path for it in routes if it not in seen and it.name not in NOT_PAGES]
