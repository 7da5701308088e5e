format: 1
slug: steps
title: Mine
language: en
minutes: 15
greeting: ''
conditions:
  - name: Chat
    based_on: V2
    weight: 1
  - name: Hints
    tutor: hints
    weight: 1
problems:
  - format: 1
    id: sum
    title: A sum
    kind: well-structured
    topic: ''
    grade: 8
    minutes: 5
    source: Made for a test.
    statement: |-
      What is $412 + 305$?

      ![The chart](secret-name.1ad76f68fd5372d179ec.png)
    solution: Work it out.
    rubric:
      - Finds the operation.
      - Carries it out.
    approaches: []
    common_errors: []
    answer: '717'
    hints:
      - Begin with the hundreds.
      - Then add the ones.
lessons:
  - id: day1
    steps:
      - id: intro
        page: Today is about **spread**.
      - id: practice
        problems: [sum]
        minutes: 30
        sketch: true
      - id: exam
        test:
          - id: length
            text: How long is the rope?
            answer: 1.5 m
            tolerance: 0.0
            points: 2.0
          - id: shapes
            text: Which have corners?
            answer: [Square, Kite]
            tolerance: 0.0
            options: [Square, Disc, Kite]
            several: true
            shuffle: true
            subscale: recall
          - id: why
            text: Why is the range a poor measure?
            tolerance: 0.0
            open: 1 for two values, 2 for outliers.
            sketch: true
            points: 3.0
            subscale: transfer
        minutes: 10
      - id: ratings
        questionnaire:
          - id: effort
            text: How hard did you try?
            scale:
              - Not
              - A bit
              - Very
            subscale: engagement
          - id: bored
            text: How bored were you?
            scale:
              - Not
              - A bit
              - Very
            subscale: engagement
            reversed: true
  - id: day2
    steps:
      - id: talk
        teacher: Look to the front.
      - id: practice
        problems: [sum]
        minutes: 30
        sketch: true
      - id: exam
        test:
          - id: length
            text: How long is the rope?
            answer: 1.5 m
            tolerance: 0.0
            points: 2.0
          - id: shapes
            text: Which have corners?
            answer: [Square, Kite]
            tolerance: 0.0
            options: [Square, Disc, Kite]
            several: true
            shuffle: true
            subscale: recall
          - id: why
            text: Why is the range a poor measure?
            tolerance: 0.0
            open: 1 for two values, 2 for outliers.
            sketch: true
            points: 3.0
            subscale: transfer
        minutes: 10
stratify_by: [prior]
crossover: true
equal_waits: auto
waiting_room: false
images: true
support_message: ''
guardian_consent: false
assent: ''
masking: true
purpose: ''
contact: ''
keep_until: null
analysis:
  hypothesis: ''
  primary_outcome: exam
  exclude: []
  effect_size: 0.5
  power: 0.8
  alpha: 0.05
  covariates: [prior]
token_budget: null
messages_a_minute: 20
price_in: null
price_out: null
# The pictures that the texts above name. Leave these lines as they are.
figures:
  1ad76f68fd5372d179ec.png: iVBORw0KGgoAAAANSUhEUgAAACgAAAAUCAIAAABwJOjsAAAAGUlEQVR4nO3BMQEAAADCoPVPbQo/oAAAeBsJdAABQs/f3QAAAABJRU5ErkJggg==
