# What `answer_guard: yes` stands for. A design keeps its own copy.

# Added to the prompt once a reply has been held back. It names nothing that could leak.
note: >-
  Your last draft gave part of the solution away, so the student has not seen it. Write a different
  reply. State no result, answer, method or next step that the student has not written themselves.
  Respond to their own words, and ask one open question.

# By the study's language. The French and German ones are machine-translated.
stand_ins:
  en:
    - Let's keep this one yours. Can you tell me how you are thinking about it so far?
    - Take another look at the problem. What do you notice that you have not used yet?
    - What is one thing that you could try next, even if you are not sure of it?
  fr:
    - À toi de trouver. Peux-tu me dire où tu en es dans ton raisonnement ?
    - Relis le problème. Que remarques-tu que tu n’as pas encore utilisé ?
    - Que pourrais-tu essayer maintenant, même si tu as un doute ?
  de:
    - Das sollst du selbst herausfinden. Erzählst du mir, was du dir bisher überlegt hast?
    - Sieh dir die Aufgabe noch einmal an. Was fällt dir auf, das du noch nicht benutzt hast?
    - Was könntest du als Nächstes versuchen, auch wenn du dir nicht sicher bist?

tries: 3

# These intents are meant to tell. Those that a strategy lacks are left out.
unless: [correct, hint, offload, state, reflect, simplify]
