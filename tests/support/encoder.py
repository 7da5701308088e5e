"""A stand-in for the safety flag's encoder, which loads at once, or when a test lets it."""

import threading

import pytest

from app.errors import UserError
from app.safety.distress import Distress, Worry
from app.safety.encoder_files import FILES

# No rule knows it.
HINT = "the rope is under my bed"


class StandInReader:
    def __init__(self):
        self.may_load, self.may_read = threading.Event(), threading.Event()
        self.may_load.set()
        self.may_read.set()
        self.is_damaged = False
        self.read = []

    def load(self, *_):
        self.may_load.wait(60)
        if self.is_damaged:
            raise UserError("The encoder is damaged.")
        return self

    def worry_in(self, text, earlier):
        self.read.append(text)
        self.may_read.wait(60)
        if HINT in text:
            return Worry(Distress.SELF_HARM, text)
        if f"{earlier} {text}" == HINT:
            return Worry(Distress.SELF_HARM, f"{earlier}\n{text}")
        return None


@pytest.fixture
def reader(settings, tmp_path, monkeypatch):
    """Name it before `school`."""
    settings.safety_encoder = folder = tmp_path / "encoder"
    folder.mkdir()
    for name in FILES:
        (folder / name).touch()
    stand_in = StandInReader()
    monkeypatch.setattr("app.safety.meaning.load_reader", stand_in.load)
    monkeypatch.setattr("app.safety.serving.LOAD_AGAIN_SECONDS", 0)
    monkeypatch.setattr("app.classroom.worker.upkeep.SCREEN_SECONDS", 0.05)
    monkeypatch.setattr("app.classroom.worker.screening.PATIENCE_SECONDS", 20)
    yield stand_in
    stand_in.may_load.set()
    stand_in.may_read.set()
