"""From an export's files to its numbers. The server never imports this."""
