import asyncio
import os
import subprocess
import sys
import zipfile

import pytest

from app.downloads.jobs import zipped_export
from app.errors import UserError
from tests.export.stored import NOW
from tests.support.school import on_sqlite
from tests.support.waiting import run

pytestmark = pytest.mark.slow


def left_behind(stored):
    names = [path.name for path in stored.settings.data_dir.iterdir()]
    return [name for name in names if "sqlite3" not in name and not name.endswith(".lock")]


def test_a_download_is_the_export_in_a_zip(stored):
    stored.version(draft=True)
    stored.session("s", ["=2+3 données"], run="pilot")
    options = {"formats": ["csv", "jsonl"], "pilot": True}
    stored.export(**options)
    with run(zipped_export(stored.settings, "trial", NOW, **options)) as file:
        assert (file.tell(), left_behind(stored)) == (0, [])
        with zipfile.ZipFile(file) as archive:
            packed = {name: archive.read(name) for name in archive.namelist()}
    assert packed == {name: (stored.out / name).read_bytes() for name in stored.files()}


@on_sqlite
def test_a_mistake_comes_back_as_one(stored):
    stored.store()
    with pytest.raises(UserError, match=r"^There is no study 'triàl'; did you mean 'trial'\?$"):
        run(zipped_export(stored.settings, "triàl", NOW))
    assert left_behind(stored) == []


@on_sqlite
def test_downloads_take_turns_at_low_priority_and_a_cancelled_one_leaves_nothing(
    stored, monkeypatch
):
    stored.store()
    started, owners, start = [], [], asyncio.create_subprocess_exec

    async def start_a_slow_one(*_, **options):
        (stored.settings.data_dir / "export-scratch" / "half").mkdir(parents=True)
        owners.append(asyncio.current_task())
        started.append(await start("sleep", "100", **options))
        return started[-1]

    async def cancel_both():
        tasks = [asyncio.create_task(zipped_export(stored.settings, "trial", NOW)) for _ in "ab"]
        for count in (1, 2):
            while len(started) < count:
                assert not all(task.done() for task in tasks)
                await asyncio.sleep(0.01)
            assert [it.returncode for it in started] == [-9] * (count - 1) + [None]
            assert os.getpriority(os.PRIO_PROCESS, started[-1].pid) == 19
            owners[count - 1].cancel()
        await asyncio.wait(tasks)

    monkeypatch.setattr(asyncio, "create_subprocess_exec", start_a_slow_one)
    run(cancel_both())
    assert [it.returncode for it in started] == [-9, -9]
    assert left_behind(stored) == []


def test_the_server_loads_no_writer_for_it():
    heavy = "{'pandas', 'pyreadstat', 'xlsxwriter', 'sympy'}"
    code = f"import sys, app.downloads.jobs; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
