"""A condition: its file, the tutor that it gives, and how arms differ. V1 to V4 are here."""
