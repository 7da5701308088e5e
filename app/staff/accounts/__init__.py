"""Staff accounts, and the ways into them."""
