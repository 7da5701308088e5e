"""Mocks of the common providers, and a proxy on loopback that leads every host to them."""

import asyncio
import contextlib
import json
import re
import ssl
from urllib.parse import urlsplit

import trustme

from tests.support.model_server import Fails, Says

STANDARD = {"model", "messages", "stream", "temperature", "top_p", "response_format"}
OF_OPENAI = STANDARD | {"max_completion_tokens", "reasoning_effort", "store", "stream_options"}
AZURE = r"[\w-]+\.(openai|cognitiveservices|services\.ai)\.azure\.com"
KEY = "your-key"


def reasons_first():
    """A turn that gets this fails, so a test need not look for it."""
    return Fails(402, "This model reasons unless it is told not to, and the student would wait.")


def unless_at(address, request):
    where = f"{request.host}{request.path_qs}"
    return not re.fullmatch(address, where) and Fails(404, f"Nothing is at {where}")


def unless_bearer(request):
    return request.headers["Authorization"] != f"Bearer {KEY}" and Fails(401)


def unknown(body, known, status, words):
    return (extra := sorted(body.keys() - known)) and Fails(status, words.format(extra[0]))


def unless_limited(body):
    return "max_tokens" not in body and Fails(402, "It ignores that limit, and would run on.")


def as_openais_model(body):
    return unknown(body, OF_OPENAI, 400, "Unknown parameter: '{}'.") or (
        body.get("reasoning_effort") != "none" and reasons_first()
    )


def openai(request, body):
    wrong = unless_at(r"api\.openai\.com/v1/chat/completions", request) or unless_bearer(request)
    return wrong or as_openais_model(body)


def azure(request, body):
    deployed = rf"deployments/{body['model']}/chat/completions\?api-version=[\w-]+"
    return (
        unless_at(rf"{AZURE}/openai/(v1/chat/completions|{deployed})", request)
        or (request.headers.get("api-key") != KEY and Fails(401))
        or (body["model"] != "your-deployment" and Fails(404, code="DeploymentNotFound"))
        or as_openais_model(body)
    )


def openrouter(request, body):
    wrong = unless_at(r"openrouter\.ai/api/v1/chat/completions", request) or unless_bearer(request)
    return wrong or (body.get("reasoning_effort") != "none" and reasons_first())


def gemini(request, body):
    """As a model that must reason a little."""
    known, effort = OF_OPENAI - {"store"} | {"max_tokens"}, body.get("reasoning_effort")
    return (
        unless_at(r"generativelanguage\.googleapis\.com/v1beta/openai/chat/completions", request)
        or unless_bearer(request)
        or unknown(body, known, 400, 'Invalid JSON payload received. Unknown name "{}"')
        or (effort == "none" and Fails(400, "This model only works in thinking mode."))
        or (effort == "minimal" and Fails(400, "Thinking level MINIMAL is not supported"))
        or (effort != "low" and reasons_first())
    )


def anthropic(request, body):
    both = "`temperature` and `top_p` cannot both be specified for this model."
    return (
        unless_at(r"api\.anthropic\.com/v1/chat/completions", request)
        or unless_bearer(request)
        or ({"temperature", "top_p"} <= body.keys() and Fails(400, both))
        or (body.get("thinking") != {"type": "disabled"} and reasons_first())
        or (not body["stream"] and Says('```json\n{"justification": "", "features": ["g"]}\n```'))
    )


def mistral(request, body):
    known = STANDARD | {"max_tokens", "reasoning_effort"}
    greedy = body.get("temperature") == 0 and body.get("top_p", 1) != 1
    return (
        unless_at(r"api\.mistral\.ai/v1/chat/completions", request)
        or unless_bearer(request)
        or unknown(body, known, 422, "extra_forbidden: body, {}")
        or (greedy and Fails(400, "top_p must be 1 when using greedy sampling."))
    )


def deepseek(request, body):
    schema = "json_schema" in json.dumps(body.get("response_format"))
    return (
        unless_at(r"api\.deepseek\.com/chat/completions", request)
        or unless_bearer(request)
        or (schema and Fails(400, "This response_format type is unavailable now"))
        or ("reasoning_effort" in body and Fails(400, "reasoning_effort: unknown variant `none`"))
        or (body.get("thinking") != {"type": "disabled"} and reasons_first())
        or unless_limited(body)
    )


def ollama(request, body):
    wrong = unless_at(r"localhost:\d+/v1/chat/completions", request) or unless_limited(body)
    return wrong or (body.get("reasoning_effort") != "none" and reasons_first())


def by_chat_template(request, body):
    is_off = body.get("chat_template_kwargs") == {"enable_thinking": False}
    return unless_at(r"localhost:\d+/v1/chat/completions", request) or (
        not is_off and reasons_first()
    )


def litellm(request, body):
    refused = sorted(body.keys() & {"reasoning_effort", "thinking"})
    words = f"litellm.UnsupportedParamsError: openai does not support parameters: {refused}"
    wrong = unless_at(r"localhost:\d+/chat/completions", request) or unless_bearer(request)
    return wrong or (refused and Fails(400, words))


MOCKS = {
    **{"OpenAI": openai, "Azure": azure, "OpenRouter": openrouter, "Gemini": gemini},
    **{"Anthropic": anthropic, "Mistral": mistral, "DeepSeek": deepseek, "Ollama": ollama},
    **{"llama.cpp": by_chat_template, "vLLM": by_chat_template, "LiteLLM": litellm},
}


class InspectingProxy:
    """As a school's: it opens HTTPS with its own authority. All that it gets goes to `upstream`."""

    def __init__(self, upstream):
        self.authority, self._upstream = trustme.CA(), urlsplit(upstream).port
        self.asked = []  # The first line of each request.
        self.refusal = lambda head: None  # A status.

    @contextlib.asynccontextmanager
    async def serving(self):
        async with await asyncio.start_server(self._pass_on, "127.0.0.1", 0) as server:
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            yield

    async def _pass_on(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            method, target, _ = head.split(" ", 2)
            self.asked.append(f"{method} {target}")
            if status := self.refusal(head):
                headers = "Content-Length: 0\r\nConnection: close"
                writer.write(f"HTTP/1.1 {status} No\r\n{headers}\r\n\r\n".encode())
                await reader.read()
                return
            if method == "CONNECT":
                tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                self.authority.issue_cert(target.partition(":")[0]).configure_cert(tls)
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await writer.start_tls(tls)
                head = ""
            answers, onward = await asyncio.open_connection("127.0.0.1", self._upstream)
            onward.write(head.encode())
            await asyncio.gather(_copy(reader, onward), _copy(answers, writer))


async def _copy(reader, writer):
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while piece := await reader.read(65536):
            writer.write(piece)
