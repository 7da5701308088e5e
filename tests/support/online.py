"""A study with an open link, and a survey on loopback that stands on both sides of it."""

import contextlib
import csv
import html
import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.support.lessons import RATINGS, lessons
from tests.support.study import Study

CHAT = {"id": "talk", "problems": ["consistency"], "minutes": 15}
ONLINE = {
    "entry": "link",
    "audience": "adults",
    "id_parameter": "PROLIFIC_PID",
    "finish_url": "https://survey.example/end?cc=SECRET&id={id}",
    **lessons([CHAT, RATINGS]),
}


class OnlineStudy(Study):
    def __init__(self, school, state="open", **keys):
        super().__init__(school, state, **ONLINE | keys)

    def link(self, outside_id):
        return f"/join/{self.slug}?PROLIFIC_PID={outside_id}&STUDY_ID=5f"

    def visit(self, outside_id, browser=None):
        browser = browser or self.school.device()
        browser.page = browser.get(self.link(outside_id))
        return browser

    def join(self, outside_id, browser=None, **answer):
        browser = self.visit(outside_id, browser)
        browser.page = browser.post(self.link(outside_id), data=answer)
        return browser

    def key(self):
        return list(csv.DictReader(io.StringIO(self.submit("/key").text)))


@contextlib.contextmanager
def stand_in_survey():
    """Its first half sends a respondent to `survey.study`. Its second notes who came back."""

    class Halves(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            query = {name: values[0] for name, values in parse_qs(address.query).items()}
            if address.path == "/first/submit":
                self.send_response(302)
                self.send_header("Location", f"{survey.study}?PROLIFIC_PID={query['pid']}")
                self.end_headers()
                return
            if address.path == "/second":
                survey.returned.append((query, self.headers.get("Referer")))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            pid = html.escape(query.get("pid", ""))
            form = f'<input type="hidden" name="pid" value="{pid}"><button>Next</button>'
            self.wfile.write(f'<h1>Survey</h1><form action="/first/submit">{form}</form>'.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Halves) as survey:
        # By name, so that to a browser it is another site than StratL's 127.0.0.1.
        survey.url, survey.returned = f"http://localhost:{survey.server_port}", []
        threading.Thread(target=survey.serve_forever, daemon=True).start()
        try:
            yield survey
        finally:
            survey.shutdown()
