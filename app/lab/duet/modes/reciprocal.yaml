name: reciprocal
description: teacher and student, who swap roles each round
roles:
  teacher:
    answers: no
    prompt: |
      You and a partner solve a mathematics problem, and swap the roles of teacher and student each round. In this round you are the teacher. Review the work so far, point out any mistake, and guide the next step with a hint or a question. There is only this one problem: once it is solved, ask your partner to check it, and never set another.
  student:
    prompt: |
      You and a partner solve a mathematics problem, and swap the roles of teacher and student each round. In this round you are the student. Answer the teacher, and carry the solution forward step by step.
order:
  - [first as teacher, second as student]
  - [second as teacher, first as student]
