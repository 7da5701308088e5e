# After Kapur (2012), "Productive failure in learning the concept of variance", with a delayed test.
# The explanation and tests are model-written for StratL, and untried in class. Instruction is a
# page, so that both arms get the same one in one room. To let students explore with a tutor,
# write `based_on: V1` in place of each `tutor: none`, and add `images: yes` if its model can see
# their sketches. Each later test has one open answer, which raters must score before that test's
# result is whole.
slug: explore-first
title: Exploring before or after instruction

conditions:
  - {name: ExploreFirst, tutor: none}
  - {name: TaughtFirst, tutor: none}

purpose: We want to find out whether students learn more when they try a problem before it is explained, or afterwards.
assent: |
  We are researchers, and we would like your help. You would work on a maths problem, read an explanation, and take two short tests. There is one more test on a later day.

  - What you type and draw, your answers and the time that you take are saved for the researchers to read. Your teacher can read your work too. Please don't write your name or anything private.
  - This does not count for your marks.
  - You can say no, and work on paper instead. You can also stop at any time.

lessons:
  - id: variance
    steps:
      - id: pre
        title: Before we start
        minutes: 5
        test:
          - {id: mean, text: 'What is the mean of $3$, $4$ and $8$?', answer: '5'}
          - {id: range, text: 'What is the range of $7$, $2$, $11$ and $5$?', answer: '9'}
          - {id: missing, text: 'The mean of $4$, $9$ and one more number is $7$. What is that number?', answer: '8'}
      - id: explore
        title: Explore
        only: [ExploreFirst]
        problems: [consistency]
        sketch: yes
        minutes: 20
      - id: instruction
        title: Measuring consistency
        page: |
          The **variance** says how far values lie from their mean. The smaller it is, the more consistent they are.

          1. Find the mean.
          2. Find how far each value is from the mean.
          3. Square each of these differences, so that those below and above the mean do not cancel.
          4. Take the mean of the squares, so that lists of different lengths can be compared.

          | Value | Difference from the mean, 5 | Its square |
          |--:|--:|--:|
          | 2 | $-3$ | 9 |
          | 4 | $-1$ | 1 |
          | 6 | $1$ | 1 |
          | 8 | $3$ | 9 |

          Here the variance is $(9 + 1 + 1 + 9) \div 4 = 5$. The **standard deviation** is its square root.
      - id: explore
        title: Explore
        only: [TaughtFirst]
        problems: [consistency]
        sketch: yes
        minutes: 20
      - id: immediate
        title: On your own
        minutes: 10
        test:
          - {id: compute, text: 'What is the variance of $1$, $3$, $5$, $7$ and $9$?', answer: '8', subscale: procedural}
          - {id: equal, text: 'What is the variance of $6$, $6$, $6$ and $6$?', answer: '0', subscale: conceptual}
          - id: why_square
            text: To find a variance, the differences from the mean are squared before they are added. Why are they not just added?
            open: |
              - 1 point: it says that some differences are negative and some positive, or that they would cancel.
              - 1 point: it says what follows. The plain sum is always 0, or cannot tell a wide spread from a narrow one.

              Give nothing for only repeating the formula.
            points: 2
            subscale: conceptual
          - {id: shift, text: 'Some scores have a variance of $7$. Each score is raised by $10$. What is their variance now?', answer: '7', subscale: transfer}
          - {id: stretch, text: 'Some scores have a variance of $3$. Each score is doubled. What is their variance now?', answer: '12', subscale: transfer}
      - id: ratings
        questionnaire:
          - id: effort
            text: I had to think hard in this lesson.
            scale: [Strongly disagree, Disagree, In between, Agree, Strongly agree]
  # The teacher opens this one a week or so later.
  - id: later
    steps:
      - id: delayed
        title: What do you remember?
        minutes: 10
        test:
          - {id: compute, text: 'What is the variance of $2$, $3$, $7$ and $8$?', answer: '6.5', subscale: procedural}
          - {id: twice, text: 'A list has a variance of $4$. A second list has each of its values twice. What is the variance of the second list?', answer: '4', subscale: conceptual}
          - id: why_divide
            text: To find a variance, the sum of the squared differences is divided by the number of values. What would go wrong without that step?
            open: |
              - 1 point: it says that the sum grows with the number of values.
              - 1 point: it says what follows. Lists of different lengths could not be compared fairly.

              Give nothing for only repeating the formula.
            points: 2
            subscale: conceptual
          - {id: shift, text: 'Some scores have a variance of $5$. Each score is lowered by $2$. What is their variance now?', answer: '5', subscale: transfer}
          - {id: stretch, text: 'Some scores have a variance of $2$. Each score is tripled. What is their variance now?', answer: '18', subscale: transfer}

analysis:
  hypothesis: After Kapur (2012). Students who explore before instruction score higher on the immediate test than those who are taught first.
  primary_outcome: immediate
  covariates: [pre]
  # Guesses, for the power alone. Put your own pilot's in their place.
  icc: 0.15
  explained: 0.25
  attrition: 0.1
