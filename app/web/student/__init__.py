"""A student's way: login, assent, each step, the chat, thanks."""
