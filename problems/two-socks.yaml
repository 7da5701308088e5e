format: 1
id: two-socks
title: Socks in the dark
kind: well-structured
topic: probability # Practises drawing without replacement.
grade: 9
minutes: 5
source: Model-written for StratL, and untried in class.

statement: |
  A drawer holds 3 red socks and 2 blue socks. Kim takes out one sock without looking, keeps it, and then takes another.

  **What is the probability that both socks are red?** Give a fraction, a decimal or a percentage.

solution: |
  The first sock is red with probability 3/5. The second is then red with probability 2/4. Multiply along the path.

  So the probability is 3/10.

rubric:
  - Finds the chance that the first sock is red.
  - Sees that a red sock has gone, and finds the chance for the second.
  - Multiplies the two chances, or counts the red pairs among all the pairs.

approaches:
  - Takes the share of the socks that are red.
  - Treats the colours of the pair as equally likely.
  - Labels the socks, and lists every pair.
  - Draws a tree diagram, and multiplies along a path.

common_errors:
  - Works as though the first sock were put back.
  - Takes a sock from the red ones, but not from the total.
  - Adds the two chances.

answer: "3/10"

hints:
  - Take one sock at a time. What is the chance that the first is red?
  - Suppose that the first sock is red. How many socks are left, and how many of them are red?
  - The first is red with chance $\frac{3}{5}$, and then the second with chance $\frac{2}{4}$. On a tree diagram, what do you do with the chances along a path?
