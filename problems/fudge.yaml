format: 1
id: fudge
title: The most chocolatey fudge
kind: invention
topic: geometry # Prepares for surface area to volume.
grade: 9
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  A sweet shop cuts plain fudge into cuboids. It dips each piece in chocolate, which leaves the same very thin coat all over it.

  | Piece | Length (cm) | Width (cm) | Height (cm) |
  |---|--:|--:|--:|
  | A | 2 | 2 | 2 |
  | B | 4 | 4 | 4 |
  | C | 4 | 2 | 1 |
  | D | 8 | 8 | 1 |

  Customers ask which kind **tastes most strongly of chocolate**. Invent **as many ways as you can** to give each piece a score for this. Each way must use all three measurements. Put the pieces in order, and explain what makes the difference.

  ![Piece A is a small cube, and B a bigger one. C is a short bar, and D a wide slab.](fudge.1ecc94950644f1e3d7cd.svg)

solution: |
  The reference is the ratio of surface area to volume: square centimetres of coat for each cubic centimetre of fudge. Also acceptable: its inverse (lowest wins), the coat on equal amounts of fudge, or chocolate's share of the piece for an assumed thin coat.

  - A: surface area 24, volume 8, ratio 3
  - B: surface area 96, volume 64, ratio 1.5
  - C: surface area 28, volume 8, ratio 3.5
  - D: surface area 160, volume 64, ratio 2.5

  From most to least chocolatey: C, A, D, B. Both size and shape matter: the bigger cube scores less than the smaller one. Surface area alone picks D, and surface area minus volume picks D. The least volume ties A and C, and the least height ties C and D.

rubric:
  - Measures the chocolate by the area of all the faces.
  - Sees that the amount of fudge matters too, and measures it by volume.
  - Divides one by the other, or compares equal amounts of fudge, for one score a piece.
  - Uses the scores to explain why a smaller or a flatter piece tastes more of chocolate.

approaches:
  - Picks the biggest, the smallest or the thinnest piece.
  - Adds or multiplies the three measurements.
  - Adds up the areas of the faces.
  - Subtracts the volume from the surface area.
  - Imagines each piece as small cubes, and counts those that have chocolate on them.
  - Takes enough small pieces to match a big one, and compares the chocolate.
  - Divides the surface area by the volume.

common_errors:
  - Takes the piece with most chocolate for the one that tastes most strongly of it.
  - Counts only the faces that can be seen.
  - Assumes that all cubes taste the same, because they have the same shape.

hints:
  - Imagine biting into each piece. What two things end up in your mouth?
  - The chocolate covers all six faces, and the fudge fills the inside. How can you measure each?
  - Find the surface area and the volume of each piece. How much coat does each cubic centimetre of fudge get?
