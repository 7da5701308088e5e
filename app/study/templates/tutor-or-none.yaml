# After Bastani et al. (2025), "Generative AI without guardrails can harm learning".
# The design is theirs, with shorter lessons. The prompts, problems and tests are model-written
# for StratL, and untried in class. It needs three classes at least, and many more for a test.
slug: tutor-or-none
title: Practice with and without an AI tutor
assign_by: class

conditions:
  - {name: Alone, tutor: none}
  - name: Plain
    based_on: V2
    description: A general assistant, which answers what it is asked.
    prompt: You are a helpful assistant. A school student asks you about the mathematics problem below. Write mathematics in LaTeX, between dollar signs.
    sees_solution: no
  - name: Guarded
    based_on: V2
    description: It has the solution, and is told never to give it away.
    sees_solution: yes

purpose: We want to find out whether practising with an AI tutor helps students to solve problems on their own afterwards.
assent: |
  We are researchers, and we would like your help. In four lessons, you would practise some maths problems and take a short test. Some classes practise with an AI tutor, and some without. We may also use an earlier maths grade of yours, without your name.

  - The AI tutor is a computer program. It can be wrong. What you write to it is sent to the service that runs it.
  - What you type, your answers and the time that you take are saved for the researchers to read. Your teacher can read your work too. Please don't type your name or anything private.
  - This does not count for your marks.
  - You can say no, and work on paper instead. You can also stop at any time.

lessons:
  - id: percentages
    steps:
      - id: review
        title: Review
        teacher: Look to the front. Your teacher will go over **percentages**.
      - id: practice
        title: Practice
        problems: [jacket, club, bicycle]
        give: all
        minutes: 20
      - id: exam
        title: On your own
        minutes: 10
        test:
          - {id: cut, text: 'A lamp costs 60 euros. Its price is cut by 35%. What does it cost now, in euros?', answer: '39'}
          - {id: growth, text: 'A choir grows from 25 singers to 31. By what percentage has it grown?', answer: '24%'}
          - {id: before, text: 'After a rise of 25%, a ticket costs 45 euros. What did it cost before, in euros?', answer: '36'}
  - id: equations
    steps:
      - id: review
        title: Review
        teacher: Look to the front. Your teacher will go over **equations**.
      - id: practice
        title: Practice
        problems: [two-steps, both-sides, taxi]
        give: all
        minutes: 20
      - id: exam
        title: On your own
        minutes: 10
        test:
          - {id: steps, text: 'Solve $6x + 5 = 59$.', answer: '9'}
          - {id: sides, text: 'Solve $4(x - 3) = x + 3$.', answer: '5'}
          - {id: hire, text: 'Hiring a boat costs 6 euros, plus 2.50 euros for each hour. The bill is 26 euros. For how many hours was it hired?', answer: '8'}
  - id: lines
    steps:
      - id: review
        title: Review
        teacher: Look to the front. Your teacher will go over **straight lines**.
      - id: practice
        title: Practice
        problems: [gradient, intercept, meeting]
        give: all
        minutes: 20
      - id: exam
        title: On your own
        minutes: 10
        test:
          - {id: slope, text: 'What is the gradient of the line through $(2, 1)$ and $(5, 13)$?', answer: '4'}
          - {id: axis, text: 'A line has gradient $3$ and passes through $(2, 13)$. At what value of $y$ does it cross the $y$-axis?', answer: '7'}
          - {id: meet, text: 'At what value of $x$ do the lines $y = 5x - 3$ and $y = 2x + 15$ meet?', answer: '6'}
  - id: probability
    steps:
      - id: review
        title: Review
        teacher: Look to the front. Your teacher will go over **probability**.
      - id: practice
        title: Practice
        problems: [counters, two-dice, socks]
        give: all
        minutes: 20
      - id: exam
        title: On your own
        minutes: 10
        test:
          - {id: bag, text: 'A bag has 2 red, 3 blue and 5 green counters. One is taken at random. What is the probability that it is not blue?', answer: '7/10'}
          - {id: dice, text: 'Two fair six-sided dice are rolled. What is the probability that their sum is 10?', answer: '1/12'}
          - {id: pens, text: 'A box has 3 black and 2 red pens. Two are taken at random, without putting any back. What is the probability that both are black?', answer: '3/10'}

analysis:
  hypothesis: After Bastani et al. (2025). On the exam, students who practised with the plain assistant score lower than those who practised alone, and those with the guarded tutor do not.
  primary_outcome: exam
  # From a column of the class list, or a later file. The study opens without it.
  covariates: [prior_grade]
  contrasts: [Plain vs Alone, Guarded vs Alone]
  # Guesses, for the power alone. Put your own pilot's in their place.
  icc: 0.15
  class_size: 25
  explained: 0.25
  correlation: 0.5
  attrition: 0.1

