"""Put another model in the place of one that never answered, such as a misspelt one.

No result rests on such a model, so a run that goes on with another mixes nothing.
"""

from collections.abc import Iterable, Mapping

from app.errors import UserError
from app.frozen import parts_within, with_parts
from app.lab.runs.calls import LoggedCall
from app.lab.runs.experiment import Experiment
from app.lab.runs.providers import ModelAt, Providers
from app.llm.chat import Ending, ModelSettings
from app.settings import EMBEDDED
from app.study.conditions.condition_file import model_settings

Model = ModelAt | ModelSettings
_MODELS: tuple[type[Model], ...] = (ModelAt, ModelSettings)


def never_answered(run: Experiment, calls: Iterable[LoggedCall]) -> list[str]:
    """By name. An embedded model is left out, since a page must not have the server fetch one."""
    if run.together:
        return []  # A server made its tutor's calls, so `calls` cannot tell.
    embedded = {model.name for model in run.models.values() if model.embedded}
    silent = {model.name for model in parts_within(run, _MODELS)} - embedded
    for logged in calls:
        if logged.call.text or logged.call.ending is Ending.COMPLETE:
            silent.discard(str(logged.call.sent.get("model")))
        if not silent:
            break
    return sorted(name for name in silent if not run.has_label_from(name))


def with_models_swapped(
    run: Experiment, typed: Mapping[str, str], providers: Providers
) -> Experiment:
    """`typed` has what was written for each old name. A model stays with its provider."""
    hosted = [model for model in run.models.values() if not model.embedded]
    new: dict[str, ModelSettings] = {}
    for old, written in typed.items():
        # A condition's own model is not among a run's, but is at one of their providers.
        named = (model for model in parts_within(run, _MODELS) if model.name == old)
        places = [model for model in named if model.host not in ("", EMBEDDED)] or hosted
        wanted = providers.find(written)
        is_blank = not written.strip().removesuffix("@embedded")
        if is_blank or wanted.provider not in ("", *(place.provider for place in places)):
            raise UserError(
                f"Name a model at {places[0].host} in place of {old}. For another provider, start "
                "a new run."
            )
        new[old] = model_settings(providers.settings.at(places[0].provider), f"{wanted.name}@")

    def replaced(model: Model) -> Model:
        if (other := new.get(model.name)) is None:
            return model
        had = model.reasoning_effort if isinstance(model, ModelSettings) else None
        return _named(model, other.name, had or other.reasoning_effort)

    changed: Experiment = with_parts(run, _MODELS, replaced)
    return changed


def only_replaces(before: Experiment, after: Experiment, names: Iterable[str]) -> bool:
    """Whether nothing differs but the models that had these names."""
    old, new = (
        with_parts(run, _MODELS, lambda model: _named(model, "", None)).model_dump(mode="json")
        for run in (before, after)
    )
    if old != new:
        return False
    pairs = zip(parts_within(before, _MODELS), parts_within(after, _MODELS), strict=True)
    return {first.name for first, second in pairs if first != second} <= {*names}


def with_efforts_as_before(before: Experiment, after: Experiment) -> Experiment:
    """Earlier releases sent a tutor no effort. `after`, with none wherever `before` had none."""
    unasked = parts_within(before, (ModelSettings,))
    as_now = {_named(it, it.name, "none"): it for it in unasked if it.reasoning_effort is None}
    if after.together or not as_now:  # A rehearsal's server makes its tutor's calls.
        return after
    changed: Experiment = with_parts(after, _MODELS, lambda model: as_now.get(model, model))
    return changed


def _named(model: Model, name: str, reasoning_effort: str | None) -> Model:
    if isinstance(model, ModelAt):
        return model.model_copy(update={"name": name})
    return model.model_copy(update={"name": name, "reasoning_effort": reasoning_effort})
