format: 1
id: flower-beds
title: Tilted flower beds
kind: well-structured
topic: geometry # Prepares for Pythagoras' theorem.
grade: 8
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  A gardener marks out four **square** flower beds, each on its own grid of one-metre squares. Some of the beds are tilted. You may want to sketch them.

  | Bed | Corners | From the first corner to the second |
  |---|---|---|
  | A | (3, 0), (7, 3), (4, 7), (0, 4) | 4 across, 3 up |
  | B | (1, 0), (7, 1), (6, 7), (0, 6) | 6 across, 1 up |
  | C | (4, 0), (8, 4), (4, 8), (0, 4) | 4 across, 4 up |
  | D | (0, 0), (5, 0), (5, 5), (0, 5) | 5 across, 0 up |

  **Which bed is the biggest?** Find the exact area of each. Then find a rule that gives the area from just the "across" and "up" numbers.

  ![Bed A, tilted on its grid.](flower-beds.c2b08ab6817d10326fe4.svg)

solution: |
  Draw an upright square around each bed, and take away the right-angled triangles outside the bed. In square metres:

  - A: $49 - 4 \times 6 = 25$
  - B: $49 - 4 \times 3 = 37$
  - C: $64 - 4 \times 8 = 32$
  - D: 25, with nothing to take away

  The biggest is B. For $a$ across and $b$ up, the area is $a^2 + b^2$. The area is also the square of the bed's side, so this is Pythagoras' theorem. Any equivalent rule is right.

  Adding across and up wrongly picks C and ties A and B. Multiplying them picks C.

rubric:
  - Sees that a tilted side is longer than either of its steps, and shorter than their sum.
  - Boxes in a tilted bed, or cuts it up, using right-angled triangles.
  - Finds the exact areas, and picks the biggest.
  - States a rule for the area from the two steps, and checks it on the beds.

approaches:
  - Adds or multiplies the across and up numbers.
  - Takes the longer step as the side, and squares it.
  - Draws a bed to scale, measures a side, and squares it.
  - Counts whole grid squares, and pairs up the part squares.
  - Cuts a bed into triangles and a square in the middle.
  - Draws a box around a bed, and takes away the corner triangles.
  - Lists the areas beside the steps, and looks for a pattern in square numbers.

common_errors:
  - Counts the diagonal of a grid square as one metre.
  - Takes the area of the box for the area of the bed.
  - Forgets to halve when finding the area of a triangle.

hints:
  - Sketch a tilted bed on squared paper. Which shapes near it have areas that are easy to find?
  - Draw the smallest upright square that fits around the bed. What is left over in its corners?
  - Take the four corner triangles away from the upright square. Each has half the area of a rectangle, *across* long and *up* high.
  - For the rule, list each bed's area beside the squares of its two numbers. What do you notice?
