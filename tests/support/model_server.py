"""The tests' scripted model, which misbehaves as real providers do."""

import asyncio
import contextlib
import json
import queue
import re
import threading
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field

from aiohttp import web

from app.lab.harness.model import ScriptedModel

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


class ModelServer(ScriptedModel):
    name = REPORTED_MODEL

    def __init__(self):
        self.requests, self.keys = [], []  # The body of each, and its Authorization header.
        # What to do with the tutor's next calls, and with the next others (the tracer's).
        self.replies, self.assessments = deque(), deque()
        self.rule = lambda body: None  # May answer any call first.
        self.provider = lambda request, body: None  # Likewise, for one that reads the address.
        self.others = lambda request: None  # Is told of each request that is no POST.
        self.last_headers = {}
        self.models, self.headers = [], {}  # The latter go with each good answer.

    @property
    def tutor_calls(self):
        return [body for body in self.requests if _is_a_reply(body)]

    @property
    def tracer_calls(self):
        return [body for body in self.requests if not _is_a_reply(body)]

    def next_step(self, call):
        self.requests.append(body := call.body)
        self.keys.append(call.request.headers.get("Authorization"))
        self.last_headers = call.request.headers
        if step := _strict_template(body) or self.provider(call.request, body) or self.rule(body):
            return step
        if _is_a_reply(body):
            return self.replies.popleft() if self.replies else Says()
        return self.assessments.popleft() if self.assessments else _usual_answer(body)

    async def handle(self, request):
        if request.method != "POST":
            self.others(request)
        if request.method == "GET":
            return web.json_response({"data": self.models})
        return await super().handle(request)

    async def answer(self, call):
        match step := await _on_a_thread(self.next_step, call):
            case Fails():
                error = {"message": step.message, "code": step.code, "type": step.type}
                headers = {name: str(value) for name, value in step.headers.items()}
                return call.refusal(step.status, error | step.more, headers)
            case SendsRaw():
                return web.Response(
                    body=step.body.encode(), headers={"Content-Type": step.content_type}
                )
            case Says() if call.is_streamed:
                return await _stream(call, step, self.headers)
            case Says():
                text = "".join([part async for part in _parts(step)])
                response = call.whole(text, step.finish, usage=step.usage)
                response.headers.update(self.headers)
                return response


def _is_a_reply(body):
    return body.get("stream") and "response_format" not in body


def _usual_answer(body):
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
    lists = {key: field.get("items", {}) for key, field in schema.get("properties", {}).items()}
    if "intents" in lists:
        return Says('{"justification": "Nothing is called for.", "intents": []}')
    features = "g" if "g" in lists.get("features", {}).get("enum", "g") else ""
    if [*lists] == ["features", "justification"]:
        return Says(json.dumps({"features": [*features], "justification": "It asks how."}))
    return traced(features)


@contextlib.contextmanager
def running_model_server():
    with serving_on_a_thread((server := ModelServer()).serving) as server.url:
        yield server


@contextlib.contextmanager
def serving_on_a_thread(serving):
    started = queue.SimpleQueue()

    async def serve():
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()
        async with serving() as address:
            started.put((address, lambda: loop.call_soon_threadsafe(stopping.set)))
            await stopping.wait()

    (thread := threading.Thread(target=asyncio.run, args=[serve()], daemon=True)).start()
    address, stop = started.get(timeout=30)
    try:
        yield address
    finally:
        stop()
        thread.join()


def _strict_template(body):
    """As Qwen's, Gemma's and Mistral's chat templates are."""
    roles = "".join(message["role"][0] for message in body["messages"])
    if not re.fullmatch("s?(ua)*u", roles):
        return Fails(400, "Conversation roles must alternate user/assistant/user/assistant")
    return None


def _on_a_thread(decide, call):
    """A test's rule may wait for another call, or for ever."""
    (step := Future()).set_running_or_notify_cancel()

    def work():
        try:
            step.set_result(decide(call))
        except Exception as error:
            step.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return asyncio.wrap_future(step)


async def _parts(step):
    for number, part in enumerate(step.text.split("|")):
        while number and not step.gate.acquire(blocking=False):
            await asyncio.sleep(0.005)
        yield part


async def _stream(call, step, headers):
    await call.start_stream(headers)
    # Every stream has chunks with no choices, and repeats its usage.
    await call.send({"choices": [], "model": ""})
    await call.send({"choices": [{"delta": {"role": "assistant", "content": None}}]})
    async for part in _parts(step):
        for word in re.findall(r"\S+\s*|\s+", part):
            await call.send({"model": REPORTED_MODEL, "choices": [{"delta": {"content": word}}]})
    if step.then:
        await call.send(step.then)
    if step.hang_up:
        return call.hang_up()
    if step.finish:
        await call.send({"choices": [{"finish_reason": step.finish}], "usage": step.usage})
        await call.send({"choices": None, "usage": step.usage})
    return await call.end_stream(None)
