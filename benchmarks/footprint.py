"""With a provider set: the time to start, the memory at rest, and the first chat page's weight.

The start runs from launch to `/healthz`, and is the median of five. Memory is one idle worker's,
before the safety flag's encoder loads. The page is the heavier problem's, with an empty cache, and
without KaTeX's fonts, which load later. The targets are 2 s, 150 MB, 250 kB and 10 requests.
"""

import argparse
import contextlib
import socket
import statistics
import time
from collections.abc import Iterator

from playwright.sync_api import Page, Request, sync_playwright

from benchmarks.browser import chromium
from benchmarks.serving import Installation, serving

STARTS = 5
IDLE_SECONDS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", default="", help="a database to spare")
    database = parser.parse_args().postgres

    # Nothing here calls a model, so the provider is a socket that never answers.
    with socket.create_server(("127.0.0.1", 0)) as provider:
        base_url = f"http://127.0.0.1:{provider.getsockname()[1]}/v1"
        starts, restarts, memory = [], [], []
        for _ in range(STARTS):
            with serving(OPENAI_BASE_URL=base_url, STRATL_DATABASE_URL=database) as server:
                time.sleep(IDLE_SECONDS)
                starts.append(server.seconds_to_ready)
                memory.append(server.megabytes())
                restarts.append(_seconds_to_restart(server))
        print(f"ready: median {statistics.median(starts):.2f} s, slowest {max(starts):.2f} s")
        print(f"again: median {statistics.median(restarts):.2f} s, slowest {max(restarts):.2f} s")
        print(f"idle: median {statistics.median(memory):.0f} MB, most {max(memory):.0f} MB")
        with serving(OPENAI_BASE_URL=base_url, STRATL_DATABASE_URL=database) as server:
            _weigh_chat_pages(server)


def _seconds_to_restart(server: Installation) -> float:
    """With no tables to make."""
    assert server.server
    server.server.stop()
    began = time.monotonic()
    with server.launch():
        server.wait_until_ready()
        return time.monotonic() - began


def _weigh_chat_pages(server: Installation) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        weighed = set()
        for code in server.codes(4):  # One block of the draw, which holds both problems.
            login = browser.new_context()
            login.request.post(server.url, form={"code": code}, max_redirects=0)
            # Only the cookie carries over, so the login page has cached nothing.
            page = browser.new_context(storage_state=login.storage_state()).new_page()
            with traffic(page) as sizes:
                page.goto(f"{server.url}/chat")
                page.wait_for_timeout(2000)
            if (title := page.get_by_role("heading").inner_text()) not in weighed:
                weighed.add(title)
                print(f"chat page {title!r}: {sum(sizes) / 1000:.0f} kB in {len(sizes)} requests")


@contextlib.contextmanager
def traffic(page: Page) -> Iterator[list[int]]:
    """Each response's bytes on the wire, headers included. The open stream counts as a request."""
    begun: list[Request] = []
    ended: list[Request] = []
    sizes: list[int] = []
    page.on("request", lambda request: begun.append(request))
    page.on("requestfinished", lambda request: ended.append(request))
    yield sizes
    for request in begun:
        size = request.sizes() if request in ended else None
        sizes.append(size["responseHeadersSize"] + size["responseBodySize"] if size else 0)


if __name__ == "__main__":
    main()
