"""The provider that the settings ask for."""

from app.llm.call_state import CallState
from app.llm.chat import Ending
from app.llm.faults import Fault
from app.llm.provider import Provider
from app.settings import (
    EMBEDDED_REPLY_SECONDS,
    EMBEDDED_TRACER_SECONDS,
    REPLY_SECONDS,
    TRACER_SECONDS,
    Settings,
)


class NoModel(Provider):
    """In place of an embedded model that nobody will call. It sends nothing anywhere."""

    def __init__(self) -> None:
        super().__init__(
            "http://localhost/v1", None, reply_timeout=1, tracer_timeout=1, max_calls=1
        )

    async def listed_models(self) -> dict[str, str | None]:
        return {}

    async def _request(self, progress: CallState) -> Fault | None:
        return Fault(Ending.UNREACHABLE, "not sent: this server was started without a model")


def connect(settings: Settings, *, own: bool = True, wait: bool = True) -> Provider:
    """With no provider set, this starts the embedded model, and fetches it the first time.

    Without `wait`, that is left until the model is needed, and goes on in the background.
    Without `own`, it reaches only the further providers.
    """
    # These first, so that a mistake in their settings leaves no model running.
    others = {
        (name, host): _provider(settings.at(name)) for name, host in settings.hosts.items() if name
    }
    for place, other in others.items():
        other.place = place
    provider = _provider(settings) if own else NoModel()
    provider.fast_tracer, provider.others = settings.fast_tracer, others
    if wait:
        provider.wait_until_ready()
    return provider


def _provider(settings: Settings) -> Provider:
    if settings.embedded:
        from app.llm.embedded.provider import EmbeddedModel

        return EmbeddedModel(
            settings.model_name,
            reply_timeout=settings.reply_timeout or EMBEDDED_REPLY_SECONDS,
            tracer_timeout=settings.tracer_timeout or EMBEDDED_TRACER_SECONDS,
        )
    return Provider(
        settings.openai_base_url,
        settings.openai_api_key.get_secret_value() if settings.openai_api_key else None,
        reply_timeout=settings.reply_timeout or REPLY_SECONDS,
        tracer_timeout=settings.tracer_timeout or TRACER_SECONDS,
        max_calls=settings.max_model_calls,
        headers=settings.headers,
    )
