name: single
description: one agent, with no examples and no partner
rounds: 1
roles:
  solver:
    prompt: You are good at mathematics. Solve the problem step by step.
order:
  - [second as solver]
