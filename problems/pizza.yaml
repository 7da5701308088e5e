format: 1
id: pizza
title: Three pizzas
kind: ill-structured
topic: geometry # Prepares for the area of a circle.
grade: 7
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  Three pizzas cost the same and are equally thick.

  | Pizza | Size | Distance around the edge |
  |---|---|---|
  | Round | 20 cm across | about 63 cm |
  | Square | 19 cm by 19 cm | 76 cm |
  | Rectangle | 28 cm by 10 cm | 76 cm |

  **Which gives you the most to eat, and which the least?** You do not need a special formula for the round one: find your own ways to estimate how much there is, and get as close as you can.

  ![The round pizza, 20 cm across.](pizza.5a57df6b4806d7b243e0.svg)

solution: |
  The concept is the area of a circle. The reference cuts it into thin slices and lays them top to tail. They make nearly a rectangle, half the edge long and one radius high.

  - Round: about $31.5 \times 10 = 315$ square centimetres ($\pi r^2$ gives 314)
  - Square: 361 square centimetres
  - Rectangle: 280 square centimetres

  From most to least: Square, Round, Rectangle. The square that fits around the round pizza has area 400 and the one inside has 200, which cannot settle the order. The distance around the edge ties Square and Rectangle, and puts Round last.

  Also acceptable: counting grid squares, trimming corners or any other reasoned estimate that is close enough to settle the order.

rubric:
  - Compares areas, and not widths or edges, and finds them for the two straight-sided pizzas.
  - Estimates or bounds the round pizza with shapes whose areas are known.
  - Improves the estimate with smaller pieces, such as grid squares, cut corners or thin slices.
  - Reaches a reasoned figure for the round pizza, and orders all three.

approaches:
  - Compares the widths, or the distances around the edge.
  - Treats the round pizza as the square that fits around it.
  - Bends the round edge into a square, and finds that square's area.
  - Goes halfway between a square outside the circle and a square inside it.
  - Starts from the outside square, and cuts off its corners.
  - Draws the circle on a grid, and counts squares.
  - Cuts the circle into slices, and adds them as triangles or lays them top to tail.

common_errors:
  - Thinks that a longer edge always means more pizza.
  - Uses the whole width as the length of a slice.
  - Forgets to halve when finding the area of a triangle.

hints:
  - 'What matters when you are hungry: the edge, or the space inside it? Start with the pizzas that have straight sides.'
  - Draw the round pizza to scale on squared paper. Which shapes that you know fit inside it, or around it?
  - Cut the round pizza into thin slices, and lay them top to tail. They make nearly a rectangle. How long is it, and how high?
