"""From the address that a provider's pages show to its requests' address, and its dialect."""

import ipaddress
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qsl, quote, urlsplit

OPENAI = "https://api.openai.com/v1"


@dataclass(frozen=True)
class Dialect:
    """Where servers differ with no error to learn from. The defaults suit one that is unknown."""

    # Ollama and DeepSeek ignore the newer name. A server that wants it refuses the older.
    limits: tuple[str, str] = ("max_tokens", "max_completion_tokens")
    # The parameters that turn reasoning off. Each server ignores or refuses the others'.
    switches: tuple[str, ...] = ("reasoning_effort", "thinking", "chat_template_kwargs")
    # Of several it would keep only the last, and so lose the problem.
    one_system_message: bool = False


_BY_EFFORT = ("reasoning_effort",)
_OF_OPENAI = Dialect(("max_completion_tokens", "max_tokens"), _BY_EFFORT)
_DIALECTS = {
    r"api\.openai\.com": _OF_OPENAI,
    r"openrouter\.ai|api\.mistral\.ai": Dialect(switches=_BY_EFFORT),
    r"api\.deepseek\.com|api\.anthropic\.com": Dialect(switches=("thinking",)),
    r"googleapis\.com": Dialect(switches=_BY_EFFORT, one_system_message=True),
}
_AZURE = r"(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)|cognitive\.microsoft\.com"
# They run the models that they serve. Any other host may be a proxy.
_RUN_MODELS = rf"api\.(openai|anthropic|deepseek)\.com|api\.mistral\.ai|googleapis\.com|{_AZURE}"
_GATEWAYS = (
    r"openrouter\.ai|router\.huggingface\.co|gateway\.ai\.cloudflare\.com|ai-gateway\.vercel\.sh"
    r"|portkey\.ai|helicone\.ai|requesty\.ai"
)
_DEPLOYMENTS = "/openai/deployments/"


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    query: dict[str, str] = field(default_factory=dict)
    dialect: Dialect = field(default_factory=Dialect)
    is_azure: bool = False
    by_deployment: bool = False  # Azure's older form, which has the model in the path.

    @classmethod
    def at(cls, url: str | None) -> Self:
        parts = urlsplit(url or OPENAI)
        root, host = f"{parts.scheme}://{parts.netloc}", parts.hostname or ""
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        query = dict(parse_qsl(parts.query))
        prefix, deployments, _ = path.partition(_DEPLOYMENTS)
        if deployments and "api-version" in query:
            return cls(f"{root}{prefix}/openai", query, _OF_OPENAI, True, by_deployment=True)
        if deployments:
            return cls(f"{root}{prefix}/openai/v1", query, _OF_OPENAI, True)
        if _is_within(host, _AZURE):
            if path == "/models":  # Where Azure serves other makers' models.
                return cls(root + path, query, Dialect(switches=_BY_EFFORT), True)
            # The portal also shows a project's address, and that of the Responses API.
            return cls(f"{root}/openai/v1", {}, _OF_OPENAI, True)
        known = (dialect for domain, dialect in _DIALECTS.items() if _is_within(host, domain))
        return cls(root + path, query, next(known, Dialect()))

    def chat_path(self, model: str) -> str:
        """A deployment's own address would answer to any name, and the record would mislead."""
        deployment = f"/deployments/{quote(model, safe='')}" if self.by_deployment else ""
        return f"{deployment}/chat/completions"

    def headers(self, key: str | None) -> dict[str, str]:
        is_entra_token = key and key.startswith("eyJ")  # Azure takes that only as a bearer's.
        return {"api-key": key} if self.is_azure and key and not is_entra_token else {}


def is_loopback(url: str) -> bool:
    """On this machine, where a school's proxy cannot reach."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return _is_within(host, r"localhost|host\.docker\.internal")
    return address.is_loopback or address.is_unspecified  # Servers print 0.0.0.0 as their address.


def is_gateway(host: str) -> bool:
    """It is known to pass each request on to another company."""
    return _is_within(host, _GATEWAYS)


def runs_its_models(host: str) -> bool:
    """It is known to. An address on this machine says nothing, since LiteLLM listens there too."""
    return _is_within(host, _RUN_MODELS)


def _is_within(host: str, domains: str) -> bool:
    return bool(re.fullmatch(rf"(.+\.)?({domains})", host))
