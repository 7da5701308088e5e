format: 1
id: two-counters
title: Two counters
kind: well-structured
topic: probability
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  A bag holds 5 red counters and 3 blue counters. You take two at random, without putting the first back. **What is the probability that they are the same colour?**

solution: |
  Both red: $5/8 \times 4/7 = 20/56$. Both blue: $3/8 \times 2/7 = 6/56$. Together: $26/56 = 13/28$.

rubric:
  - Changes the chances for the second counter.
  - Multiplies along each path.
  - Adds the two paths.

approaches:
  - Draws a tree.
  - Lists the pairs.

common_errors:
  - Acts as if the first counter were put back.
  - Adds along a path.
