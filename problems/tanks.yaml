format: 1
id: tanks
title: Five water tanks
kind: invention
topic: algebra # Prepares for gradient.
grade: 7
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  The water in each of five tanks is rising or falling steadily. Someone started a stopwatch, then measured the depth in each tank twice.

  | Tank | First measurement | Second measurement |
  |---|---|---|
  | A | 50 cm at 2 min | 70 cm at 12 min |
  | B | 5 cm at 1 min | 35 cm at 11 min |
  | C | 22 cm at 1 min | 30 cm at 3 min |
  | D | 12 cm at 2 min | 32 cm at 6 min |
  | E | 60 cm at 2 min | 45 cm at 7 min |

  Invent **as many ways as you can** to give a tank one number that shows **how quickly its depth is changing, and in which direction**. In which tank is the water rising fastest?

solution: |
  The reference is the gradient, or rate of change: the change in depth divided by the change in time, negative when the water falls. Also acceptable: the change over any common length of time, or the minutes for each centimetre, with the direction shown.

  - A: 20 cm in 10 min, so 2 cm a minute
  - B: 30 cm in 10 min, so 3 cm a minute
  - C: 8 cm in 2 min, so 4 cm a minute
  - D: 20 cm in 4 min, so 5 cm a minute
  - E: -15 cm in 5 min, so -3 cm a minute

  The water rises fastest in D. The greatest depth picks A, the biggest rise picks B, and the second depth divided by its time picks C.

rubric:
  - Uses the change in depth, and not the depth itself.
  - Uses the time between the two measurements, and not the time on the stopwatch.
  - Divides one change by the other, or scales the changes to a common time, for one number a tank.
  - Tells falling from rising by the sign of the number.

approaches:
  - Picks the tank with the deepest water.
  - Subtracts the first depth from the second.
  - Picks the shortest time between measurements.
  - Divides a depth by the time on the stopwatch.
  - Draws depth against time, and looks for the steepest line.
  - Works out how much each depth would change in the same length of time.
  - Divides the change in depth by the change in time.

common_errors:
  - Assumes that every tank was empty when the stopwatch started.
  - Divides the change in depth by the second time alone.
  - Gives a falling tank the same number as a rising one.

hints:
  - Is the tank with the deepest water always the one that fills fastest?
  - For each tank, how much did the depth change? How long did that take?
  - Work out how much each depth changes in one minute. How could your number show that the water is falling?
