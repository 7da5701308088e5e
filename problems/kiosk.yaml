format: 1
id: kiosk
title: Sales and the weather
kind: invention
topic: statistics # Prepares for covariance and correlation.
grade: 11
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  A park kiosk wants to know which of its products **follows the temperature most closely**, and which least. Selling less as it gets warmer counts as following it too.

  Invent **as many ways as you can** to give each product a score for this. Each way must use all five days in the table.

  | Temperature (°C) | Juices sold | Lollies sold | Soups sold |
  |---|--:|--:|--:|
  | 16 | 10 | 10 | 50 |
  | 18 | 40 | 20 | 30 |
  | 20 | 20 | 40 | 40 |
  | 22 | 30 | 30 | 10 |
  | 24 | 50 | 50 | 20 |

solution: |
  Any justified score that pairs each day's sales with its temperature is acceptable, such as one that compares ranks. The reference is the covariance: for each day, multiply the temperature's difference from its mean by the sales' difference from theirs, then average. The sign gives the direction. Dividing by both standard deviations gives the correlation.

  The mean temperature is 20. Every product has mean sales of 30 and the same spread, so the covariances can be compared.

  - Juices: covariance 28, correlation 0.7
  - Lollies: covariance 36, correlation 0.9
  - Soups: covariance -32, correlation -0.8

  From closest to least close: Lollies, Soups, Juices. Comparing only the warmest and coolest days ties Juices and Lollies.

rubric:
  - Pairs each day's sales with its temperature, and sees that a link can be rising or falling.
  - Compares both temperature and sales with a baseline, such as their means or their ranks.
  - Gives each day a value that shows whether the two agree, and by how much.
  - Combines the days into one score for each product, and tells its strength from its direction.

approaches:
  - Compares the totals, means or ranges of the sales.
  - Subtracts the sales on the coolest day from those on the warmest.
  - Counts how often sales rise when the temperature rises.
  - Divides each day's sales by its temperature, and looks for a steady result.
  - Plots sales against temperature, and adds up the distances from a straight line.
  - Ranks the days by temperature and by sales, and adds up the gaps between the ranks.
  - Multiplies each day's two differences from the means, and adds up the products.

common_errors:
  - Looks at the spread of the sales alone, and ignores the temperature.
  - Takes falling sales to mean that there is no link.
  - Adds signed differences from the mean, which always come to zero.

hints:
  - Sketch each product's sales against the temperature. What would the sketch look like if sales followed it perfectly?
  - Mark each day as warmer or cooler than the mean, and its sales as higher or lower than their mean. When do the two agree?
  - For each day, multiply the temperature's difference from its mean by the sales' difference from theirs. What does the sign tell you? How could you combine the five days?
