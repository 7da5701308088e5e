# Model-written chats on "The most consistent striker", for the scripted students and tutor.
# `found` is the step of the rubric that the student comes to in that turn.
- - student: Ivan, because he scored the most goals
    features: a
    tutor: He does score the most. If you were the coach, could you predict his next season?
  - student: not really, he goes from 10 to 18. so consistent means it doesn't change much
    features: df
    found: 1
    tutor: Good thinking. How could you turn "doesn't change much" into a number?
  - student: 'best minus worst: Mike $17-12=5$, Dave $16-12=4$, Ivan $18-10=8$'
    features: fj
    tutor: That is one measure. How many of the five seasons does it use?
  - student: only two. I could do each season minus the mean, Mike is $-1, -2, 1, 3, -1$
    features: df
    found: 2
    tutor: Now every season counts. What happens when you add those up?
  - student: I get 0, they cancel. what if I square them first?
    features: df
    found: 3
    tutor: Try it and see. What would a large total tell you about a player?
  - student: 'Mike $\frac{16}{5}=3.2$, Dave $2$, Ivan $8.8$, so Dave is the most consistent'
    features: fjk
    found: 4
    tutor: You built that yourself. Why does it say more than best minus worst?

- - student: 'I did the means, Mike and Dave both have $\frac{70}{5}=14$'
    features: a
    tutor: So the mean cannot tell them apart. What looks different in their two columns?
  - student: Dave's numbers stay closer together
    features: df
    found: 1
    tutor: Closer to what? Try to say it with numbers.
  - student: 'closer to 14. his gaps are $-2, 0, 2, 1, -1$'
    features: df
    found: 2
    tutor: How might you make one score out of five gaps?
  - student: add them? but that gives 0 for everybody
    features: a
    tutor: Odd, isn't it? Is a season 2 below the mean any steadier than one 2 above?
  - student: no, so ignore the minus signs
    features: df
    found: 3
    tutor: See where that takes you, for all three players.
  - student: 'Dave $2+0+2+1+1=6$, Mike $8$, Ivan $12$. lowest wins'
    features: fj
    found: 4
    tutor: That works here. Would it be fair to a player with ten seasons?

- - student: what does consistent mean here
    features: h
    tutor: Someone consistent does about the same each time. Who looks like that to you?
  - student: maybe Dave, a graph of his goals would be the flattest
    features: df
    found: 1
    tutor: How could you measure how flat a line is?
  - student: 'see how much it jumps each year, Dave is $+2, +2, -1, -2$'
    features: df
    found: 2
    tutor: Nice idea. What would you do with those four jumps?
  - student: 'add them up, $2+2-1-2=2$'
    features: c
    tutor: That sum is $1$. Would a player who jumps $+8$ and then $-8$ be consistent?
  - student: no! I should count all the jumps as positive
    features: df
    found: 3
    tutor: Go on, and compare the three.
  - student: 'Dave $7$, Mike $10$, Ivan $15$'
    features: fj
    found: 4
    tutor: Would your scores change if the seasons came in another order?
