"""The formats that only people, or other tools, write."""

TYPED = {
    "persona.yaml": """\
name: rounder
description: Rounds too early.
behaviour: You are quick, and you dislike decimals.
misconception: Rounds every mean to a whole number.
""",
    "duet-mode.yaml": """\
name: checked
description: one solves, and one who has not seen the problem checks the steps
rounds: 1
roles:
  solver: {prompt: Solve the problem step by step.}
  checker: {prompt: Look for a wrong step., sees_problem: no, answers: no}
order:
  - [first as solver, second as checker, first as solver]
""",
    "duet-problems.csv": """\
problem,answer,level,subject
What is half of 2?,1,1,Algebra
What is half of 4?,2,2,Algebra
""",
    "class-list.csv": "First name;Last name\nZoé;Exemple\nJörg;Beispiel\nSam;Sample\n",
    "labelled-replies.jsonl": """\
{"context": [{"role": "student", "text": "is it 5"}], "reply": "#hint", "direction": "scaffolding"}
{"context": [{"role": "student", "text": "it is 15"}], "reply": "#hint", "direction": "rigor"}
""",
    "class-list-with-covariates.csv": """\
Name,prior
Ann Example,4.5
Ben Sample,3
Pia Placeholder,5
Tom Test,2
Eva Exemple,4
Kai Beispiel,2.5
Lou Specimen,6
Max Muster,3.5
""",
    "other-tool/outcomes.csv": """\
participant_id,class_id,condition,outcome,value,prior
s1,a,Tutor,exam,7,4
s2,a,Tutor,exam,9,5
s3,a,Alone,exam,5,4
s4,a,Alone,exam,4,2
s5,b,Tutor,exam,6,3
s6,b,Tutor,exam,8,3
s7,b,Alone,exam,6,5
s8,b,Alone,exam,3,3
""",
    "other-trials/draws.csv": """\
participant_id,trial,drawn,success
s1,after_error,1,1
s1,after_error,0,0
s2,after_error,1,1
s2,after_error,0,1
s3,after_error,1,0
s3,after_error,0,0
s4,after_error,1,1
s4,after_error,0,0
""",
}
