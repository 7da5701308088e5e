format: 1
id: receipts
title: Lunch from two vans
kind: well-structured
topic: algebra # Prepares for simultaneous equations.
grade: 8
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  Two food vans sell wraps and juices. Each van has its own price for a wrap and its own price for a juice, with no special offers. You have four receipts.

  | Van | Wraps | Juices | Total |
  |---|--:|--:|--:|
  | Red | 2 | 3 | £10 |
  | Red | 4 | 1 | £15 |
  | Blue | 3 | 2 | £14 |
  | Blue | 2 | 4 | £16 |

  **Which van sells the cheaper wrap?** Find all four prices. Then look for a method that needs no guessing.

solution: |
  Each van gives a pair of simultaneous equations. The reference is elimination: scale one receipt until an item matches the other receipt, then subtract. Substitution is equivalent.

  - Red: 2 times the first receipt, minus the second, leaves 5 juices for £5. A wrap is £3.50 and a juice is £1.00.
  - Blue: 2 times the first receipt, minus the second, leaves 4 wraps for £12. A wrap is £3.00 and a juice is £2.50.

  So Blue sells the cheaper wrap. Dividing a van's takings by its items wrongly picks Red, and dividing them by its wraps picks Red.

rubric:
  - Sees that a van's prices must fit both of its receipts at once.
  - Scales or rearranges a receipt, so that it can be compared with the other.
  - Removes one item by subtracting or substituting, and finds the price of the other.
  - Puts that price back to find the remaining one, and compares the vans.

approaches:
  - Compares the totals.
  - Divides each total by the number of items, or by the number of wraps.
  - Guesses prices, checks them on both receipts, and adjusts.
  - Lists the prices that fit one receipt, and looks for a pair that fits the other.
  - Adds, subtracts or halves receipts to make simpler ones.
  - Doubles a receipt so that one item matches, then subtracts.
  - Writes equations with letters, and substitutes one into the other.

common_errors:
  - Assumes that a wrap and a juice cost the same.
  - Stops at prices that fit only one receipt, or tries only whole pounds.
  - Doubles the items on a receipt, but not its total.
  - Combines receipts from different vans.

hints:
  - Take one van at a time. Its prices must fit both of its receipts.
  - If someone bought twice everything on a receipt, what would they pay?
  - Double a van's first receipt, so that one item matches its second receipt. What is the difference between the two orders, and between their totals?
  - Once you know one price, put it back into a receipt to find the other.
