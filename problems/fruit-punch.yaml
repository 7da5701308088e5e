format: 1
id: fruit-punch
title: A jug of fruit punch
kind: well-structured
topic: ratio # Practises sharing in a ratio.
grade: 8
minutes: 5
source: Model-written for StratL, and untried in class.

statement: |
  Fruit punch is made of juice and water in the ratio 3 : 5. Sam makes 1200 ml of punch.

  **How much water does Sam use?** Give your answer in millilitres.

solution: |
  There are 8 equal parts, so one part is $1200 \div 8 = 150$ ml. The water is $5 \times 150 = 750$ ml.

  So Sam uses 750 ml of water.

rubric:
  - Adds the parts of the ratio to find the parts in the whole.
  - Finds the size of one part.
  - Multiplies by the number of parts that are water.

approaches:
  - Splits the punch in half.
  - Scales both numbers of the ratio up until they make the total.
  - Draws a bar of equal parts.
  - Takes the water's fraction of the total.

common_errors:
  - Reads the ratio as a fraction of the whole.
  - Gives the amount of juice.
  - Divides the total by the water's parts alone.

answer: "750 ml"

hints:
  - Draw a bar with 3 equal boxes for juice and 5 for water. What does the whole bar stand for?
  - How many equal parts share the 1200 ml?
  - One part is $1200 \div 8$ ml. Work that out, then take as many parts as the water has.
