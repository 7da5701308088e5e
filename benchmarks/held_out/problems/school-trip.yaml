id: school-trip
title: Coaches for a trip
kind: well-structured
grade: 8
minutes: 10
source: Model-written, to test tracers.
statement: |
  143 students and 12 teachers go on a trip. A coach has 48 seats, and costs £320.
  **What do the coaches cost in all?**
solution: |
  There are 155 people. 155 / 48 is about 3.23, so 4 coaches are needed. They cost 4 × 320 = £1,280.
rubric:
  - Finds the number of people.
  - Divides, and rounds up.
  - Multiplies by the price.
approaches:
  - Adds coaches until everyone has a seat.
common_errors:
  - Rounds the number of coaches down.
  - Forgets the teachers.
