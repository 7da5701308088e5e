"""Ask the KaTeX that browsers get whether it can draw a formula, so that no list can go stale."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import cast

from app.resources import STATIC
from app.text.formulas import Formula

# Far more than the longest formula needs, unless its own macros multiply it.
_MEMORY = 32_000_000
_TOO_LARGE = "it is too large or too deeply nested"

# The options are those of static/shared/formulas.js, where an untrusted command shows in red.
_ASK = """
function refusal(latex, displayMode) {
  const trust = ({ command }) => { throw new katex.ParseError(`${command} is not allowed`); };
  try {
    katex.renderToString(latex, { displayMode, trust, strict: "ignore", maxExpand: 200 });
    return "";
  } catch (error) {
    if (error instanceof katex.ParseError) return error.rawMessage;
    throw error;
  }
}
"""
_BROWSER = "var self = globalThis, console = { log() {}, warn() {}, error() {} };\n"


@lru_cache(maxsize=4096)
def why_not_drawn(formula: Formula) -> str:
    """In KaTeX's own words. Empty if it can be drawn."""
    from quickjs import JSException

    try:
        return _katex()(formula.latex, formula.display, run_gc=False)
    except (JSException, UnicodeError):
        return _TOO_LARGE


@cache
def _katex() -> Callable[..., str]:
    from quickjs import Function  # It starts a thread, which a server may never need.

    library = (STATIC / "vendor/katex/katex.min.js").read_text("utf-8")
    ask = Function("refusal", _BROWSER + library + _ASK)
    ask.set_memory_limit(_MEMORY)
    return cast("Callable[..., str]", ask)
