format: 1
id: film-night
title: Seats for film night
kind: ill-structured
topic: statistics # Prepares for stratified estimates.
grade: 10
minutes: 15
source: Model-written for StratL, and untried in class.

statement: |
  A school is planning a film night for its pupils. The hall has **320 seats**. The organisers picked some pupils at random from each part of the school, and asked whether they would come.

  | Part of the school | Pupils | Asked | Said yes |
  |---|--:|--:|--:|
  | Lower | 300 | 20 | 16 |
  | Middle | 200 | 30 | 15 |
  | Upper | 100 | 50 | 10 |

  **How many pupils should they expect, and is the hall big enough?** Try more than one method, and explain which you trust most.

solution: |
  The reference is a stratified estimate: scale up each part of the school by its own share of yes answers, then add.

  - Lower: 80% of 300 is 240
  - Middle: 50% of 200 is 100
  - Upper: 20% of 100 is 20

  Expect about 360 pupils, so the hall is probably too small. Pooling the answers gives 41% of 600, or 246, because the least keen part was asked most. The plain mean of the percentages gives 50%, or 300. Both suggest that the hall is big enough.

  Also acceptable: a range around the estimate, since few pupils were asked in the largest part, or a reasoned allowance for pupils who say yes and stay away.

rubric:
  - Sees that the pupils who were asked do not mirror the make-up of the school.
  - Finds the share who said yes in each part separately.
  - Weights each share by the size of its part, and adds the results to judge the hall.

approaches:
  - Adds up the pupils who said yes.
  - Pools all the answers, and takes that share of the whole school.
  - Averages the three percentages, and takes that share of the whole school.
  - Trusts only the part in which most pupils were asked, or only the largest part.
  - Works out how many pupils each answer stands for.
  - Scales up each part separately, and adds the results.

common_errors:
  - Divides the yes answers by all the pupils in the part, and not by those who were asked.
  - Gives the three parts equal weight, though they differ in size.
  - Treats the estimate as an exact count.

hints:
  - Compare the Pupils column with the Asked column. Do the pupils who were asked look like the whole school?
  - Take one part of the school at a time. What share of those who were asked said yes?
  - In the lower school, $\frac{16}{20}$ said yes. Take that share of its 300 pupils. Do the same for the other parts, and add.
