"""Drive the real server from outside, for the benchmark, a rehearsal, the drill and the tests."""
