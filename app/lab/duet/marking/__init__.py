"""Whether an answer has the same value as the reference."""
