"""Figures as SVG, PDF and PNG. Only this package loads matplotlib."""

import logging

# With a read-only home folder it uses a temporary one, which is nothing to warn a user of.
logging.getLogger("matplotlib").setLevel(logging.ERROR)
