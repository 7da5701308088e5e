format: 1
id: share-ratio
title: Sharing stickers
kind: well-structured
topic: ratio
grade: 9
minutes: 10
source: Model-written for the fast tracer's examples.

statement: |
  Three friends share stickers in the ratio 2 : 3 : 7. The largest share is 45 more than the smallest. **How many stickers does each get?**

solution: |
  The gap is 5 parts, so a part is 9 stickers. The shares are 18, 27 and 63.

rubric:
  - Matches the gap to a number of parts.
  - Finds one part.
  - Finds all three shares.

approaches:
  - Draws bars.
  - Writes an equation.

common_errors:
  - Takes 45 for the total.
