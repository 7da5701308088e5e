"""A teacher's live board and its controls. `facts` is all that it may know of a student."""
