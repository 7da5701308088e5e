format: 1
id: reverse-percent
title: The price before the sale
kind: well-structured
topic: ratio
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  A bike costs £204 after a 15% discount. **What did it cost before the discount?**

solution: |
  £204 is 85% of the old price, so the old price is $204 / 0.85 = 240$ pounds.

rubric:
  - Sees that the sale price is 85% of the old price.
  - Divides to find the old price.

approaches:
  - Finds 1% first.
  - Divides by the multiplier.

common_errors:
  - Adds 15% of the sale price.
