"""Find where a reply gives the answer, or a step to it, away. Start with `detect.py`."""
