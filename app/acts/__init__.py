"""Dialogue acts: what each piece of a conversation does, and what that adds up to."""
