"""A student's device, speaking HTTP as the chat page does."""

import contextlib
import re
import secrets
import ssl

import httpx2

from tests.support.waiting import until

HTMX = {"HX-Request": "true"}
ANSWERS = {"coherence": "3", "empathy": "1", "helpfulness": "2"}
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Loading them is slow, and not needed.


class Device(httpx2.Client):
    def __init__(self, url):
        super().__init__(base_url=url, follow_redirects=True, timeout=30, verify=_NO_CERTIFICATES)


class Student(Device):
    def log_in(self, code):
        self.code = code
        return self.post("/", data={"code": code})

    def post_message(self, text, send_id=None):
        form = {"text": text, "send_id": send_id or secrets.token_hex(8)}
        return self.post("/chat/messages", data=form, headers=HTMX)

    def updates(self):
        return self.get("/chat/updates", headers=HTMX).text

    def settled(self, seconds=30):
        """The conversation, once no reply is being written."""
        return until(lambda: "tutor writing" not in (html := self.updates()) and html, seconds)

    def say(self, text):
        assert self.post_message(text).status_code == 200
        return self.settled()

    def try_again(self):
        assert self.post("/chat/retry", headers=HTMX).status_code == 200
        return self.settled()

    def seconds_left(self):
        return float(re.search(r'data-seconds-left="([\d.]+)"', self.updates())[1])

    def finish(self):
        self.post("/chat/finish")
        return self.post("/questionnaire", data=ANSWERS)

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

        with self.stream("GET", "/chat/stream", headers=headers) as response:
            yield response, split(response)
