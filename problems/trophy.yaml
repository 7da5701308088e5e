format: 1
id: trophy
title: One trophy, three winners
kind: invention
topic: statistics # Prepares for standard scores.
grade: 10
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  A school held three contests, each with five entrants and its own way of giving points. There is only one trophy. It goes to the winner who **stood out most** in their own contest.

  Who should get it? Invent **as many ways as you can** to measure how much a winner stands out. Each way must use all five scores in the contest.

  | Place | Baking | Coding | Drawing |
  |---|--:|--:|--:|
  | Winner | 90 | 55 | 67 |
  | Second | 84 | 45 | 61 |
  | Third | 82 | 40 | 59 |
  | Fourth | 78 | 35 | 58 |
  | Fifth | 66 | 25 | 55 |

solution: |
  Any justified measure is acceptable, above all one that is changed neither by doubling a contest's points nor by raising them all by the same amount. The reference is the standard score (z-score): the winner's distance above the mean, divided by the standard deviation of the contest's scores. The range or the mean distance from the mean may stand in for the standard deviation.

  - Baking: mean 80, winner 10 above, standard deviation 8, standard score 1.25
  - Coding: mean 40, winner 15 above, standard deviation 10, standard score 1.5
  - Drawing: mean 60, winner 7 above, standard deviation 4, standard score 1.75

  So the trophy goes to the winner in Drawing. The highest score picks Baking. The lead over second place picks Coding, the distance above the mean picks Coding, and the ratio to the mean picks Coding.

rubric:
  - Sees that points from different contests cannot be compared directly.
  - Compares each winner with a centre of their own contest.
  - Measures how spread out each contest's scores are.
  - Divides the winner's distance from the centre by the spread, for one score each.

approaches:
  - Picks the highest score.
  - Takes the winner's lead over second place, or adds up the leads over everyone.
  - Subtracts the contest's mean or median from the winner's score.
  - Gives the winner's score as a percentage of the contest's mean or total.
  - Compares the winner's lead with the gaps between the other entrants.
  - Divides the distance above the mean by the range.
  - Divides the distance above the mean by a typical distance from the mean.

common_errors:
  - Assumes that a point is worth the same in every contest.
  - Pools the three contests into one mean.
  - Takes the contest with the widest spread for the one whose winner stands out most.

hints:
  - Is a point worth the same in every contest? Mark each contest's scores on a number line.
  - How far is each winner above a typical score in their own contest?
  - A lead counts for more when the scores are bunched together. Measure how spread out each contest is. How many of those spreads is its winner above the mean?
