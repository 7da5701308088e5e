format: 1
id: train-speed
title: Two trains
kind: well-structured
topic: ratio
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  Two trains start 350 km apart at 09:00 and travel towards each other, one at 60 km/h and the other at 80 km/h. **At what time do they meet, and how far has the slower train gone?**

solution: |
  The gap closes at 140 km/h, so they meet after $350 / 140 = 2.5$ hours, at 11:30. The slower train has gone 150 km.

rubric:
  - Adds the speeds.
  - Finds the time.
  - Finds the distance.

approaches:
  - Makes a table hour by hour.
  - Writes an equation.

common_errors:
  - Subtracts the speeds.
  - Reads 2.5 hours as 2 hours 50 minutes.
