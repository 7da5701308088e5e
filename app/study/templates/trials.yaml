# One tutor, with two of its moves drawn at random at each turn where they apply (Boruvka et al.,
# 2018). The problems and ratings are those of Puech et al. (2025). Success is the tracer's reading.
slug: trials
title: Which move helps after an error, and when stuck
minutes: 20

conditions:
  - {name: Tutor, based_on: V1, strategy: productive-failure-trials}
problems: [consistency, country]

purpose: We want to find out which of an AI tutor's ways of helping work best.
assent: |
  We are researchers, and we would like your help. You would work on one maths problem with an AI tutor, and answer a few questions. Now and then, the tutor picks between two ways of helping by chance.

  - The tutor is a computer program. It can be wrong.
  - What you type is saved for the researchers to read, and is sent to the service that runs the AI. Your teacher can read it too. Please don't type your name or anything private.
  - This does not count for your marks.
  - You can say no, and work on paper instead. You can also stop at any time.

questionnaire:
  - id: helpfulness
    text: The tutor was helpful.
    scale: [Disagree, In between, Agree]

analysis:
  hypothesis: After an error, being led to find it and getting a hint differ in how often the next message is right. When a student asks how, being asked for a guess and getting a hint differ in how often an idea of their own follows.
  trials: [after_error, when_stuck]
  trial_difference: 0.15
