"""Each module makes the page of its name."""
