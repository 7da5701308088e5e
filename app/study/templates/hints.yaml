# After Pardos and Bhandari (2024), who compared hints with no help. They had two kinds of hint,
# and this has one. The problems, hints and tests are model-written for StratL, and untried in class.
slug: hints
title: Hints against no help

conditions:
  - {name: Hints, tutor: hints}
  - {name: Alone, tutor: none}

purpose: We want to find out whether hints help students to learn from practice.
assent: |
  We are researchers, and we would like your help. In one lesson, you would practise five equations, with a short test before and after. Some students can ask for hints, and some cannot.

  - What you type, your answers and the time that you take are saved for the researchers to read. Your teacher can read your work too. Please don't type your name or anything private.
  - This does not count for your marks.
  - You can say no, and work on paper instead. You can also stop at any time.

lessons:
  - id: equations
    steps:
      - id: pre
        title: Before we start
        minutes: 6
        test:
          - {id: steps, text: 'Solve $5x - 8 = 22$.', answer: '6'}
          - {id: sides, text: 'Solve $6x + 1 = 2x + 33$.', answer: '8'}
          - {id: signs, text: 'Solve $4 - 3(x - 2) = 16$.', answer: '-2'}
      - id: practice
        title: Practice
        problems: [undo, fraction, bracket, collect, negative]
        give: all
        minutes: 20
      - id: post
        title: On your own
        minutes: 6
        test:
          - {id: steps, text: 'Solve $5x - 8 = 22$.', answer: '6'}
          - {id: sides, text: 'Solve $6x + 1 = 2x + 33$.', answer: '8'}
          - {id: signs, text: 'Solve $4 - 3(x - 2) = 16$.', answer: '-2'}

analysis:
  hypothesis: After Pardos and Bhandari (2024). Given their pre-test, students who could ask for hints score higher on the post-test than those who could not.
  primary_outcome: post
  covariates: [pre]
  # Guesses, for the power alone. Put your own pilot's in their place.
  icc: 0.15
  explained: 0.25
  attrition: 0.1

problems:
  - id: undo
    title: Undo two steps
    kind: well-structured
    topic: algebra
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'Solve $3x - 5 = 16$.'
    solution: '$3x = 21$, so $x = 7$.'
    answer: '7'
    rubric: ['Adds 5 to both sides.', 'Divides by 3.']
    hints:
      - 'What was done to $x$ last? Undo that first.'
      - 'Add $5$ to both sides, to get $3x = 21$.'
      - 'Divide both sides by $3$, to get $x = 7$.'
  - id: fraction
    title: With a fraction
    kind: well-structured
    topic: algebra
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'Solve $\frac{x}{4} + 3 = 8$.'
    solution: '$\frac{x}{4} = 5$, so $x = 20$.'
    answer: '20'
    rubric: ['Subtracts 3 from both sides.', 'Multiplies by 4.']
    hints:
      - 'Get the fraction alone on one side.'
      - 'Subtract $3$ from both sides, to get $\frac{x}{4} = 5$.'
      - 'Multiply both sides by $4$, to get $x = 20$.'
  - id: bracket
    title: With a bracket
    kind: well-structured
    topic: algebra
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'Solve $2(x + 6) = 30$.'
    solution: '$x + 6 = 15$, so $x = 9$.'
    answer: '9'
    rubric: ['Divides by 2, or expands the bracket.', 'Gets $x$ alone.']
    hints:
      - 'The whole bracket is multiplied by $2$.'
      - 'Divide both sides by $2$, to get $x + 6 = 15$.'
      - 'Subtract $6$ from both sides, to get $x = 9$.'
  - id: collect
    title: On both sides
    kind: well-structured
    topic: algebra
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'Solve $7x + 2 = 4x + 14$.'
    solution: '$3x = 12$, so $x = 4$.'
    answer: '4'
    rubric: ['Collects the terms in $x$ on one side.', 'Gets $x$ alone.']
    hints:
      - 'Get all the terms in $x$ on one side.'
      - 'Subtract $4x$ and $2$ from both sides, to get $3x = 12$.'
      - 'Divide both sides by $3$, to get $x = 4$.'
  - id: negative
    title: Mind the signs
    kind: well-structured
    topic: algebra
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'Solve $5 - 2(x - 1) = 13$.'
    solution: '$7 - 2x = 13$, so $-2x = 6$ and $x = -3$.'
    answer: '-3'
    rubric: ['Expands the bracket with the right signs.', 'Gets $x$ alone.']
    hints:
      - 'Expand the bracket first. What is $-2$ times $-1$?'
      - 'The left side is $7 - 2x$, so $-2x = 6$.'
      - 'Divide both sides by $-2$, to get $x = -3$.'
