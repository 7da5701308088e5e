"""The provider that the settings ask for."""

from app.llm.provider import Provider
from app.settings import Settings


def connect(settings: Settings) -> Provider:
    """With no provider set, this starts the embedded model, and fetches it the first time."""
    provider = _provider(settings)
    provider.fast_tracer = settings.fast_tracer
    return provider


def _provider(settings: Settings) -> Provider:
    if settings.embedded:
        from app.llm.embedded.provider import EmbeddedModel

        return EmbeddedModel(
            settings.model_name,
            reply_timeout=settings.reply_timeout or 300,
            tracer_timeout=settings.tracer_timeout or 180,
        )
    return Provider(
        settings.openai_base_url,
        settings.openai_api_key.get_secret_value() if settings.openai_api_key else None,
        reply_timeout=settings.reply_timeout or 45,
        tracer_timeout=settings.tracer_timeout or 15,
        max_calls=settings.max_model_calls,
    )
