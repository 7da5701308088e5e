"""Tell a provider's errors apart, and say what to do about each."""

import contextlib
import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime

import aiohttp
from aiohttp.http import HttpProcessingError

from app.clock import utc_now
from app.llm.chat import Ending
from app.llm.content_filter import flagged_in

CONNECTION_FAILURES = (aiohttp.ClientError, HttpProcessingError)

ADVICE = {
    Ending.BAD_KEY: "The provider refused the key. Check OPENAI_API_KEY.",
    Ending.QUOTA: "The account's quota is spent. Add credit, or raise its budget.",
    Ending.REJECTED: "The provider rejected the request. Check STRATL_MODEL and OPENAI_BASE_URL.",
    Ending.UNREACHABLE: "The provider cannot be reached. Check OPENAI_BASE_URL and the network.",
    Ending.RATE_LIMITED: "The provider's rate limit did not lift in time. Ask it for a higher one.",
    Ending.TIMEOUT: "The model was too slow. Raise STRATL_REPLY_TIMEOUT or STRATL_TRACER_TIMEOUT.",
    Ending.PROVIDER_ERROR: "The provider failed. Try again; if it lasts, check OPENAI_BASE_URL.",
    Ending.CUT: "The reply was cut off. Check for a proxy that ends streams early.",
    Ending.INVALID_ANSWER: "The model's answer could not be read. Try another model.",
    Ending.TOO_LONG: "The prompt is too long for the model. Raise its context length.",
}

# A fault's detail, where that says more than its ending does.
_UNTRUSTED = "connection failed: its certificate is not trusted"
_PROXY_SIGN_IN = "connection failed: the proxy asks for a name and password (407)"
_PROXY_REFUSES = "connection failed: the proxy would not pass it on"
_NO_PROXY_THERE = "connection failed: the proxy does not answer"
NOT_AS_FROZEN = "not sent: the settings do not have this provider at its frozen host"
EMBEDDED_DOWN = "not sent: the embedded model could not be started"
NOT_EMBEDDED_HERE = "not sent: this machine does not have that embedded model"
_ADVICE_BY_DETAIL = {
    EMBEDDED_DOWN: "The embedded model could not be started. The log says why.",
    NOT_EMBEDDED_HERE: "The study was frozen with another embedded model. Name it in STRATL_MODEL.",
    _UNTRUSTED: "The provider's certificate is not trusted. If your network inspects HTTPS, or "
    "the server has its own certificate authority, name that authority's file in SSL_CERT_FILE.",
    _PROXY_SIGN_IN: "The proxy wants a name and password. Write them in HTTPS_PROXY (or "
    "HTTP_PROXY), as http://name:password@host:port.",
    _PROXY_REFUSES: "The proxy does not let calls through to the provider. Ask for its host to "
    "be allowed, or name that host in NO_PROXY.",
    _NO_PROXY_THERE: "The proxy cannot be reached. Check HTTPS_PROXY and HTTP_PROXY.",
    NOT_AS_FROZEN: "The study was frozen with another host. Put OPENAI_BASE_URL back.",
}
_ADVICE_BY_WORDS = {
    (Ending.BAD_KEY, r"^403"): "The provider denied access. Check OPENAI_API_KEY, and that it may "
    "use this model from this network and country.",
    (Ending.REJECTED, "DeploymentNotFound"): "Azure has no deployment of that name. Give the "
    "deployment's name in STRATL_MODEL, and not its model's.",
    (
        Ending.REJECTED,
        r"^4(00|22).*(?<![\w-])(reasoning|thinking)",
    ): "The model does not take this reasoning effort. Choose another in the condition.",
    (Ending.REJECTED, "alternate|system (message|role)"): "The model does not take messages in "
    "this order. Put the condition's instructions after the student's message (last-user).",
}

