format: 1
name: constant
title: Seek strategy, always
description: >-
  Always ask the student to find the next step, whatever they wrote. This is V3 of Puech et al.
  (2025): a control that shows what tracing and the graph add.

start: [seek_strategy]

arrows:
  - {from: any, when: always, to: seek_strategy}
