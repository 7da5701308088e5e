format: 1
id: egg-scanner
title: Which beep to believe
kind: well-structured
topic: probability # Prepares for conditional probability.
grade: 11
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  Three farms each pass all their eggs through a scanner, which should beep when an egg is cracked. None of the scanners is perfect.

  | Farm | Eggs that are cracked | Cracked eggs that get a beep | Good eggs that get a beep |
  |---|--:|--:|--:|
  | A | 5% | 95% | 5% |
  | B | 25% | 90% | 20% |
  | C | 20% | 60% | 5% |

  At each farm, the scanner has just beeped at an egg.

  **Which of these three eggs is most likely to be cracked?** Find the chance for each, and explain your method.

solution: |
  The concept is conditional probability (Bayes' rule): of all the eggs that get a beep, find the share that are cracked. Imagine 400 eggs at each farm.

  - A: beeps for 19 of 20 cracked and 19 of 380 good; 19/38 is 50%
  - B: beeps for 90 of 100 cracked and 60 of 300 good; 90/150 is 60%
  - C: beeps for 48 of 80 cracked and 16 of 320 good; 48/64 is 75%

  So the egg at C is most likely to be cracked. The beep rate for cracked eggs picks A, overall accuracy picks A, and the share of cracked eggs picks B. The lowest beep rate for good eggs ties A and C.

rubric:
  - Tells the chance that a cracked egg gets a beep from the chance that a beeped egg is cracked.
  - Uses how common cracks are to find how many eggs are cracked and get a beep.
  - Finds how many eggs are good and still get a beep.
  - Divides the cracked eggs with a beep by all the eggs with a beep, and compares the farms.

approaches:
  - Reads off the percentage of cracked eggs that get a beep.
  - Picks the farm where cracks are most common, or where good eggs get a beep least often.
  - Subtracts or divides the two beep rates.
  - Works out how often each scanner is right overall.
  - Multiplies the share of cracked eggs by their beep rate, and stops there.
  - Imagines a batch of eggs, and sorts it into a table or a tree.
  - Compares the true beeps with all the beeps.

common_errors:
  - Ignores how common cracked eggs are.
  - Takes the false alarm rate as a percentage of all the eggs.
  - Divides by all the eggs, and not by those that got a beep.

hints:
  - A beep can happen for two different reasons. What are they?
  - Imagine 400 eggs at one farm. How many are cracked, and how many are good?
  - How many of the cracked eggs get a beep? How many of the good ones do?
  - For each farm, divide the cracked eggs that get a beep by all the eggs that get a beep.
