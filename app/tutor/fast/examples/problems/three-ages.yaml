format: 1
id: three-ages
title: Three ages
kind: well-structured
topic: algebra
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  A mother is three times as old as her son. Her daughter is 4 years younger than the son. Their ages add up to 66. **How old is each?**

solution: |
  With the son's age $s$, $s + 3s + (s - 4) = 66$, so $5s = 70$ and $s = 14$. The son is 14, the daughter 10 and the mother 42.

rubric:
  - Writes each age with one letter.
  - Forms and solves an equation.
  - Gives all three ages.

approaches:
  - Guesses and improves.
  - Writes an equation.

common_errors:
  - Divides the total by three.
  - Subtracts 4 where it should be added.
