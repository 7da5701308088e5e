"""Runs on the staff pages: who sees them, and starting one beside a server."""
