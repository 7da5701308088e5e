"""Where each role's calls go. A run names a provider; only the settings hold its URL and key."""

import asyncio
import contextlib
import re
from collections.abc import Iterable, Mapping

from pydantic import ValidationError

from app.errors import UserError
from app.files.mistakes import suggestion
from app.frozen import Frozen
from app.llm.connect import connect
from app.llm.provider import Provider
from app.settings import EMBEDDED, Settings, environment

MAX_MODEL_NAME = 200
# Some providers' own names hold an @, at the start or before a date.
_AT_A_PROVIDER = re.compile(r"(?P<name>.*)@(?P<provider>[A-Za-z][A-Za-z0-9_]*)")
_SETTING = re.compile(r"STRATL_PROVIDER_(?P<provider>[A-Z][A-Z0-9_]*)_URL")


class ModelAt(Frozen):
    name: str
    provider: str = ""  # Empty for the server's own.
    host: str

    @property
    def embedded(self) -> bool:
        return self.host == EMBEDDED

    def __str__(self) -> str:
        return f"{self.name} ({self.host})"


class Providers:
    """Each is connected when it is first needed, since the embedded model is slow to start."""

    def __init__(self, settings: Settings, given: Mapping[str, str] | None = None) -> None:
        self.settings = settings
        self._given = environment() if given is None else given
        self._connected: dict[tuple[str, str], Provider] = {}
        self._embedded_free = asyncio.Lock()

    @property
    def names(self) -> list[str]:
        found = filter(None, map(_SETTING.fullmatch, self._given))
        return sorted({EMBEDDED, *(it["provider"].lower() for it in found)})

    def find(self, written: str) -> ModelAt:
        """From `NAME`, `NAME@provider` or `@embedded`. With nothing, the settings' model."""
        name, provider = written.strip(), ""
        if len(name) > MAX_MODEL_NAME or not name.isprintable():
            raise UserError(f"A model's name is one line of {MAX_MODEL_NAME} characters at most.")
        if at := _AT_A_PROVIDER.fullmatch(name):
            name, provider = at["name"].strip(), at["provider"].lower()
        if provider == EMBEDDED and self.settings.embedded:
            provider = ""
        settings = self._settings(name, provider)
        if provider and not (name or settings.embedded):
            raise UserError(f"Name a model of that provider, as NAME@{provider}.")
        return ModelAt(name=settings.model_name, provider=provider, host=settings.destination)

    def settings_for(self, model: ModelAt) -> Settings:
        """As if the server were set to this model, at its provider."""
        settings = self._settings(model.name, model.provider)
        if settings.destination != model.host:
            raise UserError(
                f"This run called {model.name} at {model.host}, but the settings now name "
                f"{settings.destination}. Set them back, or start another run."
            )
        return settings

    def connect(self, model: ModelAt) -> Provider:
        key = (EMBEDDED, model.name) if model.embedded else (model.provider, "")
        if key not in self._connected:
            self._connected[key] = connect(self.settings_for(model))
        return self._connected[key]

    def slot_at(self, model: ModelAt) -> contextlib.AbstractAsyncContextManager[None]:
        """An embedded model takes every core, and a wait for it must not count as a timeout."""
        return self._embedded_free if model.embedded else contextlib.nullcontext()

    async def aclose(self) -> None:
        while self._connected:
            await self._connected.popitem()[1].aclose()

    def _settings(self, name: str, provider: str) -> Settings:
        if not provider:
            return self.settings.model_copy(update={"model": name or self.settings.model})
        if provider not in self.names:
            raise UserError(
                f"There is no provider {provider!r}; {suggestion(provider, self.names)} To add it, "
                f"set STRATL_PROVIDER_{provider.upper()}_URL and, if it needs one, ..._KEY."
            )
        prefix = f"STRATL_PROVIDER_{provider.upper()}"
        # The server's own key must never go to another provider.
        own = self.settings.model_copy(update={"openai_api_key": None, "openai_base_url": None})
        own.model = name or None
        for key, suffix in (("openai_base_url", "URL"), ("openai_api_key", "KEY")):
            if provider != EMBEDDED and (value := self._given.get(f"{prefix}_{suffix}")):
                try:
                    Settings.__pydantic_validator__.validate_assignment(own, key, value)
                except ValidationError as error:
                    cause = error.errors()[0]["msg"].removeprefix("Value error, ")
                    raise UserError(f"{prefix}_{suffix} is not valid: {cause}.") from None
        return own


def refuse_idle_models(
    named: Mapping[str, object], idle: Iterable[str], judge_model: str, why: str
) -> None:
    """`named` has the value of each option for a model, and `idle` those with no part to play."""
    if judge_model and all(named.values()):
        return  # One script may pass all three to every command of the lab.
    for option in idle:
        if named[option]:
            raise UserError(f"{option} would have no effect, because {why}. Leave it out.")
