"""The Chromium that the benchmarks and the tests drive."""

import shutil
import subprocess

from playwright.sync_api import Playwright

# The first opens a page with a third of the work, since it draws no window around it.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def chromium(playwright: Playwright) -> str:
    for path in filter(None, map(shutil.which, (*NAMES, playwright.chromium.executable_path))):
        if subprocess.run([path, "--version"], capture_output=True).returncode == 0:
            return path
    raise RuntimeError("Chromium is not installed. Run scripts/test, which installs it.")
