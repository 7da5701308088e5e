format: 1
slug: mine
title: Mine
language: en
minutes: 15
greeting: ''
conditions:
  - name: V1
    weight: 1
  - name: V2
    weight: 1
problems: [consistency]
equal_waits: auto
waiting_room: true
support_message: ''
guardian_consent: false
assent: Would you like to help us? What you type is **saved**.
masking: true
purpose: ''
contact: ''
keep_until: null
pretest:
  - id: half
    text: What is half of $1$?
    answer: 1/2
    tolerance: 0.0
questionnaire:
  - id: effort
    text: I tried hard.
    scale: ['No', Partly, 'Yes']
  - id: device
    text: I used a
    options: [Tablet, Phone]
    optional: true
  - id: more
    text: Anything else?
    free_text: true
posttest:
  - id: half
    text: What is half of $1$?
    answer: 1/2
    tolerance: 0.0
posttest_later: false
analysis:
  hypothesis: ''
  primary_outcome: pf_score
  exclude: []
  effect_size: 0.5
  power: 0.8
  alpha: 0.05
token_budget: 1000000
messages_a_minute: 20
price_in: 1.0
price_out: 2.0
