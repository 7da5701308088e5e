"""A student's device that makes the pages' requests one at a time, for a test to look at each."""

import contextlib
import re
import ssl

import httpx2

from app.lab.harness import pages
from tests.support.waiting import until

ANSWERS = {"coherence": "3", "empathy": "1", "helpfulness": "2"}
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Loading them is slow, and not needed.


class Device(httpx2.Client):
    def __init__(self, url, transport=None):
        way = {"transport": transport, "verify": _NO_CERTIFICATES}
        super().__init__(base_url=url, follow_redirects=True, timeout=30, **way)


class Student(Device):
    def ask(self, request, headers=None):
        method = "GET" if request.form is None else "POST"
        return self.request(method, request.path, data=request.form, headers=headers)

    def log_in(self, code):
        self.code = code
        return self.ask(pages.login(code))

    def post_message(self, text, send_id=None, sketch=""):
        return self.ask(pages.message(text, send_id, sketch), pages.HTMX)

    def updates(self):
        return self.ask(pages.UPDATES, pages.HTMX).text

    def settled(self, seconds=30):
        """The conversation, once no reply is being written."""
        return until(lambda: "tutor writing" not in (html := self.updates()) and html, seconds)

    def say(self, text, sketch=""):
        assert self.post_message(text, sketch=sketch).status_code == 200
        return self.settled()

    def try_again(self):
        assert self.ask(pages.RETRY, pages.HTMX).status_code == 200
        return self.settled()

    def seconds_left(self):
        return float(re.search(r'data-seconds-left="([\d.]+)"', self.updates())[1])

    def finish(self):
        self.ask(pages.FINISH)
        return self.post(pages.QUESTIONNAIRE, data=ANSWERS)

    @contextlib.contextmanager
    def events(self, **headers):
        """The event stream: its response, and each event's text."""

        def split(response):
            lines = []
            for line in response.iter_lines():
                lines.append(line)
                if not line:
                    yield "\n".join(lines)
                    lines = []

        with self.stream("GET", pages.STREAM.path, headers=headers) as response:
            yield response, split(response)
