format: 1
id: last-quiz
title: The last quiz
kind: well-structured
topic: statistics # Practises a missing value from a mean.
grade: 8
minutes: 5
source: Model-written for StratL, and untried in class.

statement: |
  Jo's marks in four quizzes are 12, 16, 9 and 11. After a fifth quiz, the mean of all five marks is 13.

  **What is Jo's mark in the fifth quiz?**

solution: |
  The five marks total $5 \times 13 = 65$. The first four total 48, and $65 - 48 = 17$.

  So the fifth mark is 17.

rubric:
  - Uses the mean to find the total of all the marks.
  - Adds up the marks that are known.
  - Subtracts one total from the other.

approaches:
  - Takes the new mean for the missing mark.
  - Guesses a mark, works out the mean, and adjusts.
  - Balances the distances above and below the mean.
  - Works backwards from the total.

common_errors:
  - Gives the mean as the missing mark.
  - Averages the old mean and the new mark, as though they counted equally.
  - Multiplies the mean by the number of known marks.

answer: "17"

hints:
  - How do you work out a mean? Try running those steps backwards.
  - If five marks have a mean of 13, what must they add up to?
  - All five marks add up to $5 \times 13$. Take away the total of the four that you know.
