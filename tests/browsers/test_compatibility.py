"""No script or stylesheet needs more than the oldest supported browsers have, by MDN's data.

Stand in for anything newer in `static/shared/polyfills.js`, or say in `accepted.yaml` why it is
safe. This goes by names, so it misses a new option of an old method, styles inside a script, and
browsers' bugs.
"""

from pathlib import Path

import pytest
import yaml

from app.resources import STATIC
from tests.browsers.oldest import run_tool

pytestmark = pytest.mark.slow
# One function that returns a 128-bit vector.
SIMD = bytes.fromhex("0061736d01000000 0105016000017b 03020100 0a08010600 4100fd0f0b")
TOO_NEW = {
    "a.js": ("class A { static {} }", "static block"),
    "b.js": ("/(?<!a)b/.test(c)", "lookbehind"),
    "c.js": ("new RegExp(`(?<=${a})b`)", "lookbehind"),
    "d.js": ("/[a--b]/v", "syntax"),
    "e.js": ("list.toSorted()", ".toSorted"),
    "f.js": ("Object.groupBy(list, key)", "Object.groupBy"),
    "g.js": ("menu.showPopover()", ".showPopover"),
    "h.js": ("new CompressionStream('gzip')", "CompressionStream"),
    "i.js": ("page.querySelector('p:has(a)')", "selector :has"),
    "j.js": ("new FormData(form, button)", "FormData with 2 arguments"),
    "a.css": ("a { & b { top: 0 } }", "nesting"),
    "b.css": ("a { color: color-mix(in srgb, red, blue) }", "color-mix()"),
    "c.css": ("a { color: light-dark(red, blue) }", "light-dark()"),
    "d.css": ("a { height: 100dvh }", "dvh"),
    "e.css": ("@media (width > 3rem) { a { top: 0 } }", "@media range"),
    "f.css": ("a { grid-template-rows: subgrid }", "grid-template-rows: subgrid"),
    "g.css": ("a:user-invalid { top: 0 }", ":user-invalid"),
    "a.wasm": (SIMD, "WebAssembly"),
}
OLD_ENOUGH = {
    "old.js": "class A { #a = list.at(-1) ?? structuredClone(b); c() { dialog.showModal() } }",
    "old.css": "a:is(b) { inset: 0 } @supports (height: 1dvh) { a { height: 1dvh } }",
}


def test_all_that_is_too_new_has_a_reason_to_be_safe_and_no_reason_is_left_over():
    reasons = yaml.safe_load((Path(__file__).parent / "accepted.yaml").read_text())
    accepted = {
        (file, name) for file, own in reasons.items() for names in own.values() for name in names
    }
    report = run_tool("check.js", *STATIC.rglob("*.js"), *STATIC.rglob("*.css"))
    found = {}
    for path, features in report.items():
        file = Path(path).relative_to(STATIC).as_posix()
        for name, browsers in features.items():
            anywhere = ("*", name) in accepted and not file.startswith("vendor/")
            found["*" if anywhere else file, name] = browsers
    assert {use: browsers for use, browsers in found.items() if use not in accepted} == {}
    assert accepted - found.keys() == set()


def test_each_kind_of_newer_feature_is_found(tmp_path):
    for name, source in (OLD_ENOUGH | {name: case[0] for name, case in TOO_NEW.items()}).items():
        (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
    report = run_tool("check.js", *tmp_path.iterdir())
    for name, (_, feature) in TOO_NEW.items():
        assert any(found.startswith(feature) for found in report[str(tmp_path / name)]), name
    assert [report[str(tmp_path / name)] for name in OLD_ENOUGH] == [{}, {}]


def test_the_message_for_old_browsers_is_in_a_script_that_they_can_read():
    assert run_tool("edition.js", STATIC / "shared/old-browser.js") == 5
    assert run_tool("edition.js", STATIC / "shared/polyfills.js") > 5
