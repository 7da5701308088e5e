format: 1
id: matchsticks
title: A row of squares
kind: well-structured
topic: algebra # Practises linear sequences.
grade: 8
minutes: 5
source: Model-written for StratL, and untried in class.

statement: |
  Omar lays matchsticks in a row of squares. Squares that are next to each other share a matchstick.

  | Squares | Matchsticks |
  |---|--:|
  | 1 | 4 |
  | 2 | 7 |
  | 3 | 10 |

  **How many matchsticks does he need for a row of 30 squares?**

solution: |
  Each new square adds 3 matchsticks, so $n$ squares need $3n + 1$. For this row, $3 \times 30 + 1 = 91$.

  So he needs 91 matchsticks.

rubric:
  - Finds how many matchsticks each new square adds.
  - Allows for the extra matchstick in the first square.
  - Uses a rule to reach the long row.

approaches:
  - Draws the whole row, and counts.
  - Carries the table on.
  - Scales up a row of the table.
  - Counts the top, the bottom and the upright matchsticks separately.
  - Finds a formula for any number of squares.

common_errors:
  - Counts every side of every square.
  - Forgets the extra matchstick in the first square.
  - Scales up the last row of the table.

answer: "91"

hints:
  - Sketch the first few rows. What do you add to get one more square?
  - Each new square takes 3 more matchsticks. Why does the first square take 4?
  - Start with 1 upright matchstick, then add 3 for each of the 30 squares.
