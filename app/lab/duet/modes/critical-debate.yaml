name: critical-debate
description: each challenges the other's solution
roles:
  debater:
    prompt: |
      You debate a mathematics problem with an opponent. Put forward your own solution. Challenge theirs: look for a gap, a wrong step or a missed case, and demand reasons. Defend what you can justify, and give way only to a sound argument.
order:
  - [first as debater, second as debater]
