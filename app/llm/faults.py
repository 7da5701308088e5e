"""Tell a provider's errors apart, and say what to do about each."""

import contextlib
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

import aiohttp
import httpx2
import openai
from aiohttp.http import HttpProcessingError

from app.clock import utc_now
from app.llm.chat import Ending

# The package lets some of its transport's errors through.
CONNECTION_FAILURES = (openai.APIConnectionError, aiohttp.ClientError, HttpProcessingError)

ADVICE = {
    Ending.BAD_KEY: "The provider refused the key. Check OPENAI_API_KEY.",
    Ending.QUOTA: "The account's quota is spent. Add credit with the provider.",
    Ending.REJECTED: "The provider rejected the request. Check STRATL_MODEL and OPENAI_BASE_URL.",
    Ending.UNREACHABLE: "The provider cannot be reached. Check OPENAI_BASE_URL and the network.",
    Ending.RATE_LIMITED: "The provider's rate limit was met. Lower STRATL_MAX_MODEL_CALLS.",
    Ending.TIMEOUT: "The model was too slow. Raise STRATL_REPLY_TIMEOUT or STRATL_TRACER_TIMEOUT.",
    Ending.PROVIDER_ERROR: "The provider failed. Try again; if it lasts, check OPENAI_BASE_URL.",
    Ending.CUT: "The reply was cut off. Check for a proxy that ends streams early.",
}


@dataclass(frozen=True)
class Fault:
    ending: Ending
    detail: str
    status: int | None = None
    retry_after: float = 0


def classify(error: Exception) -> Fault:
    cause: BaseException = error
    while isinstance(cause, openai.APIError | httpx2.HTTPError) and cause.__cause__:
        cause = cause.__cause__
    # The package's aiohttp transport calls any lost connection a timeout, so the cause decides.
    if isinstance(cause, TimeoutError | openai.APITimeoutError):
        return Fault(Ending.TIMEOUT, "no complete answer before the deadline")
    if isinstance(error, CONNECTION_FAILURES):
        return Fault(Ending.UNREACHABLE, f"connection failed: {type(cause).__name__}")
    if not isinstance(error, openai.APIError):
        return Fault(Ending.PROVIDER_ERROR, f"not a chat completion: {type(error).__name__}")

    if isinstance(error, openai.APIStatusError):
        return classify_body(error.body or error.message, error.status_code, _retry_after(error))
    return classify_body(error.body or error.message)


def classify_body(error: object, status: int | None = None, retry_after: float = 0) -> Fault:
    """An error inside a successful response has no `status`."""
    fields = error if isinstance(error, dict) else {}
    detail = f"{status or 'inside the response'}: {error}"
    kinds = {str(fields.get("type")), str(fields.get("code")), str(status)}
    if kinds & {"insufficient_quota", "402"}:
        return Fault(Ending.QUOTA, detail, status)
    if kinds & {"content_filter", "content_policy_violation"}:
        return Fault(Ending.CONTENT_FILTER, detail, status)
    if kinds & {"invalid_api_key", "401", "403"}:
        return Fault(Ending.BAD_KEY, detail, status)
    if "429" in kinds:
        return Fault(Ending.RATE_LIMITED, detail, status, retry_after)
    if status is None or status in (408, 409) or status >= 500:
        return Fault(Ending.PROVIDER_ERROR, detail, status, retry_after)
    return Fault(Ending.REJECTED, detail, status)


def _retry_after(error: openai.APIStatusError) -> float:
    headers = error.response.headers
    with contextlib.suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with contextlib.suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with contextlib.suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - utc_now()).total_seconds()
    return 0
