"""Takes the folder to write into, in place of docs/."""

import sys
from pathlib import Path

from app.resources import DOCS
from manual.generated import generated_files

folder = Path(sys.argv[1]) if sys.argv[1:] else DOCS
for name, text in generated_files().items():
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8", newline="\n")
