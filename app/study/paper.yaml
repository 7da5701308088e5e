# The classroom study of Puech et al. (2025). The assent and the analysis plan are StratL's own.
slug: productive-failure
title: Productive Failure with a steered tutor
minutes: 15

conditions:
  - name: V1
    strategy: productive-failure-released
    placement: first-system
  - name: V2
problems: [consistency, country]

purpose: We want to find out how an AI tutor can best help students to learn mathematics.
assent: |
  We are researchers, and we would like your help. You would work on one maths problem with an AI tutor, and answer a few questions.

  - The tutor is a computer program. It can be wrong.
  - What you type is saved for the researchers to read, and is sent to the service that runs the AI. Your teacher can read it too. Please don't type your name or anything private.
  - This does not count for your marks.
  - You can say no, and work on paper instead. You can also stop at any time.

questionnaire:
  - id: coherence
    text: What the tutor said was correct and made sense.
    scale: [Disagree, In between, Agree]
  - id: empathy
    text: The tutor understood how I felt, as a teacher would.
    scale: [Disagree, In between, Agree]
  - id: helpfulness
    text: The tutor was helpful.
    scale: [Disagree, In between, Agree]

analysis:
  hypothesis: Students with the steered tutor (V1) get a higher Productive Failure score than those with the plain one (V2).
  primary_outcome: pf_score
  # Guesses, for the power alone. Put your own pilot's in their place.
  icc: 0.15
  attrition: 0.1
