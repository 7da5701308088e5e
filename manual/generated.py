"""Every file under docs/ that is made from the program."""

import json

from app.tutor.strategies.strategy import Strategy
from manual.pages import commands, examples, export, files, limits, materials, results, settings

_NOTICE = (
    "*`scripts/reference` makes this page from the program. To change it, change the program.*"
)
_PAGES = {
    "commands.md": ("Commands", commands.blocks),
    "settings.md": ("Settings, logs and metrics", settings.blocks),
    "files.md": ("Files that you write", files.blocks),
    "export.md": ("The export", export.blocks),
    "results.md": ("Results", results.blocks),
    "limits.md": ("Limits", limits.blocks),
    "materials.md": ("Bundled materials", materials.blocks),
    "examples.md": ("Marking, formulas and masking", examples.blocks),
}


def generated_files() -> dict[str, str]:
    """By their paths within docs/."""
    texts = {"strategy.schema.json": json.dumps(Strategy.model_json_schema(), indent=2)}
    for name, (title, blocks) in _PAGES.items():
        texts[f"reference/{name}"] = "\n\n".join(filter(None, [f"# {title}", _NOTICE, *blocks()]))
    return {name: f"{text}\n" for name, text in texts.items()}