_QUOTA_CODES = {
    "insufficient_quota",
    "budget_exceeded",
    "billing_hard_limit_reached",
    "billing_not_active",
    "402",
}
# Not "exceeded your quota", which Gemini also says of a minute's limit.
_SPENT = re.compile(
    r"credit balance is too low|budget has been exceeded|exceeded.?budget|key limit exceeded"
    r"|reached your specified (workspace )?api usage limits|insufficient (balance|credits)"
    r"|monthly spending cap",
    re.IGNORECASE,
)
# Gemini's comes as a 400.
_BAD_KEY = re.compile(r"api.key.(not.valid|invalid|expired)|pass a valid api key", re.IGNORECASE)
_FILTER_CODES = {
    *("content_filter", "content_policy_violation", "ResponsibleAIPolicyViolation"),
    *("invalid_prompt", "data_inspection_failed", "moderation_blocked"),
}
_FILTERED = re.compile(
    r"^(?!.*\baccount\b).*\bflagged\b|content (management|filtering) policy|content exists risk"
    r"|ContentPolicyViolation|PROHIBITED_CONTENT",
    re.IGNORECASE,
)
# The request was good, and this one answer was not.
_INVALID_CODES = {"json_validate_failed", "output_parse_failed", "tool_use_failed"}
_INVALID = re.compile(
    r"failed to (generate|validate) json|does not match the expected schema", re.IGNORECASE
)
_TOO_LONG_CODES = {"context_length_exceeded", "exceed_context_size_error", "413"}
_TOO_LONG = re.compile(
    r"context (length|window|size)|(prompt|input) is too long|request too large"
    r"|input token count",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Fault:
    ending: Ending
    detail: str
    status: int | None = None
    retry_after: float = 0
    flagged: frozenset[str] = frozenset()


@dataclass(eq=False)
class ErrorAnswer(Exception):
    """An error inside a successful response has no `status`."""

    error: object
    status: int | None = None
    headers: Mapping[str, str] = field(default_factory=dict)


class NotFollowed(aiohttp.ClientError):
    """A redirect to another address."""


def advice_on(
    ending: Ending, error: str | None, provider: str = "", usual: Mapping[Ending, str] = ADVICE
) -> str:
    """Fixed words, so they may be logged. `provider` is the name of a further one."""
    by_words = (
        advice
        for (ended, words), advice in _ADVICE_BY_WORDS.items()
        if ended is ending and re.search(words, error or "", re.IGNORECASE)
    )
    advice = _ADVICE_BY_DETAIL.get(error or "") or next(by_words, usual.get(ending, ""))
    if provider:
        prefix = f"STRATL_PROVIDER_{provider.upper()}"
        advice = advice.replace("OPENAI_API_KEY", f"{prefix}_KEY")
        advice = advice.replace("OPENAI_BASE_URL", f"{prefix}_URL")
        return advice.replace("STRATL_MODEL", f"the name before @{provider}")
    return advice


def classify(error: Exception) -> Fault:
    if isinstance(error, TimeoutError):
        return Fault(Ending.TIMEOUT, "no complete answer before the deadline")
    if isinstance(error, CONNECTION_FAILURES):
        return Fault(Ending.UNREACHABLE, _why_unreachable(error))
    if isinstance(error, ErrorAnswer):
        retry_after = max(0, _retry_after(error.headers))  # Also if it is NaN.
        return _classify_body(error.error, error.status, retry_after)
    return Fault(Ending.PROVIDER_ERROR, f"not a chat completion: {type(error).__name__}")


def _classify_body(error: object, status: int | None, retry_after: float) -> Fault:
    if status == 407:
        return Fault(Ending.UNREACHABLE, _PROXY_SIGN_IN, status)
    if isinstance(error, list) and error and isinstance(error[0], dict):  # Gemini's.
        error = error[0].get("error", error[0])
    fields = error if isinstance(error, dict) else {}
    detail = f"{status or 'inside the response'}: {error}"
    kinds = {str(fields.get("type")), str(fields.get("code")), str(status)}
    message = str(fields.get("message", error))
    if kinds & _QUOTA_CODES or _SPENT.search(message):
        return Fault(Ending.QUOTA, detail, status)
    flagged = frozenset(flagged_in(error))
    if flagged or kinds & _FILTER_CODES or (kinds & {"400", "403"} and _FILTERED.search(message)):
        return Fault(Ending.CONTENT_FILTER, detail, status, flagged=flagged)
    if kinds & _INVALID_CODES or "failed_generation" in fields or _INVALID.search(message):
        return Fault(Ending.INVALID_ANSWER, detail, status)
    # Also as a 429, for a request larger than a whole minute's tokens. No wait would help that.
    if kinds & _TOO_LONG_CODES or _TOO_LONG.search(message):
        return Fault(Ending.TOO_LONG, detail, status)
    if kinds & {"invalid_api_key", "401", "403"} or _BAD_KEY.search(message):
        return Fault(Ending.BAD_KEY, detail, status)
    if kinds & {"429", "rate_limit_exceeded", "rate_limit_error"}:
        return Fault(Ending.RATE_LIMITED, detail, status, retry_after)
    if status is None or status in (408, 409) or status >= 500:
        return Fault(Ending.PROVIDER_ERROR, detail, status, retry_after)
    return Fault(Ending.REJECTED, detail, status)


def _why_unreachable(cause: BaseException) -> str:
    """Never the error's own words, which may hold the proxy's password."""
    if isinstance(cause, ssl.SSLCertVerificationError | aiohttp.ClientConnectorCertificateError):
        return _UNTRUSTED
    if isinstance(cause, aiohttp.ClientHttpProxyError):
        return _PROXY_SIGN_IN if cause.status == 407 else _PROXY_REFUSES
    if isinstance(cause, aiohttp.ClientProxyConnectionError):
        return _NO_PROXY_THERE
    if isinstance(cause, NotFollowed):
        return "connection failed: it redirects to another address, which is not followed"
    return f"connection failed: {type(cause).__name__}"


def _retry_after(headers: Mapping[str, str]) -> float:
    with contextlib.suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with contextlib.suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with contextlib.suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - utc_now()).total_seconds()
    return 0
