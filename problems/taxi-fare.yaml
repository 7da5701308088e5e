format: 1
id: taxi-fare
title: How far did the taxi go?
kind: well-structured
topic: algebra # Practises linear equations.
grade: 8
minutes: 5
source: Model-written for StratL, and untried in class.

statement: |
  A taxi charges £4 to start, and then £1.50 for each kilometre. Lena pays £25 for a ride.

  **How long is her ride?** Give your answer in kilometres.

solution: |
  For a ride of $d$ km, $4 + 1.5d = 25$. The distance costs £21, and $21 \div 1.5 = 14$.

  So the ride is 14 km long.

rubric:
  - Tells the charge that is paid once from the charge for each kilometre.
  - Takes the starting charge away from the fare.
  - Divides what is left by the charge for a kilometre.

approaches:
  - Guesses a distance, works out the fare, and adjusts.
  - Makes a table of distances and fares.
  - Works backwards from the fare.
  - Writes an equation, and solves it.

common_errors:
  - Leaves out the starting charge.
  - Adds the starting charge to the fare.
  - Pays the starting charge for every kilometre.

answer: "14 km"

hints:
  - Which part of the fare is paid only once, however far she goes?
  - Take the starting charge away. How much of the £25 pays for the distance?
  - The distance costs $25 - 4 = 21$ pounds. How many times does £1.50 go into that?
