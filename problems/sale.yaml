format: 1
id: sale
title: Two price changes
kind: well-structured
topic: ratio # Prepares for percentage multipliers.
grade: 8
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  Four shops sold the same coat at the same price. Then each shop changed its price twice. Each percentage is of the price just before that change.

  | Shop | First change | Second change |
  |---|---|---|
  | A | down 20% | down 20% |
  | B | down 10% | down 30% |
  | C | up 20% | down 50% |
  | D | down 30% | down 10% |

  **Where is the coat cheapest now?** For each shop, find the single percentage change that would have done the same job. Then find a rule that works for any two changes.

solution: |
  Each change is a multiplier, and the rule is to multiply the multipliers. Neither the starting price nor the order matters.

  - A: $0.8 \times 0.8 = 0.64$, so down 36%
  - B: $0.9 \times 0.7 = 0.63$, so down 37%
  - C: $1.2 \times 0.5 = 0.6$, so down 40%
  - D: $0.7 \times 0.9 = 0.63$, so down 37%

  The coat is cheapest at C. Adding the percentages wrongly ties A, B and D as cheapest, and makes C the dearest.

rubric:
  - Takes the second change from the changed price, and not from the starting price.
  - Compares each final price with the starting price, for a single percentage and the cheapest shop.
  - Writes each change as a multiplier or a fraction of the price, and multiplies the two.

approaches:
  - Picks the shop with the biggest single cut, or rules out the one that raised its price.
  - Adds or averages the two percentages.
  - Makes up a starting price, and works through both changes.
  - Tries a second starting price, to see whether the answer stays the same.
  - Adds the percentages, then corrects for the percentage of a percentage.
  - Finds what fraction of the price each change leaves, and multiplies the fractions.

common_errors:
  - Takes both percentages from the starting price.
  - Thinks that making the bigger cut first gives a lower price.
  - Gives the percentage that is left as the percentage taken off.

hints:
  - Make up an easy starting price, and follow it through both changes in one shop.
  - The second percentage is of the new price. Compare the final price with the price that you started from.
  - Taking 20% off is the same as multiplying by $0.8$. Write every change like that. What single multiplier does the job of two?
