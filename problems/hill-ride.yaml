format: 1
id: hill-ride
title: Up the hill and back
kind: well-structured
topic: ratio # Prepares for average speed.
grade: 9
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  Three cyclists set off together. Each rides up a hill and back down the same road, without waiting for the others. Nobody knows how long the road is. Asha has an electric bike.

  | Rider | Speed up (km/h) | Speed down (km/h) |
  |---|--:|--:|
  | Asha | 20 | 20 |
  | Ben | 10 | 30 |
  | Cara | 15 | 30 |

  **In what order do they get back?** For each rider, find the one steady speed that would cover the whole ride, up and down, in the same time as they took.

solution: |
  Average speed is total distance divided by total time. Any length of road gives the same speeds, so take 30 km each way.

  - Asha: 1.5 h up and 1.5 h down, so 60 km in 3 h is 20 km/h
  - Ben: 3 h up and 1 h down, so 60 km in 4 h is 15 km/h
  - Cara: 2 h up and 1 h down, so 60 km in 3 h is 20 km/h

  They get back in the order Asha and Cara (tied), Ben. The mean of a rider's speeds wrongly puts Cara first and ties Asha and Ben: it ignores that the slower half takes longer.

rubric:
  - Sees that a rider spends longer at the slower speed.
  - Chooses a length or a letter for the road, and finds the time for each half.
  - Divides the total distance by the total time for each rider, and gives the order.
  - Shows or argues that the length of the road does not matter.

approaches:
  - Picks the rider with the highest speed, or the one who is first to the top.
  - Adds or averages each rider's two speeds.
  - Makes up a length for the road, and compares the total times.
  - Works out the minutes that each rider needs for a kilometre up and a kilometre down.
  - Weights each speed by the time spent at it.
  - Divides the total distance by the total time, with a number or a letter for the length.

common_errors:
  - Assumes that the two halves take the same time.
  - Says that nothing can be found without the length of the road.
  - Divides the length of one half by the time for both.
  - Divides speed by distance to find a time.

hints:
  - Does a rider spend as long going down as going up?
  - Make up a length for the road that is easy to divide by all the speeds. How long does each half of each ride take?
  - For each rider, divide the whole distance, up and down, by the whole time. Then check with another length of road.
