"""What a small model lacks: facts from exact checks, and a check of its own reply."""
