format: 1
id: cinema-tickets
title: Cinema tickets
kind: well-structured
topic: algebra
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  Two adult tickets and three child tickets cost £36. One adult ticket and two child tickets cost £21. **Find the price of each ticket.**

solution: |
  $2a + 3c = 36$ and $a + 2c = 21$. Double the second: $2a + 4c = 42$. Subtract: $c = 6$, so $a = 9$. An adult ticket is £9 and a child ticket is £6.

rubric:
  - Writes two equations.
  - Removes one unknown.
  - Finds both prices.

approaches:
  - Guesses and checks.
  - Eliminates or substitutes.

common_errors:
  - Assumes that all tickets cost the same.
  - Doubles only one side of an equation.
