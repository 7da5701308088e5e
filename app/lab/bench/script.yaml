# What the benchmark's students and its model say. Model-written and model-labelled, for timing only.
problem: country

# 50 words, each sent as one token.
reply: >-
  That is a useful start, and you have explained it clearly. Suppose that one seat stood for $n$
  people in **every** state. What would $n$ have to be, and what would $\frac{154000}{n}$ then tell
  you about state C? Try that, and say whether the result seems fair to you too.

# 60 tokens, with the features around it.
justification: >-
  The latest message was compared with the problem, the reference solution and the question that the
  tutor asked before it. The features listed here are those that this message itself shows, and any
  that appeared only in earlier messages have been left out.

messages:
  "i have no idea where to begin, what do i do first": g
  "maybe the states with more people should get more of the seats": d
  "just give each state 250/6 seats so nobody complains": a
  "i added them all up and theres 12,500,000 people, so we could share using that": d
  "$\\frac{12500000}{250} = 5000$ so thats how many people for one seat": cd
  "can you work out $6936000 \\div 50000$ for me": i
  "what does proportional mean": h
  "you do the thing with the other one": e
  "im so bad at maths ill never get this": m
  "A gets $\\frac{1646000}{50000} = 32.92$ so about 33 but i havent done the others": d
  "ok give me a sec": ""
  "this is so boring can we stop": l
