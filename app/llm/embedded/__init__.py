"""The embedded model: a provider on this machine, for a one-student demo."""
