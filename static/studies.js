// Studies, classes and the teacher's board.
