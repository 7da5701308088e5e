"""A class's approaches to its problems, as they were gathered after the chat."""
