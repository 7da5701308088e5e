"""Find the programs that the tests need. scripts/test runs this to learn what to install."""

import shutil
import subprocess
import sys


def chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    for path in filter(None, map(shutil.which, names)):
        if subprocess.run([path, "--version"], capture_output=True).returncode == 0:
            return path
    raise RuntimeError("Chromium is not installed. Run scripts/test, which installs it.")


if __name__ == "__main__":
    if sys.argv[1] == "postgres":
        from benchmarks.postgres import programs

        print(programs())
    else:
        from playwright.sync_api import sync_playwright

        with sync_playwright() as driver:
            print(chromium(driver))
