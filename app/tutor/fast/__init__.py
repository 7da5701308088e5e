"""The fast tracer, which needs no language model. Start with `tracer.py`."""
