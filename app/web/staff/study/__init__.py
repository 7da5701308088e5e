"""A researcher's pages for one study."""
