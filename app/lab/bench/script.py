"""What the benchmark's students and its model say, and how fast the model says it."""

from functools import cache
from pathlib import Path

from app.files.reading import read_yaml
from app.frozen import Frozen

FIRST_TOKEN_SECONDS = 0.4
TOKENS_A_SECOND = 80
ASSESSMENT_TOKENS = 60


class Script(Frozen):
    problem: str
    reply: str
    justification: str
    messages: dict[str, str]  # With their features.


@cache
def script() -> Script:
    return read_yaml(Path(__file__).with_name("script.yaml"), Script)
