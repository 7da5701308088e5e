"""A teacher's live board. `facts` is all that it may know of a student."""
