id: prize
title: Sharing a prize
kind: ill-structured
grade: 8
minutes: 10
source: Model-written, to test tracers.
statement: |
  A team wins £450. Noor worked 14 hours on its entry, Sam 10 and Kit 6.
  **How should they share the prize?** Explain why that is fair.
solution: |
  The reference is a share in proportion to the hours. They worked 30 hours, so an hour earns £15:
  Noor £210, Sam £150 and Kit £90. Any justified split that adds up to £450 is acceptable.
rubric:
  - Finds the total time.
  - Finds the money for one hour.
  - Gives three shares that add up.
approaches:
  - Shares equally.
  - Gives a fixed part to each, and the rest by the hours.
common_errors:
  - Gives shares that do not add up to the prize.
