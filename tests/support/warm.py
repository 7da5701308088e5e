"""`stratl` in a process of its own, forked from one that has already done the slow imports."""

import multiprocessing
import os
import signal
import subprocess
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["app.cli.main", "app.web.launch", "app.export.write"])


class WarmProcess:
    """As much of `subprocess.Popen` as the tests use. The three streams are named files."""

    stdin = stdout = None  # No pipes.

    def __init__(self, command, *, stdin, stdout, stderr, cwd, env, start_new_session=False):
        self._command = [str(it) for it in command]
        streams = (stdin.name, stdout.name, stderr.name)
        self._process = _FORKS.Process(target=_run, args=(self._command, streams, cwd, env))
        self._process.start()

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self._command, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self._process.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(command, streams, folder, environment):
    from app.cli.main import main

    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.argv = command
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    main()
