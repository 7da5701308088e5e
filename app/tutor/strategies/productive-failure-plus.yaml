# Tests show how it selects, not that students learn more.
format: 1
name: productive-failure-plus
title: Productive Failure plus
description: >-
  Productive Failure that confirms a right answer, accepts a sound method of the student's own,
  helps more the longer they are stuck, goes on after a goodbye, and tends to their motivation.
  Model-written, and untried in class.

extends: paper

features:
  a:
    name: wrong_method
    description: >-
      uses a method that cannot work (a sound method is not wrong just because it differs from the
      reference solution)
  n:
    name: stuck
    description: "says that they don't know what to do, or repeats themselves with no progress"
  o: {name: own_method, description: uses a sound method that differs from the reference solution}
  p: {name: leaving, description: "says goodbye, or that they have finished and want to stop"}

intents:
  confirm:
    group: scaffolding
    instruction: Say plainly that the student is right. Do not ask them to check it again.
    contradicts: [guide_self_correction, correct]
  accept_method:
    group: scaffolding
    instruction: >-
      Say that the student's own method is sound, and work within it. Do not steer them to the
      reference solution.
  simplify:
    group: scaffolding
    instruction: >-
      The student is still stuck. Give them a much smaller version of the problem, with one concrete
      thing to try on it.
  challenge: Challenge the student to find a quite different method, or a case that breaks theirs.

guards:
  - instruction: Do not give a direct hint.
    unless: [correct, hint, simplify]
  - instruction: Do not correct the student.
    unless: [correct, guide_self_correction, offload]

start: [seek_strategy]

arrows:
  # What is right is said to be right, whoever's method it is.
  - {from: any, when: (f or k) and not (b or c or (a and not o)), to: confirm}
  - {from: any, when: o, to: accept_method}

  # Errors: first the student looks, and then the tutor points.
  - {from: any, when: b or c or (a and not o), to: guide_self_correction}
  - {from: [guide_self_correction, correct], when: not f and (b or (a and not o)), to: correct}
  - {from: guide_self_correction, when: c, to: offload}

  # Requests, and work under way.
  - {from: any, when: i, to: offload}
  - {from: any, when: h, to: state}
  - {from: any, when: e and not g, to: elicit_articulation}
  - {from: prompt_intuition, when: f, to: elicit_articulation}
  - {from: any, when: d or f or o, to: seek_strategy}

  # Being stuck: a guess, then a hint, then a smaller problem.
  - {from: any, when: not f and (n or (g and not d)), to: prompt_intuition}
  - {from: [prompt_intuition, correct], when: (g or n) and not f, to: hint}
  - {from: any, when: (g or n) and (l or m), to: hint}
  - {from: [hint, simplify], when: (g or n) and not f, to: simplify}

  # A solution is a reason to look for another, not to say goodbye.
  - {from: any, when: j and not k, to: identify_limits}
  - {from: any, unless: [reflect, challenge, farewell], when: k, to: reflect}
  - {from: [reflect, challenge, farewell], when: k, to: challenge}
  - {from: reflect, when: f, to: challenge}

  # Feelings.
  - {from: any, when: m, to: confidence}
  - {from: any, when: l, to: curiosity}
  - {from: [curiosity, control], when: l, to: control}

  # Goodbye is the student's to say, and to take back. One who gives up is first won back.
  - {from: any, when: p and not (l or m or n), to: farewell}
  - {from: [curiosity, control, confidence], when: p, to: farewell}

fallbacks:
  - {when: always, to: seek_strategy}

displacements:
  - {by: [farewell, correct, offload, hint, simplify], drop: guide_self_correction}
  - by:
      [farewell, guide_self_correction, correct, elicit_articulation, hint, simplify,
       prompt_intuition, identify_limits, reflect, challenge]
    drop: seek_strategy
  - {by: [farewell, hint, simplify], drop: prompt_intuition}
  - {by: [farewell, simplify], drop: hint}
  - {by: [farewell, guide_self_correction], drop: identify_limits}
  - {by: [farewell, guide_self_correction], drop: reflect}
  - {by: [farewell, guide_self_correction, hint, simplify], drop: challenge}
  - {by: farewell, drop: elicit_articulation}
  - {by: farewell, drop: simplify}
  - {by: farewell, drop: control}
  - {by: [farewell, control], drop: curiosity}
