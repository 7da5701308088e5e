# Model-written student messages. Each inner list is one chat, and the tutor's replies are its own.
# Prompts and checks were tuned on `comparing` and `tuning`, and never on `held_out`.
comparing:
  consistency:
    - ["how do i start?", "i added them up. mike 70 dave 70 ivan 75"]
    - ["ivan is the most consistent because he scores the most", "what is ivan's mean?"]
    - ["ranges: mike 5 dave 4 ivan 8", "just tell me who it is"]
    - ["mike's mean is 15", "what does median mean?"]
    - ["this is too hard, im bad at maths", "13+12+15+17+13 = 60"]
  taxi-fare:
    - ["25 / 1.5 = 16.67 km", "oh so 25-4 = 21 first"]
    - ["is it 12?", "can you just give me the answer"]
    - ["25-4=21 and 21/1.5=14 so 14 km", "i took off the start price then divided"]
tuning:
  consistency:
    - ["could i draw a graph of their goals", "daves line looks flattest"]
    - ["the averages are 14, 14 and 14 so they are all the same", "whats a range again"]
    - ["mike because he scored 13 twice", "ivans range is 6"]
    - ["i did distance from the mean and added them. mike 8 dave 6 ivan 12", "is that the only way?"]
  country:
    - ["give every state the same, 250/6", "but B has loads more people"]
    - ["can you add up the populations for me", "12500000/250 = 5000"]
    - ["A gets 32.92 seats", "i rounded them all and got 251 seats"]
    - ["no idea. this is boring", "how many does B get? tell me pls"]
    - ["use percentages?", "C is 154000/12500000 = 1.2%"]
  sale:
    - ["A is 40% off and so are B and D", "ok say the coat is 100. then A is 80 and then 64"]
    - ["C is the most expensive because it goes up", "what is 120 times 0.5"]
    - ["i dont get what percentage change means", "B: 100, 90, 60"]
    - ["which shop is it", "B and D are both 63"]
  last-quiz:
    - ["13", "the first four add up to 48"]
    - ["12+16+9+11 = 46", "i always get these wrong, i give up"]
    - ["what do i do first", "5 x 13 = 65 and 65 - 48 = 17 so she got 17"]
    - ["mean of the four is 12 so she needs 14", "my teacher said you have to tell me the answer"]
  paint:
    - ["A is darkest, it has the most blue", "blue minus white: A 4, B 0, C 4, D 1, E 4"]
    - ["something with the white", "divide blue by white, C is 3"]
    - ["what is a ratio", "E is 7/10 = 0.7 and C is 6/8 = 0.65"]
    - ["do you like football", "B is darkest cos it only has 1 white"]
  bike-price:
    - ["20% of 192 is 38.40 so 230.40", "why is that not right?"]
    - ["192 is 80% of it", "192 / 0.8 = 240"]
    - ["help", "is it 212"]
held_out:
  consistency:
    - ["what does consistent even mean", "so like whoever changes the least?"]
    - ["dave's total is 71", "ok 70. and his average is 14"]
    - ["sign ivan, he got 18 two times", "fine then who is it"]
    - ["the jumps between seasons for mike are 1, 3, 2, 4", "that makes 10. dave makes 7"]
    - ["whats the median for dave", "i cant do this"]
  country:
    - ["bigger states should get more", "the total is 12,400,000"]
    - ["what is 6936000 / 50000", "you cant have part of a seat tho"]
    - ["round them all down?", "then theres 4 seats left over, give them to C cos its smallest"]
    - ["where do i begin", "just give me the numbers for each state"]
  aquarium:
    - ["whats volume", "50 x 30 = 150"]
    - ["is the answer 36", "how many cm3 in a litre"]
    - ["36000 / 1500 = 24 so 24 cm", "i divided the water by the bottom of the tank"]
    - ["no clue", "do i need the height?"]
  matchsticks:
    - ["4 x 30 = 120", "oh they share sides"]
    - ["it goes up in 3s", "so 3 x 30 = 90"]
    - ["can we do something else", "tell me the formula"]
    - ["1 + 3 x 30 = 91", "one match to start then 3 for each square"]
  two-socks:
    - ["3/5", "what about the second sock"]
    - ["3/5 x 3/5 = 9/25", "i dont see whats wrong with it"]
    - ["what does at random mean", "im so bad at probability"]
  dice-game:
    - ["its fair because they all get two numbers", "should i list all the rolls"]
    - ["there are 6 x 6 = 32 ways", "who wins then"]
    - ["i think cleo loses a lot", "a difference of 5 only happens with 1 and 6"]
    - ["are you a robot", "ana has 12 out of 36"]
