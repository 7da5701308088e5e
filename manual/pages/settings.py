import ast
from collections.abc import Iterator

from app.settings import Settings
from app.web.metrics import Metrics
from manual.keys import key_table, keys_of
from manual.markdown import code, codes, sentence, table
from manual.source import (
    ROOT,
    Undescribed,
    about,
    glossary,
    modules,
    opening_comment,
    prose,
    tree_of,
)

_LEVELS = {"error": "error", "exception": "error", "warning": "warning", "info": "info"}
_EVENT_MAKERS = ("event", "_event", "logged")


def blocks() -> Iterator[str]:
    yield "## Settings"
    yield about(Settings)
    keys = [
        key._replace(name=str(key.field.validation_alias or f"STRATL_{key.name.upper()}"))
        for key in keys_of(Settings)
    ]
    yield key_table(keys, {}, "Name")
    yield prose("app.settings")
    yield opening_comment(ROOT / "docker-compose.yml")

    yield "## Log events"
    opening, meanings = glossary("app.logs")
    events = logged_events()
    if unexplained := sorted(events.keys() - meanings.keys()):
        raise Undescribed(f"The log's event {unexplained[0]} (see app/logs.py)")
    yield opening
    rows = [
        (code(name), events[name][0], sentence(meaning), codes(events[name][1]))
        for name, meaning in meanings.items()
    ]
    yield table(("Event", "Level", "Meaning", "Further keys"), rows)

    yield "## Metrics"
    yield prose("app.web.metrics")
    yield table(("Metric", "Kind", "Holds", "Labels"), _metrics())


def logged_events() -> dict[str, tuple[str, list[str]]]:
    """Each one's level, which is that of the nearest log call at or after it, and its facts."""
    events = {}
    for module, source in modules().items():
        if "from app.logs import" not in source:
            continue
        calls = [node for node in ast.walk(tree_of(module)) if isinstance(node, ast.Call)]
        logs = sorted(
            (call.end_lineno or 0, _LEVELS[call.func.attr])
            for call in calls
            if isinstance(call.func, ast.Attribute) and call.func.attr in _LEVELS
        )
        for call in calls:
            match call:
                case ast.Call(ast.Name(maker), [ast.Constant(str(name)), *more]) if (
                    maker in _EVENT_MAKERS
                ):
                    level = next(level for line, level in logs if line >= call.lineno)
                    facts = [*map(ast.unparse, more), *(str(word.arg) for word in call.keywords)]
                    events[name] = level, facts
    return events


def _metrics() -> Iterator[tuple[str, str, str, str]]:
    registry = Metrics().registry
    for metric in registry.collect():
        name = f"{metric.name}_total" if metric.type == "counter" else metric.name
        # The library has no public way to ask for the labels of a metric with no samples.
        labels = getattr(registry._names_to_collectors[name], "_labelnames", ())
        yield code(name), metric.type, metric.documentation, codes(labels)
