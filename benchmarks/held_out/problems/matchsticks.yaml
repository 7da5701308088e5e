id: matchsticks
title: Squares of matchsticks
kind: well-structured
grade: 8
minutes: 10
source: Model-written, to test tracers.
statement: |
  A row of squares is made of matchsticks. Shape 1 needs 4, shape 2 needs 7, and shape 3 needs 10.
  **How many does shape 50 need?**
solution: |
  Each new square adds 3, so shape $n$ needs $3n + 1$. Shape 50 needs 151.
rubric:
  - Finds the step of 3.
  - Writes a rule.
  - Uses it for shape 50.
approaches:
  - Goes on adding 3.
  - Writes a rule in n.
common_errors:
  - Multiplies a smaller shape's count.
  - Takes the rule to be n + 3.
