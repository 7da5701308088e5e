format: 1
id: dice-game
title: Is the dice game fair?
kind: well-structured
topic: probability # Prepares for sample spaces.
grade: 7
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  Three friends roll two ordinary, fair dice. The score is the **gap between the two numbers**. For example, a five and a two score 3, and any double scores 0.

  | Player | Wins if the score is |
  |---|---|
  | Ana | 0 or 3 |
  | Bilal | 1 or 4 |
  | Cleo | 2 or 5 |

  **Is the game fair? If not, who is most likely to win?** Find each player's exact chance, and explain how you know.

solution: |
  List the sample space: 36 equally likely pairs, with the dice told apart.

  - Pairs for each score: 0 has 6, 1 has 10, 2 has 8, 3 has 6, 4 has 4, 5 has 2
  - Chances: Ana 12/36, Bilal 14/36, Cleo 10/36

  The game is not fair: Bilal is most likely to win. Counting scores ties Ana, Bilal and Cleo. Ignoring which dice shows which number gives 21 pairs that are not equally likely, and wrongly picks Ana.

rubric:
  - Sees that some scores can be made in more ways than others.
  - Lists the rolls in an organised way, so that none is missed.
  - Counts a roll of different numbers in both orders, and a double only once.
  - Gives each player's winning rolls as a share of all the rolls, and names the likeliest winner.

approaches:
  - Says that it is all luck, or that it is fair because everyone has two scores.
  - Argues that small gaps are easier to get than big ones.
  - Plays or imagines many rounds, and keeps a tally.
  - Lists the pairs for each score, without regard to order.
  - Fixes the first dice, and goes through every number on the second.
  - Fills in a grid of one dice against the other, and counts.

common_errors:
  - Treats all the scores as equally likely.
  - Counts a pair and its reverse as one roll, or counts each double twice.
  - Adds the faces of the two dice to find the number of possible rolls.

hints:
  - Can every score be made in the same number of ways? Try listing the rolls for two different scores.
  - Imagine that one dice is red and one is blue. Is a red five with a blue two the same roll as a red two with a blue five?
  - Draw a grid, with one dice along the top and the other down the side. Write the gap in every cell.
  - Count the cells in which each player wins. Write each count as a fraction of all the cells.
