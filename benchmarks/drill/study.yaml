# Each scenario adds its minutes.
slug: drill
title: A drill
conditions: [V1, V2]
problems: [consistency, country]
questionnaire:
  - {id: effort, text: 'How hard did you try?', scale: [Not at all, A little, Hard, Very hard]}
  - {id: more, text: 'Anything else?', free_text: yes}
