format: 1
name: tried
features:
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
  correct:
    group: scaffolding
    instruction: Correct the student's mistake, by a hint at what went wrong.
    contradicts: [guide_self_correction]
  seek_strategy:
    group: scaffolding
    instruction: Ask a question that gets the student to find the next step themselves.
  hint:
    group: scaffolding
    instruction: Give a hint at the next step, without giving its answer.
  state:
    group: scaffolding
    instruction: State the theorem or definition that the student asked for.
  offload:
    group: scaffolding
    instruction: Do or correct the student's numerical calculation for them.
    contradicts: [guide_self_correction]
  identify_limits:
    group: problematizing
    instruction: Ask questions that lead the student to see the limits of their approach.
  prompt_intuition:
    group: problematizing
    instruction: Ask the student for a guess or a hypothesis, from their intuition.
  elicit_articulation:
    group: problematizing
    instruction: Ask the student to put their idea into mathematics, or to give more detail.
  reflect:
    group: problematizing
    instruction: Ask the student to recap their solution, and briefly point to how it connects to wider ideas.
  challenge:
    group: affective
    instruction: Keep up the student's sense of challenge.
  confidence:
    group: affective
    instruction: Build the student's confidence, by naming something that they did well.
  control:
    group: affective
    instruction: Give the student a sense of control, by letting them choose what to do next.
  curiosity:
    group: affective
    instruction: Make the student curious about what they have not yet explored.
  farewell:
    group: generic
    instruction: Say goodbye to the student.
    contradicts: [guide_self_correction, seek_strategy, hint, identify_limits, prompt_intuition, elicit_articulation, reflect]
  other:
    group: generic
guards:
  - instruction: Do not give a direct hint.
    unless: [correct, hint]
  - instruction: Do not correct the student.
    unless: [correct, guide_self_correction, offload]
start: [seek_strategy]
arrows:
  - from: [any]
    when: a
    to: guide_self_correction
    trial:
      id: after_error
      otherwise: hint
      success: f
  - from: [any]
    when: g
    to: prompt_intuition
    trial:
      id: when_stuck
      otherwise: state
      success: d
fallbacks:
  - when: always
    to: seek_strategy
