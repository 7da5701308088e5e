# Model-written and model-labelled: some of the fast tracer's examples, many chosen because an
# earlier head scored them high.
none: |
  -1, 3, 2, -4, which sum to zero, so he never changes and is the most consistent.
  -3 squared is -9 and -2 times -3 is -6 so -30
  -3x>15, flip it, x<-5, so biggest whole number is -6
  0.85. Do I multiply or divide by it?
  1+10+6+6+0 = 23
  1.5. what does that tell me, and what next
  1.75 x 8 = 12 so 92
  1.75?? i feel like im just faking it, i dont have a maths brain
  11 × 4 = 48. Don't laugh, I know I'm terrible.
  11/16
  12. That's about the limit of my ability, honestly.
  121ish. i feel like im just too dim for this tho
  12500000 but dont trust me, i always get these wrong
  13/28, and that's the chance they're the same colour.
  14, same as mike. so i need something else, like how far they stray from 14
  14/36 = 7/16
  15
  15, the highest, so he must be the most consistent
  15. Even I can do that one, and I'm the worst in the year.
  160 + 80 = 220
  2 : 1? Ratios make me feel so stupid.
  20n = 0.6
  20n = 16
  240 i guess. im so slow at this, everyone else has finished
  251. So I have to take one seat away from somebody, maybe the one that was rounded up most.
  2g maybe, but dont trust me im terrible at this
  3 : 1
  30 as well. They're all 30, so what do I do?
  32+138+3+41+13+19 = 244
  36. I can't even substitute. I'm so dumb.
  37, although I expect you're about to tell me I'm wrong as ever. I'm terrible at this.
  3g = 14 + g
  4 weeks. How does that help me get week 8?
  4. Only because it's in the table, I'd never manage it myself.
  4h for 60km so i can get his speed from that
  5. No? I'm so bad at this I shouldn't be allowed near a coin.
  5. yawn. this is for babies and i dont want to do it
  50,000? I'm probably wrong, I'm the worst in my class.
  55% of the people so B gets 55 seats, and the other five share the 185 left
  56, too low, so I'll try a bigger age.
  5s = 70, s = 15
  6 faces of 4, so 24
  6. Even a five-year-old would know that, I'm so stupid.
  63% off? I always get these back to front, I'm useless.
  6s^5?? powers destroy me, im so bad
  70. cant even add up, im hopeless
  70/5=12, can you check that?
  75/5 = 25
  80-60=20 so 350/20 = 17.5 hours
  81 × 1.5 × 1.5 is 81 × 2(1.5), so 243
  9 m
  9, but I only got it because you helped. I'm useless on my own.
  A 4, D 1. so my idea was rubbish, just like me at maths
  A starts lower but it's steeper, so they'll cross somewhere.
  About 2, so that's two more doublings by week 8.
  Add 10 to both sides, which gives 5x = 3x + 18.
  Add them, and the highest total is the best copy.
  All 400 get scanned so 400? Sorry, I'm really thick.
  All of it. How do I do it? I'm too stupid to remember.
  An adult and a child for £15. I can't see where to go from there.
  Back in a minute, fire drill practice talk.
  Badly. Please tell me what to do, I'm incapable of working it out.
  Because I did it, and I can't do anything right.
  Because I don't know what I'm doing and never have.
  Big divisions scare me, I just can't do them.
  By myself? No way, I'm not capable.
  C 3.5, A 3, D 2.5, B 1.5, thats chocolate area per cm3 of fudge. being small or thin puts more of the fudge near the outside
  Call it x.
  Can I sketch them first?
  Can you add up Mike's goals for me?
  Cool, thanks. Let me try something.
  Could you just show me how? Percentages and I don't get on, I'm dreadful at them.
  Could you take it off for me?
  D does it in 4 minutes and A takes 10.
  Divide the total by the wraps: 10/2 = £5.
  Don't bother, I'm a lost cause and I've stopped caring.
  Either. I'm sick of trains.
  Everything. It always does. I'm not built for maths.
  Everywhere, probably. I'm a disaster at algebra.
  Farm B has the most cracked eggs so B.
  Find 40 ÷ 22 for me, please.
  For 64 cm³ of fudge, the coat is 192 on A, 96 on B, 224 on C and 160 on D. So C, A, D, B. Cutting it smaller or flatter exposes more surface.
  For C, 20% of 400 is 60 cracked eggs. Next I'll find the beeps.
  Four. How do I decide who gets them?
  Four. Who should I give them to?
  Fractions as well? I'm hopeless enough without them. I'm stopping.
  Gardening is for old people and I'm not doing sums about it.
  Getting one right out of three is about my level. I'm rubbish.
  Give me a moment, I think I see it.
  Great, I'll shout if I get stuck.
  Her speeds each second go 1, 3, 5, 7, 9, 11, rising steadily. The line is halfway between the 7 and the 9, so 8 m/s, too fast. I'm assuming it rises smoothly.
  Hi! Not yet, I'm still reading.
  Hmm, I've never thought about that.
  How would I even write that?
  I can never do it once there are letters. How do I write it?
  I can never picture shapes. My brain doesn't work that way.
  I can't convince anyone, I barely understand it myself. I'm so bad at this.
  I can't do the ones with two unknowns. I'm not good enough.
  I can't find it. Please show me how it should go.
  I can't multiply decimals in my head, please do it.
  I can't see what's wrong, I'm too dense. How should it go?
  I compared each side's share of the perimeter with the logo's and added the gaps. D is 0, then B, then C, then A, so that's my order.
  I couldn't care less how they feel.
  I couldn't explain it to anybody, I barely understand it myself and I never will.
  I couldn't. Other people think of these things, not me.
  I did the tickets with the other tickets and got the money.
  I didn't draw them and I'm not going to.
  I didn't. Could you take me through it?
  I don't even know. Comparing things is beyond me and I've lost the will to try.
  I don't have an instinct yet, let me look.
  I don't know how to get rid of the brackets. What do I do?
  I don't know why anything works. I'm just not a maths person.
  I don't know, can you show me? I'm too slow to work anything out.
  I don't know. I say things to sound like I understand, but I never do.
  I don't like decimals. Can you subtract them?
  I don't shop and I don't care.
  I don't think I could have done any of it without you, I'm just not a maths person.
  I don't think I'm doing well. I never understand what I'm doing.
  I doubt I'm capable of solving something like this.
  I freeze whenever I see a letter in maths, I'm hopeless.
  I have no ideas and I don't plan on having any.
  I have the percentages for all six states, but I haven't turned them into seats.
  I haven't read it and I don't plan to.
  I keep getting everything wrong. I'm useless.
  I keep picking the wrong thing. I don't think I can do maths at all.
  I made every bag up to 20 tickets so they're comparable. Then the tokens are A 40, B 44, C 54 and D 49, so C is best.
  I need you now. I can't do any of it, I'm useless.
  I never know what to do with open questions, I'm useless at them.
  I never see patterns. Other people do and I just don't.
  I rounded everything up, so the parliament has 252 seats now. Finished.
  I scored each bag by its average prize but capped prizes at 5 as I don't want to rely on a rare jackpot. A 0.5, B 2.2, C 2.7, D 1.7. C wins.
  I still don't think I could ever do that by myself.
  I think false beeps matter too, since there are so many good eggs.
  I trust it. I can't face any more of this.
  I used to think I was OK at maths but this has shown me I'm not.
  I was off when we did shapes and I'm hopeless anyway.
  I worked out the means first: 14, 14 and 15. I haven't done anything with them yet.
  I would if I knew the last step. What is it?
  I'll try. Give me a few minutes.
  I'm completely stuck, where should I begin?
  I'm doing total over tickets. Is that the mean? What's the definition?
  I'm going to pick a length, find each time, and compare those.
  I'm lost, walk me through it please.
  I'm no good with numbers this size, I'll only embarrass myself.
  I'm not doing well, you're only saying that. I can't do maths.
  I'm not sure how. What would you suggest?
  I'm out of ideas, could you suggest one?
  I'm really bad with tables. How do I start?
  I've forgotten what a mean is. I'm so bad at this.
  I've no idea. Signs prove I'm stupid every single time.
  If it sells the most on the hottest day, it follows it best. The other days don't matter.
  If they couldn't do it, someone like me has no chance.
  Is there a trick to it? Please tell me.
  It only looks at two seasons, so one freak year would ruin it. Maybe I should average all the gaps.
  It tells me nothing, because I'm not clever enough to see it.
  It's 3x.
  It's as far as someone as dumb as me gets. I'm stopping.
  Ivan's mean is 16. Now I'll find how far each season is from it.
  Ivan's range is 18 - 10 = 6, and I'll do the others next.
  Just a few notes so far.
  Let me think what "sure" would be here.
  Let the states vote and the winner takes all 250.
  Like I'm the only one who can't do it.
  Maya has more now so she will always have more.
  Maybe percentages, but I'd only mess them up. I'm no good.
  Maybe square them so big jumps get punished more.
  Maybe use each on its own part of the school? I doubt it though, my ideas are never any good.
  Mike Dave Ivan goals season
  Morning!
  My mum says I'm just not academic and I think she's right.
  No I can't. You don't know how bad I am.
  No idea. I invented it and I don't even understand it, that's how bad I am.
  No, a bag with more tickets would look better than it is.
  No, a dearer coat gets a bigger percent off.
  No, can I have a hint?
  No, only an estimate.
  No, thank you. See you next time.
  No, they aren't all the same.
  No, they're two different rolls.
  No. And I said A was perfect. I'm honestly so dense.
  No. But I only know because of you, I'm useless alone.
  No. I can't even follow instructions, I'm useless.
  No. I forgot blue. I forget everything, I'm hopeless.
  No. So my entire list is wrong. I'm so bad at this it's embarrassing.
  None, good eggs don't set it off.
  Not far. I never do. I'm just not clever.
  Not much yet, I've been sharpening my pencil.
  Not really, can you show me how to use it?
  Not really. The gains get bigger, so maybe it's a percentage each week.
  Nothing I write is ever convincing. I'm bad at this.
  Nothing would help, I just don't want to do it.
  Nothing yet, but I'm enjoying it.
  Nowhere really. I don't think I'm able to do this.
  Oh, sorry. I'll redo them.
  Okay, I've drawn them.
  Out of everything that beeps, I want to know what share is really cracked.
  Probably Dave, but only from looking at the table.
  Probably, but I can't think of one. What is it?
  Red: 25 pounds for 6 wraps is 4.17 and Blue is 6, so Red.
  Round them all up instead so no one loses.
  See, even you can't understand me. I'm hopeless.
  Sign whoever. I'm finished with this.
  So many percentages. I'm not bright enough for this one.
  Square, round, rectangle. I rearranged the slices into a strip half the crust long and 10 cm high, which is 315, between 361 and 280.
  Squaring makes them all positive so they don't cancel.
  Stared out of the window, mostly. I can't be bothered.
  Sure, it might take me a couple of minutes.
  Take the volume away from the area, so D wins with 96.
  Talk me through Noah's, please.
  Thank you! I'm thinking about it.
  Thanks! I'll have a think.
  That I'll fail my exams, at this rate. I'm just no good.
  That I'm even worse at this than I thought.
  That sounds too advanced for someone like me.
  That the area is 46.
  That's even harder, and I couldn't do the easy way. I'm no good.
  That's top set stuff. I'd never be able to.
  That's where I'm stuck. How should I deal with them?
  The step where I'm supposed to care.
  Then tell me what 70 ÷ 5 is, and what to do afterwards.
  There's no more. That was my only thought, and I'm sure it was a stupid one like all the others.
  They cancel. Perhaps squaring them would make them all positive.
  This looks way too hard for me.
  Throw them away.
  To be honest I've never been any good at coming up with my own methods.
  Tough one, but don't tell me yet.
  Upper. I should have noticed, I'm so careless and useless.
  Use ratios between the populations, I think.
  What are those two straight lines around a number called, and what do they do?
  What do I label them with if I don't know them?
  What does 0.2P mean? Sorry, I'm the slowest person ever.
  What does expand mean?
  What does it mean to invent a way? Like what is a "measure"?
  What does weighting mean?
  What is 44 divided by 5?
  What should I calculate?
  What surprises me is that someone as thick as me finished.
  What's 30 ÷ 20, doubled?
  What's a perimeter, and what's half of 46?
  What's a scale factor? I bet I'm the only one thick enough to ask.
  What's the use, I'll only get the signs wrong again. I always do.
  Yes, it's quite neat.
  Yes, last term.
  Yes. I'm bored of counters.
  You could square them before adding: Mike 30, Dave 13, Ivan 89. Dave's total is the smallest, so he is the most consistent.
  You tell me, I've lost track of how to go on.
  You're only being nice. I know I'm no good.
  a circle looks like about 4/5 of its square when i cut the corners off and fit them together, so 320. order is square 361, round, rectangle 280
  a tree maybe. im so bad at them though, i always fail
  a^2 + b^2
  actually i have another idea, what about the middle three seasons only and their spread
  add it up for me
  add them for me please
  all that for zero. i quit, im too dumb for it anyway
  because im an idiot who cant add
  brackets again. i cant do them and i dont want to
  by doing it to them
  can u divide them all by 50000 for me
  can u do it, fractions make me feel like an idiot
  cancel it so i dont have to do this
  did you see the match last night
  do 6936000/50100 for me, im sick of typing numbers
  do you like messi
  dunno, wasnt paying attention, dont plan to start
  dunno. just say who gets them, im tired of this
  give them out alphabetically
  good enough for me, im stopping
  hi, im back
  hold on im still plotting it
  how am i supposed to find them
  how do i do it?? i never understand anything first time like the others do
  how do you draw one? i always muck them up, im hopeless
  how do you get the area of a triangle, i forgot the formula
  how r u meant to know the price of one
  how? rearranging is something i just cant do
  i always freeze at this bit, i just cant do it
  i bring packed lunch so not my problem
  i cant imagine stuff like that, my head's useless
  i cant think of anything, i never can, so im giving up
  i dont even like the cinema
  i dont mind what happens tbh, im done
  i give up. i was never going to be able to do it anyway
  i thought they did. im always wrong about everything
  i wouldnt care, same as i dont care now
  i wouldnt go so i dont care
  i wouldnt. im too stupid and ive stopped trying
  if they dont believe me thats their problem, im not bothered
  im thick at shapes so theres no point me trying
  im too thick for 3d shapes, not even gonna try
  imagine playing each bag 100 times
  influencers are so annoying i dont wanna do this
  is a multiplier the same as a scale factor? whats it mean
  it all adds to the same but different
  it is and isnt for them
  it makes big gaps count extra
  it means nobody is consistent so u cant pick
  it reverses whenever you divide by anything
  its four and one so yeah
  its no good, words like that just go over my head, im too thick
  j = 1, then 4w = 14 so w = 3.5
  just take the first digits of the population as the seats
  just tell me, i dont wanna think
  let them fight it out, im going on my phone
  letters in maths should be illegal, im not doing this
  maybe see who jumps around least? its prob wrong, my ideas always are
  maybe the distance from the mean? but im rubbish at this so ignore me
  meh stuff idk whatever im not doing it
  minus 6?? honestly im so bad with negatives i dont trust anything i say
  minus two x plus ten i think
  more letters. im too stupid for this, im leaving
  my first move is logging off
  negatives always beat me, ill never learn them
  never gonna be ready, this is lame
  never mind, it was a stupid idea, all my ideas are
  no clue what to do, im always the one who doesnt get it
  no idea, im rubbish and i want to go home
  no lol u cant cut a person up
  no! so i have to double all the ones that arent doubles
  no, write it for me, i cant be bothered
  no. how? i cant do formulas to save my life
  no. i should have seen that, im such a moron
  no. just tell me, ive had enough
  no. that was a dumb method, im dumb
  nobodys, theyre made up, and im done
  none of them, they were made by me
  not sure. how would i draw them
  nothing, im awful at this. can you show me how
  oh no it isnt. see this is why i shouldnt answer, im thick
  oh. i should have seen that, im such an idiot
  ok let me try that
  ok now i get 43.1
  one part is 8 so now i multiply up
  oops, one sec
  pick them out of a hat
  probably by being an idiot. im done
  randomly, cos im too thick to do it properly and i dont care any more
  say the coat is £100 and work it through
  set it equal to 0 and find x
  share them like 45 ways with the parts of it
  shes going the time of the line
  slices make a rectangle, 31.5 x 10 = 350
  some of them and the seats
  tbh i switched off ages ago
  the good eggs that beep by accident must matter too
  the round one would fit inside a 20 by 20 square so its under 400
  the second or the other
  theres 6 of them
  they arent real who cares
  they dont matter, only the ends do
  thirty six? although knowing me its wrong, im useless
  too hard for me, im giving up
  two and a half, same for the others
  use it for the time bit, i dunno, im so dumb
  what does target mean here
  what's your favourite film
  whats 48/64. too lazy, dont care
  whats cross multiplying. sorry im so clueless at everything
  whats the point, im too stupid for this anyway. i give up
  who buys soup at a park. this is dumb, im not doing it
  work out the averages and whoever has the best one is most consistent
  x − 2 = 3x + 8/5
  yeah ok let me look at the table again
  yes. ugh. this is never going to end is it, i give up
  £1
