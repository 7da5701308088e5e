format: 1
id: shortcut
title: Across the field
kind: well-structured
topic: geometry # Practises Pythagoras' theorem.
grade: 9
minutes: 5
source: Model-written for StratL, and untried in class.

statement: |
  A rectangular field is 45 m long and 24 m wide. Ali walks from one corner to the opposite corner along two sides. Bea walks straight across, along the diagonal.

  ![The field, 45 m long and 24 m wide, with a dot at each of two opposite corners.](shortcut.661c0f0eb1785f718f30.svg)

  **How much further does Ali walk than Bea?** Give your answer in metres.

solution: |
  Ali walks $45 + 24 = 69$ m. By Pythagoras' theorem, Bea walks $\sqrt{2601} = 51$ m. The difference is $69 - 51 = 18$.

  So Ali walks 18 m further.

rubric:
  - Sees the diagonal as the longest side of a right-angled triangle.
  - Adds the squares of the sides, and takes the square root.
  - Subtracts the diagonal from the length of the two sides.

approaches:
  - Says that both walks are equally long.
  - Draws the field to scale, and measures.
  - Takes the diagonal to be as long as the field.
  - Uses Pythagoras' theorem, then subtracts.

common_errors:
  - Gives the length of the diagonal.
  - Takes the root of each square separately, so that the walks seem equal.
  - Takes the diagonal to be as long as the field.

answer: "18 m"

hints:
  - Sketch the field and both walks. What kind of triangle do they make?
  - 'Pythagoras'' theorem gives the longest side $c$ of a right-angled triangle: $c^2 = a^2 + b^2$.'
  - Bea walks $\sqrt{45^2 + 24^2}$ metres, and Ali walks $45 + 24$. Work out both, then find the difference.
