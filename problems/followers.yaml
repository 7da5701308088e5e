format: 1
id: followers
title: Two new channels
kind: ill-structured
topic: algebra # Prepares for exponential growth.
grade: 10
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  Maya and Noah each run a video channel. They count their followers once a week.

  | Week | Maya | Noah |
  |---|--:|--:|
  | 0 | 80 | 16 |
  | 1 | 101 | 25 |
  | 2 | 119 | 35 |
  | 3 | 141 | 55 |
  | 4 | 160 | 81 |

  A sponsor will back the channel that has more followers in **week 8**.

  **How many followers do you expect each to have by then?** Try more than one method, and explain which you trust most.

solution: |
  The reference contrasts linear and exponential growth. One channel gains a nearly constant amount, and the other grows by a nearly constant factor.

  - Maya gains about 20 a week: $80 + 20n$ in week $n$, or 240 in week 8.
  - Noah grows about 1.5 times a week: $16 \times 1.5^n$, or about 410 in week 8.

  So expect Noah to lead, from week 7. Carrying on his mean weekly gain gives only 146, and his latest gain gives only 185; both pick Maya.

  Also acceptable: a nearby factor, or gains that keep increasing, if checked against the table; and a reasoned warning that such growth cannot last.

rubric:
  - Sees that Maya's weekly gains are roughly steady, while Noah's keep growing.
  - Compares Noah's weeks by dividing or by percentages, and finds a roughly steady factor.
  - Applies that factor again and again, each time to the latest count.
  - Predicts both counts, and justifies each method by its fit to the table.

approaches:
  - Picks the channel with more followers now, or the one that has gained more.
  - Doubles the latest counts, because twice as many weeks will have passed.
  - Carries on the mean weekly gain, or the latest gain.
  - Sketches both graphs, and extends them by eye.
  - Looks at how the gains grow, and carries that on.
  - Finds roughly how long Noah's count takes to double.
  - Finds a typical weekly percentage or factor, and applies it repeatedly.

common_errors:
  - Uses the same kind of rule for both channels without checking it.
  - Takes every week's percentage from the same count.
  - Multiplies the factor by the number of weeks.
  - Rejects a pattern because it does not fit exactly.

hints:
  - Work out how many followers each channel gains from week to week. What do you notice?
  - When the gains keep growing, try dividing each week's count by the count of the week before.
  - Decide for each channel whether it adds about the same amount each week, or multiplies by about the same number. Carry that on, a week at a time, to week 8.
