format: 1
id: factorise-quadratic
title: Solve by factorising
kind: well-structured
topic: algebra
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  **Solve** $x^2 - 2x - 15 = 0$ by factorising.

solution: |
  The numbers $-5$ and $3$ multiply to $-15$ and add to $-2$. So $(x - 5)(x + 3) = 0$, and $x = 5$ or $x = -3$.

rubric:
  - Finds two numbers with the right product and sum.
  - Writes the factors.
  - Sets each factor to zero.

approaches:
  - Lists factor pairs.
  - Tries values.

common_errors:
  - Swaps the signs.
  - Gives only one solution.
