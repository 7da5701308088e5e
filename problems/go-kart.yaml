format: 1
id: go-kart
title: Too fast at the line?
kind: ill-structured
topic: algebra # Prepares for instantaneous rate of change.
grade: 11
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  A go-kart pulls away smoothly from rest. A video shows how far it has gone after each second.

  | Time (s) | Distance (m) |
  |---|--:|
  | 0 | 0 |
  | 1 | 1 |
  | 2 | 4 |
  | 3 | 9 |
  | 4 | 16 |
  | 5 | 25 |
  | 6 | 36 |

  It crosses a white line at exactly **4 seconds**. The speed limit at the line is **7.5 m/s**. The driver says that she kept to it, and the marshal says that she did not.

  **How fast was she going as she crossed the line?** Make the most convincing case that you can, and say what you assume.

solution: |
  The reference is the instantaneous rate of change: the value that average speeds approach as the interval shrinks. The table fits $d = t^2$. Assume that this also holds between the readings.

  - Over 1 s: 7 m/s just before the line, 9 m/s just after
  - Over 0.1 s: 7.9 m/s just before the line, 8.1 m/s just after
  - Over 0.01 s: 7.99 m/s just before the line, 8.01 m/s just after

  These close in on 8 m/s, so she was over the limit. The average up to the line is 4 m/s, and over the whole video it is 6 m/s: both are under the limit.

  Also acceptable: a tangent to the graph, an interval centred on the line, or an argument from steadily rising speed, with the assumption stated. The table alone does not prove the answer.

rubric:
  - Sees that the speed keeps changing, so that an average from the start will not do.
  - Finds average speeds just before and just after the line, and places the answer between them.
  - Uses a rule or a curve for the distance to try shorter intervals.
  - Names the value that the speeds close in on, and compares it with the limit.

approaches:
  - Divides the distance by the time, at the line or over the whole video.
  - Uses the second before the line, or the second after it.
  - Averages those two speeds, or uses an interval centred on the line.
  - Lists the speed for each second, and reads between them.
  - Draws the graph, and estimates its steepness at the line.
  - Finds a formula for the distance, and tries shorter and shorter intervals.
  - Uses a letter for the length of the interval, and lets it shrink.

common_errors:
  - Takes an average speed for the speed at one moment.
  - Reads a distance in the table as a speed.
  - Says that there is no speed at a single moment, because no time passes.

hints:
  - Is her speed the same all the time? Look at how far she goes in each second.
  - Find her average speed in the second before the line, and in the second after it. What does that tell you about her speed at the line?
  - Look for a rule that gives the distance from the time. Use it to try a shorter stretch of time.
  - Work out $(4.1^2 - 4^2) \div 0.1$. Then try an even shorter time, and watch what the speeds close in on.
