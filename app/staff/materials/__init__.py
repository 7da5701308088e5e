"""The problems, strategies and conditions that staff write, and chats to try them."""
