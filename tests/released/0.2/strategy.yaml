format: 1
name: ours
features:
  c:
    name: claims
    description: states an answer, a method or a conjecture
  r:
    name: reasons
    description: gives a reason or evidence for what they say
  f:
    name: flawed
    description: says something that is false, or that does not follow
  v:
    name: vague
    description: uses a word or an idea loosely, so that its meaning is unclear
  d:
    name: doubts
    description: notices a conflict or a weakness in their own earlier claim
  l:
    name: lost
    description: says that they don't know, or asks for the answer
  s:
    name: solved
    description: has reached a sound solution to the whole problem
implications: []
intents:
  invite_claim:
    instruction: Ask what the student thinks so far, and have them commit to one claim.
  clarify:
    instruction: Pick the vaguest word that the student used, and ask what they mean by it.
  ask_why:
    instruction: Ask how the student knows that their claim is true. Do not judge it.
  counter_example:
    instruction: Offer one small case in which the student's claim fails, and ask what their claim says about it. Do not say that it fails.
    contradicts: [follow_through, generalise]
  revise:
    instruction: Ask the student to restate their claim so that it survives what they just saw.
    contradicts: [counter_example]
  follow_through:
    instruction: Take the student's reasoning as granted, and ask what follows from it.
  easier_question:
    instruction: Ask one easier question, about a small or everyday case, that the student can surely answer.
    contradicts: [counter_example]
  generalise:
    instruction: Agree that the argument holds. Ask for the principle behind it, and where else it would apply.
guards:
  - instruction: End with exactly one question.
  - instruction: Do not say whether the student is right or wrong.
    unless: [generalise]
start: [invite_claim]
arrows:
  - from: [any]
    when: vague
    to: clarify
  - from: [any]
    unless: [ask_why]
    when: claims and not reasons
    to: ask_why
  - from: [any]
    when: flawed and reasons
    to: counter_example
  - from: [ask_why, counter_example]
    when: flawed
    to: counter_example
  - from: [counter_example]
    when: not (flawed or claims or lost)
    to: revise
  - from: [any]
    when: doubts
    to: revise
  - from: [any]
    when: reasons and not flawed
    to: follow_through
  - from: [any]
    when: lost
    to: easier_question
  - from: [any]
    when: solved and not flawed
    to: generalise
fallbacks:
  - when: always
    to: invite_claim
displacements:
  - by: [generalise]
    drop: easier_question
  - by: [generalise, easier_question]
    drop: revise
  - by: [generalise, easier_question, revise]
    drop: clarify
  - by: [generalise, easier_question, revise, clarify]
    drop: counter_example
  - by: [generalise, easier_question, revise, clarify, counter_example]
    drop: ask_why
  - by: [generalise, easier_question, revise, clarify]
    drop: follow_through
