import argparse
import os

from tests.screenshots.pictures import IMAGES, NAMES, take

parser = argparse.ArgumentParser("scripts/screenshots", description="Take the manual's pictures.")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}; or else all")
parser.add_argument("--ask", action="store_true", help="ask whether to keep each real reply")
given = parser.parse_args()
names = [name.removesuffix(".png") for name in given.names] or NAMES
if unknown := [name for name in names if name not in NAMES]:
    parser.error(f"there is no picture {unknown[0]!r}; the choices are {', '.join(NAMES)}")
# Nobody's own key or database may be used.
for setting in [name for name in os.environ if name.startswith(("STRATL_", "OPENAI_"))]:
    del os.environ[setting]
take(names, IMAGES, given.ask)
