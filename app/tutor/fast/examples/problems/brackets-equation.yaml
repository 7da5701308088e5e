format: 1
id: brackets-equation
title: An equation with brackets
kind: well-structured
topic: algebra
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  Solve $5(x - 2) = 3x + 8$. **Find $x$**, and show your steps.

solution: |
  Expand: $5x - 10 = 3x + 8$. Collect terms: $2x = 18$. So $x = 9$, and both sides are 35.

rubric:
  - Expands the bracket.
  - Collects the terms in x on one side.
  - Divides to find x.

approaches:
  - Tries numbers until the sides match.
  - Does the same thing to both sides.

common_errors:
  - Multiplies only the first term in the bracket.
  - Moves a term without changing its sign.
