"""Tag the dialogue acts of a run or an export, on the runner."""
