format: 1
id: garden-area
title: A rectangular garden
kind: well-structured
topic: geometry
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  A rectangular garden is 5 m longer than it is wide. Its perimeter is 46 m. **Find its area.**

solution: |
  With width $w$, $2w + 2(w + 5) = 46$, so $4w = 36$ and $w = 9$. The length is 14 m, and the area is 126 square metres.

rubric:
  - Writes the perimeter in terms of the width.
  - Finds the width and the length.
  - Multiplies them.

approaches:
  - Tries widths.
  - Writes an equation.

common_errors:
  - Counts only two sides.
  - Confuses area with perimeter.
