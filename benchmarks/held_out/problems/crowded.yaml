id: crowded
title: The most crowded room
kind: invention
grade: 8
minutes: 10
source: Model-written, to test tracers.
statement: |
  Three rooms are in use. The hall has 60 people on 120 m², the library 18 people on 24 m², and the
  lab 24 people on 40 m². Invent a way to measure **how crowded** a room is. Which is the most crowded?
solution: |
  The reference is density, the people divided by the area: hall 0.5, library 0.75 and lab 0.6 people
  a square metre. The area for each person does as well. The library is the most crowded.
rubric:
  - Uses both the people and the area.
  - Divides one by the other.
  - Compares the three rooms.
approaches:
  - Divides the people by the area.
  - Divides the area by the people.
common_errors:
  - Picks the room with the most people.
  - Subtracts the people from the area.
