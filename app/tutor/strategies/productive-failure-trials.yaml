format: 1
name: productive-failure-trials
title: Productive Failure, with two trials
description: >-
  Productive Failure, with two of its moves drawn at random. After a first error, the student is led
  to find it, or gets a hint. When they ask how, they are asked for a guess, or get a hint.

start: [seek_strategy]

arrows:
  - {from: any, when: k, to: reflect}
  - {from: any, when: i, to: offload}
  - {from: any, when: h, to: state}
  - {from: any, when: e and not g, to: elicit_articulation}
  # Each trial leaves out the turns in which another arrow gives, or displaces, one of its moves.
  - from: any
    unless: guide_self_correction
    when: (a or b or c) and not (i or l or m)
    to: guide_self_correction
    trial: {id: after_error, chance: 0.5, otherwise: hint, success: f and not (a or b or c)}
  - {from: any, when: (a or b or c) and (l or m), to: guide_self_correction}
  - {from: any, when: d and not (a or b or c), to: seek_strategy}
  - {from: any, unless: farewell, when: j and not k, to: identify_limits}
  - {from: [reflect, farewell], when: always, to: farewell}
  - {from: guide_self_correction, when: f, to: seek_strategy}
  - {from: guide_self_correction, when: not f and (a or b), to: correct}
  - {from: guide_self_correction, when: c, to: offload}
  # Any idea of the student's own is a success here, even a wrong one.
  - from: any
    when: g and not (a or b or c or d or f or l or m)
    to: prompt_intuition
    trial: {id: when_stuck, chance: 0.5, otherwise: hint, success: a or d or f or j}
  - {from: any, when: l or m, to: hint}
  - {from: prompt_intuition, when: f, to: elicit_articulation}

fallbacks:
  - {when: f or g, to: seek_strategy}

displacements:
  - {by: [correct, offload], drop: guide_self_correction}
