"""Other programs, which a test starts and ends."""

import contextlib
import shutil
import subprocess

import psutil


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not installed. Run scripts/test, which installs it on Debian."
    return path


@contextlib.contextmanager
def running(*command, **options):
    """It ends with all that it started."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, **quiet | options) as process:
        try:
            yield process
        finally:
            family = [process, *process.children(recursive=True)]
            for stop in (psutil.Process.terminate, psutil.Process.kill):
                for member in family:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        stop(member)
                _, family = psutil.wait_procs(family, 2)
