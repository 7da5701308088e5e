format: 1
id: expand-simplify
title: Expand and simplify
kind: well-structured
topic: algebra
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  **Expand and simplify** $(x + 4)(x - 3) - 2(x - 5)$.

solution: |
  $(x + 4)(x - 3) = x^2 + x - 12$ and $-2(x - 5) = -2x + 10$. Together they make $x^2 - x - 2$.

rubric:
  - Expands the pair of brackets.
  - Expands the single bracket with its sign.
  - Collects like terms.

approaches:
  - Uses a grid.
  - Multiplies each term by each term.

common_errors:
  - Leaves out the middle terms.
  - Loses the sign when multiplying two negatives.
