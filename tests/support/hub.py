"""A stand-in for Hugging Face on loopback, whose downloads can be held and cut."""

import contextlib
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = files  # Their bytes, by name.
        self.etags = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        self.cut_at = None  # The next download that passes this byte is held there, then cut.
        self.cut = threading.Event()
        self.takes_ranges = True
        self.asked = []  # Each download's name and first byte.


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self, start=0):
        name = self.path.rpartition("/")[2]
        self.send_response(206 if start else 200)
        self.send_header("ETag", f'"{self.server.etags[name]}"')
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("Content-Length", str(len(self.server.files[name]) - start))
        self.end_headers()

    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        start = int(self.headers["Range"][len("bytes=") : -1]) if hub.takes_ranges else 0
        hub.asked.append((name, start))
        self.do_HEAD(start)
        if hub.cut_at and hub.cut_at < len(hub.files[name]):
            end, hub.cut_at = hub.cut_at, None
            self.wfile.write(hub.files[name][start:end])
            hub.cut.wait()
        else:
            self.wfile.write(hub.files[name][start:])

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def running_hub(files):
    with Hub(files) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.05], daemon=True).start()
        yield hub
        hub.cut.set()
        hub.shutdown()