problems:
  - id: jacket
    title: A jacket in the sale
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A jacket costs 80 euros. Its price is cut by 15%. What does it cost now, in euros?'
    solution: '$80 \times 0.85 = 68$.'
    answer: '68'
    rubric: ['Finds 15% of 80, or the multiplier 0.85.', 'Gives the new price.']
    common_errors:
      - 'Gives the cut, and not the new price.'
  - id: club
    title: A growing club
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A club grows from 40 members to 54. By what percentage has it grown?'
    solution: 'It gains 14 members, and $14 \div 40 = 0.35$, which is 35%.'
    answer: '35%'
    rubric: ['Finds the increase.', 'Divides it by the starting number.']
    common_errors:
      - 'Divides by the new number.'
  - id: bicycle
    title: The price before
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'After a rise of 20%, a bicycle costs 300 euros. What did it cost before, in euros?'
    solution: '300 is 120% of the old price, so that was $300 \div 1.2 = 250$.'
    answer: '250'
    rubric: ['Sees that 300 is 120% of the old price.', 'Divides by 1.2.']
    common_errors:
      - 'Takes 20% off the new price.'
  - id: two-steps
    title: Two steps
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'Solve $4x + 7 = 31$.'
    solution: '$4x = 24$, so $x = 6$.'
    answer: '6'
    rubric: ['Subtracts 7 from both sides.', 'Divides by 4.']
    common_errors:
      - 'Adds 7 to the right side.'
  - id: both-sides
    title: On both sides
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'Solve $5(x - 2) = 2x + 11$.'
    solution: '$5x - 10 = 2x + 11$, so $3x = 21$ and $x = 7$.'
    answer: '7'
    rubric: ['Expands the bracket.', 'Collects like terms, and divides.']
    common_errors:
      - 'Multiplies only the first term in the bracket.'
  - id: taxi
    title: A taxi ride
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A taxi costs 4 euros, plus 1.50 euros for each kilometre. A ride costs 22 euros. How many kilometres long is it?'
    solution: '$4 + 1.5k = 22$, so $1.5k = 18$ and $k = 12$.'
    answer: '12 km'
    rubric: ['Takes off the fixed charge.', 'Divides by the price of a kilometre.']
    common_errors:
      - 'Divides the whole fare by 1.5.'
  - id: gradient
    title: Through two points
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'What is the gradient of the line through $(1, 2)$ and $(5, 14)$?'
    solution: '$(14 - 2) \div (5 - 1) = 3$.'
    answer: '3'
    rubric: ['Finds both differences.', 'Divides the rise by the run.']
    common_errors:
      - 'Divides the run by the rise.'
  - id: intercept
    title: Crossing the axis
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A line has gradient $2$ and passes through $(3, 11)$. At what value of $y$ does it cross the $y$-axis?'
    solution: '$11 = 2 \times 3 + c$, so $c = 5$.'
    answer: '5'
    rubric: ['Puts the point into $y = 2x + c$.', 'Solves for $c$.']
    common_errors:
      - 'Swaps the two coordinates.'
  - id: meeting
    title: Where lines meet
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'At what value of $x$ do the lines $y = 3x - 4$ and $y = x + 12$ meet?'
    solution: '$3x - 4 = x + 12$, so $2x = 16$ and $x = 8$.'
    answer: '8'
    rubric: ['Sets the two expressions equal.', 'Solves for $x$.']
    common_errors:
      - 'Gives the value of $y$.'
  - id: counters
    title: A bag of counters
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A bag has 3 red, 5 blue and 4 green counters. One is taken at random. What is the probability that it is not blue?'
    solution: '7 of the 12 counters are not blue, so it is $7/12$.'
    answer: '7/12'
    rubric: ['Counts all the counters.', 'Counts those that are not blue.']
    common_errors:
      - 'Gives the probability of blue.'
  - id: two-dice
    title: Two dice
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'Two fair six-sided dice are rolled. What is the probability that their sum is 9?'
    solution: '4 of the 36 pairs have the sum 9, so it is $1/9$.'
    answer: '1/9'
    rubric: ['Counts 36 equally likely pairs.', 'Counts the pairs with the sum 9.']
    common_errors:
      - 'Counts 4 and 5, and 5 and 4, as one pair.'
  - id: socks
    title: Two socks
    kind: well-structured
    topic: mixed practice
    grade: 9
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A drawer has 4 black and 2 white socks. Two are taken at random, without putting any back. What is the probability that both are black?'
    solution: '$\frac46 \times \frac35 = \frac25$.'
    answer: '2/5'
    rubric: ['Changes the counts for the second sock.', 'Multiplies the two probabilities.']
    common_errors:
      - 'Uses the same probability for both socks.'
