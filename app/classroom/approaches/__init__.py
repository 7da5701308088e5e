"""After the chat: a class's attempts, grouped for the teacher to build the concept from."""
