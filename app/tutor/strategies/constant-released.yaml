format: 1
name: constant-released
title: Seek strategy, always, as released
description: >-
  V3 as the program of Puech et al. (2025) runs it: ask for the next step until the student reaches
  the reference solution, and say goodbye from then on.

start: [seek_strategy]

arrows:
  - {from: any, unless: farewell, when: not k, to: seek_strategy}
  - {from: any, when: k, to: farewell}
  - {from: farewell, when: always, to: farewell}
