"""The one table of notation, which the readers' tests and the formula keyboard's share."""

from pathlib import Path

import yaml

NOTATION = yaml.safe_load((Path(__file__).parents[1] / "cases/notation.yaml").read_bytes())
