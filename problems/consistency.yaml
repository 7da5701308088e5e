format: 1
id: consistency
title: The most consistent striker
kind: invention
grade: 9
minutes: 15
topic: statistics # Prepares for variance.
source: After Kapur and Toh (2015), with the data used by Puech et al. (2025).

statement: |
  A football club wants to sign the **most consistent** of three strikers. Help it to decide: invent **as many ways as you can** to measure consistency. Each way must use all the data.

  Goals scored in the last five seasons:

  | Season | Mike | Dave | Ivan |
  |---|--:|--:|--:|
  | 1 | 13 | 12 | 14 |
  | 2 | 12 | 14 | 10 |
  | 3 | 15 | 16 | 18 |
  | 4 | 17 | 15 | 18 |
  | 5 | 13 | 13 | 15 |

solution: |
  Any justified measure is acceptable. The reference is the variance: the mean of the squared differences from a player's own mean. The lowest is the most consistent.

  - Mike: mean 14, sum of squares 16, variance 3.2
  - Dave: mean 14, sum of squares 10, variance 2
  - Ivan: mean 15, sum of squares 44, variance 8.8

  So Dave is the most consistent.

rubric:
  - Sees consistency, intuitively, as little variation.
  - "Compares each value with a baseline: a centre, or the season before."
  - Takes absolute or squared differences, so that they do not cancel.
  - Combines the differences into one score for each player.

approaches:
  - Compares totals, means, medians or modes.
  - Takes the range, from the best season to the worst.
  - Draws each player's goals over time, and looks for the flattest line.
  - Counts the seasons at or near the mean.
  - Adds up the changes from one season to the next.
  - Adds up or averages the distances from the mean.
  - Squares the distances from the mean.

common_errors:
  - Takes the highest scorer for the most consistent.
  - Adds signed differences from the mean, which always come to zero.
  - Uses only the best and the worst season.
