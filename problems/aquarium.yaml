format: 1
id: aquarium
title: Filling an aquarium
kind: well-structured
topic: geometry # Practises the volume of a cuboid.
grade: 8
minutes: 5
source: Model-written for StratL, and untried in class.

statement: |
  An empty aquarium is a cuboid, 50 cm long, 30 cm wide and 40 cm high. Mia pours in 36 litres of water. A litre is 1000 cubic centimetres.

  ![The empty aquarium: 50 cm long, 30 cm wide and 40 cm high.](aquarium.ba504e7d77571b799c4a.svg)

  **How deep is the water?** Give your answer in centimetres.

solution: |
  The water's volume is 36000 cubic centimetres. The base has area $50 \times 30 = 1500$, and $36000 \div 1500 = 24$.

  So the water is 24 cm deep.

rubric:
  - Changes the litres into cubic centimetres.
  - Finds the area of the base.
  - Divides the water's volume by the area of the base.

approaches:
  - Guesses a depth, works out the volume, and adjusts.
  - Finds how much water a thin layer holds.
  - Finds what fraction of the aquarium is filled.
  - Divides the volume by the area of the base.

common_errors:
  - Leaves the volume in litres.
  - Adds the length and the width to find the base.
  - Gives the height of the empty space.

answer: "24 cm"

hints:
  - The water makes a cuboid too. Which of its measurements do you know already?
  - Change the litres into cubic centimetres. How much water would fill a layer 1 cm deep?
  - Each layer 1 cm deep holds $50 \times 30$ cubic centimetres. How many such layers make 36000?
