format: 1
id: paint
title: The darkest blue
kind: invention
topic: ratio # Prepares for ratio as a measure.
grade: 7
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  A shop makes shades of blue by stirring together tins of dark blue paint and white paint. All the tins are the same size.

  | Mix | Tins of blue | Tins of white |
  |---|--:|--:|
  | A | 12 | 8 |
  | B | 1 | 1 |
  | C | 6 | 2 |
  | D | 3 | 2 |
  | E | 7 | 3 |

  Mixes A and D come out exactly the same shade.

  The shop wants to label each mix with a number that shows **how dark it is**. Invent **as many ways as you can** to work out such a number. Which mix is the darkest?

solution: |
  The reference is a ratio: blue as a share of the whole mix. Also acceptable: blue for each tin of white, white for each tin of blue (lowest is darkest), or scaling the mixes to the same amount of one colour.

  - Share of blue: A 60%, B 50%, C 75%, D 60%, E 70%
  - From darkest to lightest: C, E, A and D (tied), B

  The most blue picks A, and the least white picks B. Blue minus white ties A, C and E, and gives different numbers to A and D, which are the same shade.

rubric:
  - Sees that the shade depends on both the blue and the white.
  - Sees that making more of the same recipe keeps the shade, or that subtracting fails on the matching mixes.
  - Compares mixes by dividing, or by scaling them to a common amount.
  - Gives every mix one number in the same way, and uses it to pick the darkest.

approaches:
  - Counts only the tins of blue, or only the tins of white.
  - Adds up all the tins in a mix.
  - Subtracts the white from the blue.
  - Sorts the mixes by whether they have more or less than twice as much blue as white.
  - Repeats each recipe until the mixes have the same amount of white, or the same total.
  - Divides the blue by the white.
  - Finds the fraction or percentage of the mix that is blue.

common_errors:
  - Thinks that a bigger batch must be darker.
  - Thinks that adding a tin of each colour never changes the shade.
  - Divides the white by the blue, and takes the highest result for the darkest.

hints:
  - Two of the mixes are the same shade. Does your method give them the same number?
  - If you make twice as much of a recipe, what changes, and what stays the same?
  - For each mix, count all the tins. What fraction of them is blue?
