format: 1
id: unfinished
title: The bell stops play
kind: ill-structured
topic: probability # Prepares for tree diagrams.
grade: 10
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  Three pairs of friends are each playing a game for a bag of **48 sweets**. They toss a fair coin: heads gives one player a point, and tails gives the other a point. The first to reach the target wins the whole bag.

  The bell rings, and the games can never be finished.

  | Game | Target | Leader's points | Other player's points |
  |---|--:|--:|--:|
  | A | 3 | 2 | 1 |
  | B | 10 | 9 | 8 |
  | C | 4 | 2 | 1 |

  **How should each pair share its sweets?** Find one method for all three games, and explain why it is fair.

solution: |
  The reference shares the sweets by each player's chance of winning, found with a tree diagram of the tosses to come: multiply along each path, and add the leader's paths. Only the points still needed matter.

  - A: the leader needs 1 and the other 2; chance 3/4; shares 36 and 12
  - B: the leader needs 1 and the other 2; chance 3/4; shares 36 and 12
  - C: the leader needs 2 and the other 3; chance 11/16; shares 33 and 15

  Sharing by the lead treats A, B and C alike. Sharing by points scored treats A and C alike, though their leaders' chances differ.

  Another rule is acceptable if it is applied to every game, and defended against these comparisons.

rubric:
  - Looks at the points that each player still needs, and not only at those scored.
  - Lists or draws the ways in which a game could go on.
  - Allows for short endings being likelier than long ones, and finds each player's chance.
  - Shares the sweets in proportion to the chances.

approaches:
  - Splits each bag equally, or gives it all to the leader.
  - Gives the leader a bonus for the lead.
  - Shares in proportion to the points scored.
  - Shares by the points still needed, giving more to the player who needs fewer.
  - Lists the possible endings, and counts those that each player wins.
  - Works backwards from a level score, averaging the shares after heads and after tails.
  - Draws a tree of the remaining tosses, and adds up the chances of its paths.

common_errors:
  - Treats endings of different lengths as equally likely.
  - Adds the chances along a path, where they should be multiplied.
  - Thinks that the next toss favours the player who is ahead, or the one who is behind.

hints:
  - How many more points does each player need? Are any of the games alike?
  - Imagine that a game went on. Draw a tree of the tosses, and stop each branch when someone wins.
  - Each toss halves the chance of a path. Add up the chances of the paths on which the leader wins, and take that share of the sweets.
