slug: drill
title: A drill
# The provider tells the conditions apart by their models.
conditions: [{name: V1, model: V1}, {name: V2, model: V2}]
problems: [consistency, country]
minutes: 240
messages_a_minute: 600
questionnaire:
  - {id: effort, text: 'How hard did you try?', scale: [Not at all, A little, Hard, Very hard]}
  - {id: more, text: 'Anything else?', free_text: yes}
