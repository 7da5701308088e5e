"""Where a design sends students' words, and whether the server's settings still lead there."""

from collections.abc import Mapping

from app.errors import UserError
from app.llm.chat import ModelSettings
from app.render.wording import listed
from app.settings import EMBEDDED
from app.study.design import Design

# Each provider's host, by its name, as `Settings.hosts` gives them.
Hosts = Mapping[str, str]


def host_of(model: ModelSettings, design: Design, hosts: Hosts) -> str:
    """As it was frozen. A design that names no host follows the settings."""
    return model.host or design.provider or hosts[""]


def models_by_host(design: Design, hosts: Hosts) -> dict[str, dict[str, list[str]]]:
    """For each host that parents are told of, its models' names by what they do."""
    found: dict[str, dict[str, list[str]]] = {}
    for role, model in design.called:
        roles = found.setdefault(host_of(model, design, hosts), {})
        roles[role] = sorted({*roles.get(role, ()), model.name})
    return found


def require_told_of(host: str, design: Design, hosts: Hosts) -> None:
    """Before a chat of this design is sent there again, to be scored or replayed."""
    if host != EMBEDDED and host not in (told := models_by_host(design, hosts)):
        raise UserError(
            f"Parents were told that the chat goes to {listed(told)}, and this would use {host}. "
            "Put the setting back, or name a model there as NAME@provider."
        )


def moved_hosts(design: Design, hosts: Hosts) -> dict[str, str]:
    """Each frozen host that the settings no longer lead to, with what they have in its place."""
    return {
        frozen: hosts.get(model.provider, f"no provider named {model.provider}")
        for _, model in design.called
        if (frozen := host_of(model, design, hosts)) != hosts.get(model.provider)
    }
