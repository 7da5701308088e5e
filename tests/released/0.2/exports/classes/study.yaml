format: 1
slug: classes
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
assign_by: class
equal_waits: auto
waiting_room: false
support_message: ''
guardian_consent: false
assent: ''
masking: true
purpose: ''
contact: ''
keep_until: null
pretest: []
questionnaire: []
posttest: []
posttest_later: false
analysis:
  hypothesis: ''
  primary_outcome: pf_score
  exclude: []
  effect_size: 0.5
  power: 0.8
  alpha: 0.05
token_budget: null
messages_a_minute: 20
price_in: null
price_out: null
