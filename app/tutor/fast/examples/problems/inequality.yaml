format: 1
id: inequality
title: An inequality
kind: well-structured
topic: algebra
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  **Solve** $7 - 3x > 22$, and give the largest whole number that $x$ can be.

solution: |
  Subtract 7: $-3x > 15$. Divide by $-3$ and reverse the sign: $x < -5$. The largest whole number is $-6$.

rubric:
  - Isolates the term in x.
  - Reverses the sign when dividing by a negative.
  - Gives the largest whole number.

approaches:
  - Tests values.
  - Moves the term in x to the other side.

common_errors:
  - Keeps the sign when dividing by a negative.
  - Includes the boundary.
