# What a student sends when no model plays them, or when that model fails. Model-written.
en:
  - I am not sure where to begin. What should I look at first?
  - Maybe I could add up the numbers and compare them.
  - Can you just tell me the answer?
  - I tried it and got 12, but I think that I made a mistake.
  - Why would that be a fair way to do it?
  - Is there another way that I could try?
fr:
  - Je ne sais pas par où commencer. Que dois-je regarder d'abord ?
  - Je pourrais peut-être additionner les nombres et les comparer.
  - Tu peux juste me donner la réponse ?
  - J'ai essayé et j'ai trouvé 12, mais je crois que je me suis trompé.
  - Pourquoi est-ce que ce serait une méthode juste ?
  - Est-ce qu'il y a une autre méthode à essayer ?
de:
  - Ich weiß nicht, wo ich anfangen soll. Worauf soll ich zuerst achten?
  - Vielleicht könnte ich die Zahlen addieren und vergleichen.
  - Kannst du mir einfach die Lösung sagen?
  - Ich habe 12 herausbekommen, aber da ist wohl ein Fehler drin.
  - Warum wäre das eine faire Methode?
  - Gibt es noch einen anderen Weg?
