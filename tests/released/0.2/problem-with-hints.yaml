format: 1
id: sum
title: A sum
kind: well-structured
grade: 8
minutes: 5
source: Made for a test.
statement: What is $412 + 305$?
solution: Work it out.
rubric:
  - Finds the operation.
  - Carries it out.
answer: '717'
hints:
  - Begin with the hundreds.
  - Then add the ones.
