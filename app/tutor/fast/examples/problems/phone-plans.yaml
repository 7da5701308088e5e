format: 1
id: phone-plans
title: Two phone plans
kind: well-structured
topic: algebra
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  Plan A costs \$12 a month plus \$3 for each gigabyte. Plan B costs \$26 a month plus \$1 for each gigabyte. **For how many gigabytes do they cost the same, and what is that cost?**

solution: |
  $12 + 3g = 26 + g$, so $2g = 14$ and $g = 7$. Both then cost 33 dollars.

rubric:
  - Writes each cost as an expression.
  - Sets them equal, and solves.
  - Finds the cost.

approaches:
  - Makes a table.
  - Draws two lines.

common_errors:
  - Ignores the monthly charge.
  - Adds unlike terms.
