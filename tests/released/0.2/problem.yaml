format: 1
id: ours
title: Seats for a new country (2)
kind: ill-structured
topic: ratio
grade: 9
minutes: 15
source: After Kerrigan (2018), with the data used by Puech et al. (2025).
statement: |
  Six states have joined to make a new country. Its parliament has exactly **250 seats**, to be shared according to population.

  **How many seats should each state get?** Find a method, and explain why it is fair.

  | State | Population |
  |---|--:|
  | A | 1,646,000 |
  | B | 6,936,000 |
  | C | 154,000 |
  | D | 2,091,000 |
  | E | 685,000 |
  | F | 988,000 |
solution: |
  The reference is Hamilton's method. There are 12,500,000 people, so 50,000 people a seat. A state's quota is its population divided by that.

  - Quotas: A 32.92, B 138.72, C 3.08, D 41.82, E 13.70, F 19.76
  - Rounded down, they use 246 seats. The 4 left go to the largest remainders: A, D, F, B.
  - Seats: A 33, B 139, C 3, D 42, E 13, F 20
rubric:
  - Finds the people per seat, and the quotas.
  - Rounds the quotas down.
  - Hands out the leftover seats by remainder.
approaches:
  - Gives every state the same number of seats.
  - Turns each population into a percentage of the total, and takes that share of the seats.
  - Rounds each quota to the nearest whole number, then takes a seat away.
  - Rounds down, and gives the leftover seats to the largest or the smallest states.
  - Changes the number of people per seat until the rounded quotas add up.
common_errors:
  - Leaves fractions of a seat.
  - Rounds to the nearest whole number, and misses that this makes 251 seats.
