"""Small pictures, and files that carry them."""

import io
import re

from PIL import Image

from app.content.figure_files import carrying
from app.files.pictures.picture import id_of


def svg(body, root='width="40" height="20"'):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {namespaces} {root}>{body}</svg>".encode()


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def png(colour="red", size=(40, 20)):
    return saved(Image.new("RGB", size, colour))


def opened(data):
    return Image.open(io.BytesIO(data))


def figures_on(page):
    return re.findall(r'<img data-figure="([^"]+)"', page.text)


class Figures:
    """Each name gives the Markdown of a picture of its own, as StratL would have written it."""

    def __init__(self):
        self.ids, self.contents = {}, {}

    def __call__(self, name):
        if name not in self.ids:
            content = png((len(self.ids), 0, 0))
            self.ids[name] = id_of(content, "png")
            self.contents[self.ids[name]] = content
        return f"![The {name}](secret-name.{self.ids[name]})"

    def send_to(self, school):
        """By the import of a file, which stores them even if it is then refused."""
        named = " ".join(map(self, self.ids))
        school.lead.upload("studies", carrying(f"assent: '{named}'\n", self.contents).encode())

    def served_to(self, device):
        statuses = {name: device.get(f"/figures/{id}").status_code for name, id in self.ids.items()}
        assert {*statuses.values()} <= {200, 404}
        return {name for name, status in statuses.items() if status == 200}
