"""Figures as a text names them: `![description](ramps.3fa9c2d1e4b5a6970c1d.png)`.

The name holds a hash of the picture, so whatever copies, hashes or compares the text does the same
for the picture.
"""

import re

FIGURE_ID = r"[0-9a-f]{20}\.(?:png|jpg|webp|svg)"
_FIGURE = re.compile(rf"!\[([^\[\]]+)\]\((?:[^()\s]*\.)?({FIGURE_ID})\)")


def figures_in(text: str) -> dict[str, str]:
    """Each one's description, by its id."""
    return {found[2]: found[1] for found in _FIGURE.finditer(text)}


def with_descriptions(text: str) -> str:
    """For a model, and for any other reader that is not shown the pictures."""
    return _FIGURE.sub(lambda found: f"[Figure: {found[1]}]", text)
