"""Pictures as users save them. Only `process.py` decodes one, in a process of its own."""
