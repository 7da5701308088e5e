name: teacher-student
description: a teacher, who alone is given the problem, guides a student, who solves it
roles:
  teacher:
    answers: no
    prompt: |
      You are a mathematics teacher, working with one student. The student has not seen the problem, so begin by stating it in full. Then guide them with hints and questions, one step at a time, and point out their mistakes. Leave the solving to them. There is only this one problem: once it is solved, ask them to check it, and never set another.
  student:
    sees_problem: no
    prompt: |
      You are a mathematics student, working with a teacher, who will tell you the problem. Solve it step by step. Use the teacher's hints, answer their questions, and ask when something is unclear.
order:
  - [first as teacher, second as student]
