format: 1
id: rearrange
title: Change the subject
kind: well-structured
topic: algebra
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  **Make $x$ the subject** of $y = \frac{3x - 4}{5}$. Then find $x$ when $y = 7$.

solution: |
  $5y = 3x - 4$, so $3x = 5y + 4$ and $x = (5y + 4)/3$. When $y = 7$, $x = 13$.

rubric:
  - Clears the fraction.
  - Isolates x.
  - Substitutes the value.

approaches:
  - Undoes each operation in reverse order.

common_errors:
  - Divides only one term.
  - Moves a term without changing its sign.
