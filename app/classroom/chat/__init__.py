"""A student's chat: each message, its reply, and the close."""
