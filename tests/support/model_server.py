"""A scripted OpenAI-compatible server on loopback, which misbehaves as real providers do."""

import contextlib
import json
import re
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REPORTED_MODEL = "scripted-2026-01-01"
USAGE = {"prompt_tokens": 120, "completion_tokens": 7}
# Put before a reply that must stream, though a server in another process has only just started.
HAS_THOUGHT = "<think></think>"
DEFAULT_REPLY = "What do you notice about $x_1 - x_2$?"


@dataclass
class Says:
    text: str = DEFAULT_REPLY
    finish: str | None = "stop"
    # The stream waits at each | in the text until the test calls `go_on`.
    gate: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))
    then: dict | None = None  # One more chunk, after the text.
    hang_up: bool = False
    usage: dict = field(default_factory=lambda: USAGE)

    def go_on(self):
        self.gate.release()


@dataclass
class Fails:
    status: int
    message: str = "Something failed"
    code: str | None = None
    type: str | None = None
    headers: dict = field(default_factory=dict)
    more: dict = field(default_factory=dict)  # Further fields of the error.


@dataclass
class SendsRaw:
    body: str
    content_type: str = "text/html"


def traced(features, justification="Because of what the student wrote."):
    return Says(json.dumps({"justification": justification, "features": list(features)}))


def azure_verdict(*filtered):
    names = ("hate", "self_harm", "sexual", "violence")
    return {name: {"filtered": name in filtered, "severity": "safe"} for name in names}


def azure_filters(*categories):
    inner = {"content_filter_result": azure_verdict(*categories)}
    return Fails(400, "The response was filtered", "content_filter", more={"innererror": inner})


def openrouter_flags(*reasons):
    metadata = {"reasons": list(reasons), "flagged_input": "some words"}
    return Fails(403, "The model requires moderation", 403, more={"metadata": metadata})


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        # What to do with the next streamed calls (the tutor's), and the next others (the tracer's).
        self.replies, self.assessments = deque(), deque()
        self.rule = lambda body: None  # May answer any call first.
        self.models = []
        self.stopping = threading.Event()

    @property
    def tutor_calls(self):
        return [body for body in self.requests if body.get("stream")]

    @property
    def tracer_calls(self):
        return [body for body in self.requests if not body.get("stream")]

    def next_step(self, body):
        self.requests.append(body)
        if step := _strict_template(body) or self.rule(body):
            return step
        if body.get("stream"):
            return self.replies.popleft() if self.replies else Says()
        return self.assessments.popleft() if self.assessments else _usual_answer(body)


def _usual_answer(body):
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
    lists = {key: field.get("items", {}) for key, field in schema.get("properties", {}).items()}
    if "intents" in lists:
        return Says('{"justification": "Nothing is called for.", "intents": []}')
    return traced("g" if "g" in lists.get("features", {}).get("enum", "g") else "")


@contextlib.contextmanager
def running_model_server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()


def _strict_template(body):
    """As Qwen's, Gemma's and Mistral's chat templates are."""
    roles = "".join(message["role"][0] for message in body["messages"])
    if not re.fullmatch("s?(ua)*u", roles):
        return Fails(400, "Conversation roles must alternate user/assistant/user/assistant")
    return None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self._whole(200, json.dumps({"data": self.server.models}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        match step := self.server.next_step(body):
            case Fails():
                error = {"message": step.message, "code": step.code, "type": step.type}
                self._whole(step.status, json.dumps({"error": error | step.more}), step.headers)
            case SendsRaw():
                self._whole(200, step.body, {"Content-Type": step.content_type})
            case Says() if body.get("stream"):
                self._stream(step)
            case Says():
                message = {"role": "assistant", "content": "".join(self._parts(step))}
                choices = [{"index": 0, "message": message, "finish_reason": step.finish}]
                answer = {"model": REPORTED_MODEL, "choices": choices, "usage": step.usage}
                self._whole(200, json.dumps(answer))

    def _parts(self, step):
        for number, part in enumerate(step.text.split("|")):
            while number and not step.gate.acquire(timeout=0.02):
                if self.server.stopping.is_set():
                    raise ConnectionError
            yield part

    def _whole(self, status, text, headers=()):
        self.send_response(status)
        sent = {"Content-Type": "application/json", "Content-Length": len(text.encode())}
        for name, value in (sent | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def _stream(self, step):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        # Every stream has chunks with no choices, and repeats its usage.
        self._event({"choices": [], "model": ""})
        self._event({"choices": [{"delta": {"role": "assistant", "content": None}}]})
        for part in self._parts(step):
            for word in re.findall(r"\S+\s*|\s+", part):
                self._event({"model": REPORTED_MODEL, "choices": [{"delta": {"content": word}}]})
        if step.then:
            self._event(step.then)
        if step.hang_up:
            self.close_connection = True
            return
        if step.finish:
            self._event({"choices": [{"finish_reason": step.finish}], "usage": step.usage})
            self._event({"choices": None, "usage": step.usage})
        self._chunk(b"data: [DONE]\n\n")
        self._chunk(b"")

    def _event(self, data):
        self._chunk(f"data: {json.dumps(data)}\n\n".encode())

    def _chunk(self, data):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
