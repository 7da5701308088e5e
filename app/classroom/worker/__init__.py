"""What a server process holds, and does in the background, to serve lessons."""
