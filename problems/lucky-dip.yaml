format: 1
id: lucky-dip
title: The best lucky dip
kind: invention
topic: probability # Prepares for expected value.
grade: 9
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  A stall has four lucky-dip bags. You take a ticket without looking, win the tokens shown on it, and put it back. Every go costs the same.

  The table shows how many tickets of each kind are in each bag.

  | Bag | 0 tokens | 2 tokens | 5 tokens | 20 tokens |
  |---|--:|--:|--:|--:|
  | A | 9 | 0 | 0 | 1 |
  | B | 1 | 3 | 1 | 0 |
  | C | 4 | 1 | 5 | 0 |
  | D | 12 | 2 | 5 | 1 |

  You want to collect lots of tokens. Invent **as many ways as you can** to give each bag a score for **how good it is to play**. Each way must take every ticket into account. Which bag would you choose?

solution: |
  The reference is the expected value: multiply each prize by its probability, and add. This equals the tokens in the bag divided by its tickets. Also acceptable: the likely winnings over the same number of goes, or a justified score that uses prizes and chances and allows for risk.

  - A: 20 tokens on 10 tickets, so 2 a go
  - B: 11 tokens on 5 tickets, so 2.2 a go
  - C: 27 tokens on 10 tickets, so 2.7 a go
  - D: 49 tokens on 20 tickets, so 2.45 a go

  So C is best in the long run. The chance of the top prize picks A, the chance of any prize picks B, and the total of the tokens picks D.

rubric:
  - Sees that both the size of a prize and its chance matter.
  - Allows for the different numbers of tickets in the bags, blanks included.
  - Weights each prize by its chance, or by how many tickets show it.
  - Combines these into one score for each bag, and reads it as winnings over many goes.

approaches:
  - Picks the bag with the best chance of the top prize.
  - Counts the winning tickets, or finds the chance of winning anything.
  - Takes the most common ticket or the middle ticket in each bag.
  - Adds up all the tokens in each bag.
  - Imagines the same large number of goes at each bag, and totals the winnings.
  - Divides the tokens in a bag by its number of tickets.
  - Multiplies each prize by its probability, and adds.

common_errors:
  - Leaves out the tickets that win nothing.
  - Averages the prizes as though they were equally likely.
  - Rejects a score because no single ticket pays that amount.

hints:
  - Would you rather have a small chance of a big prize, or a big chance of a small one? A good score uses both the prize and the chance.
  - Imagine 100 goes at one bag. About how often would each kind of ticket come out?
  - Add up all the tokens in a bag. Then share them out over all of its tickets, even those that win nothing.
