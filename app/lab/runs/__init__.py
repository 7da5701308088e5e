"""What every experiment shares: a run is a folder, which a kill cannot spoil.

It is no table, so a command needs no database, and a run can be archived with a paper. A lock on a
file tells any worker whether it is under way. Old runs must still open and resume, so give a
default to each new field that a run stores.
"""
