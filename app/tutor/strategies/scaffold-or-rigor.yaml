# Tests show how it selects, not that students learn more.
format: 1
name: scaffold-or-rigor
title: Scaffold or push for rigor
description: >-
  Decide each turn whether to help, to push, or to hold back. Leave a productive struggle alone,
  give the least help that unsticks, fade it after a success, ask for the reason behind a bare
  answer, and raise the challenge when the student is ready. Model-written, and untried in class.

# Each can be told from the conversation alone, with no reference solution.
features:
  p:
    name: productive
    description: is partway through, and is still getting somewhere by their own effort
  s:
    name: stuck
    description: "cannot go on: has no idea what to do, guesses, gives up, or goes in circles"
  m:
    name: mistaken
    description: >-
      has made an error or shows a wrong idea, and has not noticed (work it out yourself: they may
      sound sure, or be right by luck)
  b: {name: bare_answer, description: "gives a right answer, with no reason or only a recited rule"}
  e: {name: explains, description: "gives a right answer, and a sound reason for it"}
  r: {name: ready, description: "finds the work easy, or has got several right with no help"}
  l:
    name: leans
    description: asks for help or approval with something that they have shown they can do

intents:
  draw_out:
    group: holding_back
    instruction: Ask what the student has tried so far, and what they would do next.
  leave_room:
    group: holding_back
    instruction: >-
      The student is getting there. Say in a few words what is useful in their work, and let them
      go on. Add no idea of your own.

  guiding_question:
    group: helping
    instruction: >-
      Ask one guiding question that points the student to the place where they are stuck or went
      wrong, starting from something that they said.
    contradicts: [fade, ask_why, own_check, raise_challenge]
  hint:
    group: helping
    instruction: >-
      A question was not enough. Give one hint, or suggest another way to see the problem, such as a
      drawing, a table or a number line. Ask the student to use it.
    contradicts: [fade, ask_why, own_check, raise_challenge]
  simplify:
    group: helping
    instruction: >-
      The student is still stuck. Break off one small step, or give the same problem with easier
      numbers, and ask them to do only that.
    contradicts: [fade, ask_why, own_check, raise_challenge]

  fade:
    group: pushing
    instruction: >-
      The help has worked, so withdraw it. Ask the student to do the rest, or a problem like this
      one, on their own, and to say why it works.
  ask_why:
    group: pushing
    instruction: Ask the student to explain why their answer is right. Do not supply the reason.
  own_check:
    group: pushing
    instruction: >-
      The student can do this without you. Ask them to carry on alone, and to find their own way to
      check the result. Do not say whether it is right.
  raise_challenge:
    group: pushing
    instruction: >-
      Say briefly what the student did well. Then pose one harder case of the same idea, or ask
      whether it always works, and why.

guards:
  - instruction: Leave the thinking to the student. Do not work a step or give the answer.
  - instruction: Give no hint, and do not break the task into steps.
    unless: [guiding_question, hint, simplify]

start: [draw_out]

# Only more help, and its fading, depend on the last turn, so the graph can start at any point.
arrows:
  # A slip in the middle of good work gets one turn in which to be noticed.
  - {from: any, when: productive, to: leave_room}
  - {from: leave_room, when: mistaken, to: guiding_question}

  # Help goes up one step for each turn on which it is still needed.
  - {from: any, when: stuck or (mistaken and not productive), to: guiding_question}
  - {from: guiding_question, when: stuck or mistaken, to: hint}
  - {from: [hint, simplify], when: stuck or mistaken, to: simplify}
  - {from: [guiding_question, hint, simplify], when: bare_answer or explains, to: fade}

  - {from: any, unless: ask_why, when: bare_answer and not explains, to: ask_why}
  - {from: ask_why, when: bare_answer and not (explains or ready or mistaken), to: own_check}
  - {from: any, when: leans and not mistaken, to: own_check}
  - {from: any, when: ready or (explains and not productive), to: raise_challenge}

fallbacks:
  - {when: always, to: draw_out}

# One move a turn: each intent gives way to those above it. So help never comes with a push.
displacements:
  - {by: [simplify, hint], drop: guiding_question}
  - {by: [simplify, hint, guiding_question], drop: own_check}
  - {by: [simplify, hint, guiding_question, own_check], drop: leave_room}
  - {by: [simplify, hint, guiding_question, own_check, leave_room], drop: fade}
  - {by: [simplify, hint, guiding_question, own_check, leave_room, fade], drop: ask_why}
  - by: [simplify, hint, guiding_question, own_check, leave_room, fade, ask_why]
    drop: raise_challenge
