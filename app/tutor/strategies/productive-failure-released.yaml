# Once it says goodbye, it does so on every later turn. No arrow reaches the affective intents.
format: 1
name: productive-failure-released
title: Productive Failure, as released
description: >-
  The rules that the program of Puech et al. (2025) runs. Use this one to replicate their study.

start: [seek_strategy]

arrows:
  - {from: any, when: k, to: reflect}
  - {from: any, when: i, to: offload}
  - {from: any, when: h, to: state}
  - {from: any, when: e and not g, to: elicit_articulation}
  - {from: any, when: a or b or c, to: guide_self_correction}
  - {from: any, when: d and not (a or b or c), to: seek_strategy}
  - {from: any, unless: farewell, when: j and not k, to: identify_limits}
  - {from: [reflect, farewell], when: always, to: farewell}
  - {from: guide_self_correction, when: f, to: seek_strategy}
  - {from: guide_self_correction, when: not f and (a or b), to: correct}
  - {from: guide_self_correction, when: c, to: offload}
  - {from: seek_strategy, when: g and not d and not f, to: prompt_intuition}
  - {from: seek_strategy, when: g and (d or f) and (l or k), to: hint}
  - {from: prompt_intuition, when: f, to: elicit_articulation}

fallbacks:
  - {when: f or g, to: seek_strategy}

displacements:
  - {by: [correct, offload], drop: guide_self_correction}
