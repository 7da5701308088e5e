"""Where a design sends students' words, and whether the server's settings still lead there."""

from collections.abc import Mapping

from app.llm.chat import ModelSettings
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


def moved_hosts(design: Design, hosts: Hosts) -> dict[str, str]:
    """Each frozen host that the settings no longer lead to, with what they have in its place."""
    return {
        frozen: hosts.get(model.provider, f"no provider named {model.provider}")
        for _, model in design.called
        if (frozen := host_of(model, design, hosts)) != hosts.get(model.provider)
    }
