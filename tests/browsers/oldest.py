"""Chromium, less what the oldest supported Safari or Chrome lacks by MDN's data."""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

TOOLS = Path(__file__).parent / "compatibility"

_REMOVE = """(paths) => {
  for (const path of paths) {
    const name = path.pop();
    const owner = path.reduce((object, key) => object?.[key], window);
    if (owner) delete owner[name];
  }
  const { supports } = CSS;
  CSS.supports = (...asked) => !/:has|dvh/.test(asked) && supports(...asked);
}"""


def run_tool(name, *arguments):
    ready = shutil.which("node") and (TOOLS / "node_modules").is_dir()
    assert ready, "Node.js or its packages are missing. Run scripts/test, which installs them."
    return json.loads(subprocess.check_output(["node", TOOLS / name, *arguments]))


@cache
def _newer():
    return json.dumps(run_tool("newer.js"))


def make_oldest(context):
    def with_newer_styles_unknown(route):
        if route.request.resource_type != "stylesheet":
            return route.fallback()
        answer = route.fetch()
        styles = answer.text().replace(":has(", ":unknown(").replace("dvh", "unknown")
        return route.fulfill(response=answer, body=styles.replace("@container", "@unknown"))

    context.add_init_script(f"({_REMOVE})({_newer()})")
    context.route("**/*.css", with_newer_styles_unknown)
