format: 1
id: logo
title: Copies of a logo
kind: invention
topic: geometry # Prepares for similarity.
grade: 8
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  A club's logo is a triangle. Four printers have made copies of it. The club does not mind how big a copy is, but it should **not look stretched or squashed**.

  | Triangle | Short side (cm) | Middle side (cm) | Long side (cm) |
  |---|--:|--:|--:|
  | Logo | 4 | 6 | 8 |
  | A | 8 | 10 | 12 |
  | B | 22 | 30 | 40 |
  | C | 5 | 6 | 8 |
  | D | 10 | 15 | 20 |

  Invent **as many ways as you can** to score how well a copy keeps the logo's shape. Each way must use all three sides. Put the copies in order, from best to worst.

  ![The logo, with sides of 4 cm, 6 cm and 8 cm.](logo.b44afd4594b084a24c66.svg)

solution: |
  The concept is similarity: a true copy has the same scale factor on every side. Any justified score that does not depend on size is acceptable, such as one that compares angles, or each side's share of the perimeter. The reference divides a copy's largest scale factor by its smallest. The lowest is best. To the nearest hundredth:

  - A: factors 2, 1.67, 1.5; score 1.33
  - B: factors 5.5, 5, 5; score 1.1
  - C: factors 1.25, 1, 1; score 1.25
  - D: factors 2.5, 2.5, 2.5; score 1

  From best to worst: D, B, C, A. Only D is similar to the logo. Looking for an equal amount added to each side picks A, and looking for the smallest change picks C.

rubric:
  - Tells shape from size, and compares matching sides.
  - Compares lengths by dividing, and not by subtracting.
  - Sees that a true copy has the same multiplier on every side, or the same ratios between its sides.
  - Turns the mismatch into one score for each copy, and orders the copies.

approaches:
  - Adds up how far each side is from the logo's.
  - Checks whether the same amount was added to every side, or whether the gaps between sides match.
  - Draws the triangles, and compares their look or their angles.
  - Divides each triangle's sides by its short side, or by its perimeter.
  - Shrinks each copy until one side matches the logo, and measures how far out the others are.
  - Finds the multiplier for each side, and subtracts the smallest from the largest.
  - Divides the largest multiplier by the smallest.

common_errors:
  - Thinks that adding the same length to every side keeps the shape.
  - Accepts only whole numbers as multipliers.
  - Uses a score that counts against a copy just for being big.

hints:
  - Sketch the logo and a copy. What happens to each side when you zoom in on a picture?
  - For each copy, work out what each side of the logo was multiplied by.
  - What would the three multipliers of a perfect copy look like? Turn the mismatch between the largest and the smallest into one number, which does not grow just because a copy is big.
