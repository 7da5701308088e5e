"""Every picture of the manual, and the server that each is taken from."""

import tempfile
from pathlib import Path

from app.settings import Settings
from tests.screenshots import classroom, editors, exchanges, simulation
from tests.screenshots.camera import camera_for
from tests.screenshots.script import as_written
from tests.support.model_server import running_model_server
from tests.support.school import School

IMAGES = Path(__file__).parents[2] / "docs/images"
SCRIPTED = {
    editors.new_studies: ("overview", "steps", "slips"),
    editors.strategy: ("strategy",),
    classroom.lesson: ("board", "progress", "scoring", "results"),
    simulation.conversation: ("lab",),
}
REAL = {exchanges.steered: ("steered",), exchanges.chat: ("chat",)}
NAMES = [name for names in (SCRIPTED | REAL).values() for name in names]


def take(names, folder, asks=False):
    with camera_for(names, folder, asks) as camera:
        with running_model_server() as model:
            model.rule = as_written
            play(SCRIPTED, camera, openai_base_url=model.url, model="your-model")
        play(REAL, camera)


def play(scenes, camera, **provider):
    """With no provider, the server loads the embedded model."""
    wanted = [scene for scene, names in scenes.items() if camera.wanted.intersection(names)]
    if not wanted:
        return
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder, "data"), **provider)
        with School(settings) as school:
            for scene in wanted:
                scene(school, camera)
                camera.close_pages()
