format: 1
slug: trials
title: Mine
language: en
minutes: 15
greeting: ''
conditions:
  - name: Tutor
    based_on: V1
    weight: 1
    strategy: ours
problems: [consistency]
strategies:
  - features:
      a:
        name: wrong_method
        description: uses a wrong method or is on a wrong path
      b:
        name: algebra_error
        description: made an algebra error
      c:
        name: numerical_error
        description: made a numerical error
      d:
        name: incomplete
        description: gave an intuitive or incomplete solution
      e:
        name: unclear
        description: was unclear or ambiguous
      f:
        name: answered_correctly
        description: correctly answered the tutor's last question
      g:
        name: asks_how
        description: explicitly asks how to solve the problem
      h:
        name: asks_definition
        description: explicitly asks for a theorem or a definition
      i:
        name: asks_calculation
        description: explicitly asks for a numerical calculation
      j:
        name: complete_solution
        description: has reached, with the tutor, a complete solution to the whole problem
      k:
        name: reference_solution
        description: has reached a complete solution that is equivalent to the reference solution
      l:
        name: unmotivated
        description: shows a strong lack of motivation
      m:
        name: unconfident
        description: shows a strong lack of self-confidence
    implications:
      - problem_kind: well-structured
        when: j
        then: k
    intents:
      guide_self_correction:
        group: scaffolding
        instruction: The student has made a mistake. Lead them to find it and fix it themselves.
        contradicts: []
      correct:
        group: scaffolding
        instruction: Correct the student's mistake, by a hint at what went wrong.
        contradicts: [guide_self_correction]
      seek_strategy:
        group: scaffolding
        instruction: Ask a question that gets the student to find the next step themselves.
        contradicts: []
      hint:
        group: scaffolding
        instruction: Give a hint at the next step, without giving its answer.
        contradicts: []
      state:
        group: scaffolding
        instruction: State the theorem or definition that the student asked for.
        contradicts: []
      offload:
        group: scaffolding
        instruction: Do or correct the student's numerical calculation for them.
        contradicts: [guide_self_correction]
      identify_limits:
        group: problematizing
        instruction: Ask questions that lead the student to see the limits of their approach.
        contradicts: []
      prompt_intuition:
        group: problematizing
        instruction: Ask the student for a guess or a hypothesis, from their intuition.
        contradicts: []
      elicit_articulation:
        group: problematizing
        instruction: Ask the student to put their idea into mathematics, or to give more detail.
        contradicts: []
      reflect:
        group: problematizing
        instruction: Ask the student to recap their solution, and briefly point to how it connects to wider ideas.
        contradicts: []
      challenge:
        group: affective
        instruction: Keep up the student's sense of challenge.
        contradicts: []
      confidence:
        group: affective
        instruction: Build the student's confidence, by naming something that they did well.
        contradicts: []
      control:
        group: affective
        instruction: Give the student a sense of control, by letting them choose what to do next.
        contradicts: []
      curiosity:
        group: affective
        instruction: Make the student curious about what they have not yet explored.
        contradicts: []
      farewell:
        group: generic
        instruction: Say goodbye to the student.
        contradicts: [guide_self_correction, seek_strategy, hint, identify_limits, prompt_intuition, elicit_articulation, reflect]
      other:
        group: generic
        instruction: ''
        contradicts: []
    guards:
      - instruction: Do not give a direct hint.
        unless: [correct, hint]
      - instruction: Do not correct the student.
        unless: [correct, guide_self_correction, offload]
    format: 1
    name: ours
    title: ''
    description: ''
    start: [seek_strategy]
    arrows:
      - from: [any]
        unless: []
        when: a
        to: guide_self_correction
        trial:
          id: after_error
          chance: 0.5
          otherwise: hint
          success: f
      - from: [any]
        unless: []
        when: g
        to: prompt_intuition
        trial:
          id: when_stuck
          chance: 0.5
          otherwise: state
          success: d
    fallbacks:
      - when: always
        to: seek_strategy
    displacements: []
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
  trials: [after_error]
token_budget: null
messages_a_minute: null
price_in: null
price_out: null
