"""Where each role's calls go. A run names a provider; only the settings hold its URL and key."""

import asyncio
import contextlib
from collections.abc import Collection, Iterable, Mapping

from app.errors import UserError
from app.frozen import Frozen
from app.llm.chat import ModelSettings
from app.llm.connect import connect
from app.llm.provider import Provider
from app.settings import EMBEDDED, Settings, split_model
from app.tutor.tutor import Tutor

MAX_MODEL_NAME = 200
"""Characters in a model's name."""


class ModelAt(Frozen):
    name: str
    provider: str = ""  # Empty for the server's own.
    host: str

    @property
    def embedded(self) -> bool:
        return self.host == EMBEDDED

    def __str__(self) -> str:
        return f"{self.name} ({self.host})"

    def serving(self, model: ModelSettings) -> "ModelAt":
        """Where a call in this role goes: here, unless its condition names a provider."""
        if not model.provider:
            return self
        return ModelAt(name=model.name, provider=model.provider, host=model.host)

    def as_tried(self, tutors: Collection[Tutor]) -> "ModelAt":
        """Conditions may name models of their own, and a report must name those that it tried."""
        if len({it.model.written for it in tutors}) != 1:
            return self
        model = next(iter(tutors)).model
        if not model.provider:
            return self.model_copy(update={"name": model.name})
        none_here = all(each.provider for it in tutors for each in it.models.values())
        return self.serving(model) if none_here else self


class Providers:
    """Each is connected when it is first needed, since the embedded model is slow to start."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._connected: dict[tuple[str, str], Provider] = {}
        self._embedded_free = asyncio.Lock()

    @property
    def names(self) -> list[str]:
        return sorted({EMBEDDED, *self.settings.provider_names})

    def find(self, written: str) -> ModelAt:
        """From `NAME`, `NAME@provider` or `@embedded`. With nothing, the settings' model."""
        if len(written.strip()) > MAX_MODEL_NAME or not written.strip().isprintable():
            raise UserError(f"A model's name is one line of {MAX_MODEL_NAME} characters at most.")
        name, provider = split_model(written)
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
        settings = self.settings.at(provider)
        return settings.model_copy(update={"model": name or settings.model})


def refuse_idle_models(
    named: Mapping[str, object], idle: Iterable[str], judge_model: str, why: str
) -> None:
    """`named` has the value of each option for a model, and `idle` those with no part to play."""
    if judge_model and all(named.values()):
        return  # One script may pass all three to every command of the lab.
    for option in idle:
        if named[option]:
            raise UserError(f"{option} would have no effect, because {why}. Leave it out.")
