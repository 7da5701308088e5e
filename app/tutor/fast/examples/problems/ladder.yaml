format: 1
id: ladder
title: The ladder
kind: well-structured
topic: geometry
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  A 6.5 m ladder leans on an upright wall. Its foot is on level ground, 2.5 m from the wall. **How high up the wall does it reach?**

solution: |
  By Pythagoras' theorem, $h^2 = 6.5^2 - 2.5^2 = 42.25 - 6.25 = 36$, so $h = 6$ m.

rubric:
  - Sees a right-angled triangle with the ladder as hypotenuse.
  - Subtracts the squares.
  - Takes the square root.

approaches:
  - Draws it to scale.
  - Uses Pythagoras' theorem.

common_errors:
  - Adds the squares.
  - Subtracts the lengths.
