id: fence
title: A fence round a pen
kind: well-structured
grade: 8
minutes: 10
source: Model-written, to test tracers.
statement: |
  A rectangular pen has sides of $x + 3$ and $2x + 1$ metres. Its perimeter is 38 m. **Find $x$.**
solution: |
  $2(x + 3) + 2(2x + 1) = 38$, so $6x + 8 = 38$ and $6x = 30$. So $x = 5$.
rubric:
  - Writes an equation for the perimeter.
  - Simplifies it.
  - Solves it.
approaches:
  - Tries values of x.
  - Halves the perimeter first.
common_errors:
  - Uses the area.
  - Counts only two sides.
