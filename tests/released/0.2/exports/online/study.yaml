format: 1
slug: online
title: Mine
language: en
minutes: 15
greeting: ''
conditions:
  - name: V1
    weight: 1
  - name: V2
    weight: 1
lessons:
  - id: day1
    steps:
      - id: talk
        problems: [consistency]
        minutes: 15
      - id: ratings
        questionnaire:
          - id: effort
            text: How hard did you try?
            scale:
              - Not
              - A bit
              - Very
equal_waits: auto
waiting_room: false
support_message: ''
audience: adults
entry: link
id_parameter: PROLIFIC_PID
guardian_consent: false
assent: ''
masking: true
purpose: ''
contact: ''
keep_until: null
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
