"""What every experiment shares: a run is a folder, which a kill cannot spoil."""
