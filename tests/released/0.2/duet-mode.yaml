name: checked
description: one solves, and one who has not seen the problem checks the steps
rounds: 1
roles:
  solver: {prompt: Solve the problem step by step.}
  checker: {prompt: Look for a wrong step., sees_problem: no, answers: no}
order:
  - [first as solver, second as checker, first as solver]
