"""Find a program that the tests need. scripts/test runs this to learn what to install."""

import sys

from playwright.sync_api import sync_playwright

from benchmarks.browser import chromium
from benchmarks.postgres import programs

if sys.argv[1] == "postgres":
    print(programs())
else:
    with sync_playwright() as driver:
        print(chromium(driver))
