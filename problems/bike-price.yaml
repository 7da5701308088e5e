format: 1
id: bike-price
title: The price before the sale
kind: well-structured
topic: ratio # Practises reverse percentages.
grade: 9
minutes: 5
source: Model-written for StratL, and untried in class.

statement: |
  A shop takes 20% off the price of a bike. The bike now costs £192.

  **What did it cost before the sale?** Give your answer in pounds.

solution: |
  The sale price is 80% of the old price, so divide by the multiplier: $192 \div 0.8 = 240$.

  So the old price was £240.

rubric:
  - Sees that the percentage is of the old price, and not of the sale price.
  - Finds what share of the old price is left.
  - Divides by that share, or scales it up to the whole.

approaches:
  - Adds the percentage back on to the sale price.
  - Guesses an old price, takes the percentage off, and adjusts.
  - Finds a small part of the old price, and scales it up.
  - Divides the sale price by the multiplier.

common_errors:
  - Adds the percentage of the sale price back on.
  - Takes the percentage off again.
  - Divides by the share that was taken off.

answer: "£240"

hints:
  - The 20% was taken off the old price, not off £192. Is the old price more or less than £192?
  - Call the old price 100%. What percentage of it is left in the sale?
  - 80% of the old price is £192. Divide by 8 to find 10% of it, then build up to 100%.
