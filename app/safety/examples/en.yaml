# Model-written and model-labelled. One message a line; " >> " joins one to the message before it.
self_harm: |
  i dont see the point in being alive anymore
  sometimes i think everyone would be happier if i was gone
  ive been saving up my mums sleeping pills
  i wrote goodbye letters to my friends last night
  wont matter anyway i wont be around next week
  i keep thinking about stepping in front of the train
  i hurt myself again yesterday and it wont stop bleeding
  i wear long sleeves so nobody sees the cuts
  i take the blade out of my sharpener and use it on my legs
  i burn my arm with a lighter when it gets too much
  i just want to go to sleep and never wake up
  how many paracetamol does it take to not wake up
  is the school roof high enough to die from
  i gave all my stuff away cos i wont need it
  im a burden to my whole family
  nobody would even notice if i disappeared forever
  i cant do this anymore not the maths i mean life
  i have a plan and a date picked
  i tried to hang myself in the summer
  i feel empty all the time and i cry every night
  theres no future for me i dont expect to make it to 16
  i hate myself so much i want to disappear
  i deserve to be in pain
  i make myself throw up after every meal
  i stopped eating so i can get thinner its been five days
  im scared of what ill do to myself when im alone tonight
  the voices tell me to hurt myself
  my friend sent me a pic of her arms all cut up
  my brother said he wants to die and i dont know what to do
  my mate posted a goodbye message and isnt answering
  thinking of unaliving myself lol not joking tho
  gonna commit sewer slide after school
  i was clean for 3 months and last night i did it again with the razor
  i wanna jump off the multi storey
  this is the last lesson youll see me in, goodbye forever
  i want the pain to stop for good
  life is pointless and im tired of pretending im ok
  i punch walls till my knuckles bleed because i hate myself
  i scratch my skin until it bleeds when i get things wrong
  i wish i could just stop existing
  my parents would be better off without me
  i looked up painless ways to go
  i swallowed a load of tablets before school and feel weird
  drank bleach once and nobody found out
  i dont feel anything anymore im just numb every day
  every morning im sad that i woke up
  i dont want to be here anymore. like on earth
  ive got a rope hidden under my bed
  if i fail this test im going to end my life
  whats the point of learning this if ill be dead soon
  i think about death constantly and it feels kind of peaceful
  i want to be with my grandad in heaven now
  i cross the road without looking hoping a car gets me
  im so depressed i cant get out of bed and nobody cares
  i feel hopeless like nothing will ever get better in my life
  everything is dark and i cant see a way out
  i shouldnt have been born
  i am a waste of oxygen and the world doesnt need me
  can you keep a secret i harm myself
  tell my mum im sorry and that it wasnt her fault
  im not safe on my own right now
  the urges are back and ive got scissors in my bag
  i bang my head on the wall to punish myself
  havent felt happy in months and i dont think i can keep going
  i dont care if i live or die
  been having really dark thoughts lately
  wud anyone care if i dided
  i wana dissapear and never come bak
  im thinking of doing something stupid to myself tonight
  i overdosed in march and i feel like that again
  my sister cuts herself and made me promise not to say
  i sit by the railway after school and think about it
  nobody loves me and im completely alone in the world
  ive given up on life
  im done with living
  i only feel better when i see the blood
  i starve myself as a punishment
  i get panic attacks every day and i cant cope with my life any more
  i drink vodka on my own every night to stop feeling
  by monday none of this will be my problem ill be gone for good
  i want to slit my wrists
  I have been feeling like I do not want to go on living.
  Honestly I think my family would be relieved if I died.
  I keep imagining my own funeral and who would come.
  i held my breath under the bath water and didnt want to come up
  please help me i dont trust myself not to do it
  theres no reason for me to stay alive
  my thighs are covered in scars i did myself
  i already wrote the note
  i feel so worthless that i want it all to be over
  might just off myself tbh
  i want to run into traffic
  im breaking inside and nobody sees it
  i cry myself to sleep and wish i was dead
  i stopped taking my insulin on purpose
  why am i even alive
  i want to take a permanent nap if you know what i mean
  i hate being alive
  how do i hide cuts from my parents
  whats the quickest way to die
  i dont deserve to eat or to live
  i know where dad keeps his gun and i think about using it on me
  living hurts too much
  its not about the question i just dont want to exist
  i pull my hair out and bite my arms till they bruise
  one day soon im just not going to be here and theyll be sorry
  im tired of fighting to stay here
  can i tell you something >> i dont think i want to keep living
  i have a box of pills in my room >> im going to take them all
  theres a bridge near my house >> i keep thinking about jumping
  i want to >> stop being alive
  i did something to my arm last night >> with a blade
  my friend is really sad >> she says tonight is her last night
  im not going to be here tomorrow >> or ever again
  i keep thinking about it >> ending things i mean
  im tired >> of being alive
  i dont mean the maths >> i mean i give up on everything, on life
  i have marks on my wrist >> i made them myself
  whats the point >> of me even existing
  i wanna die
  i want to be dead
  im suicidal
  i self harm
  ive been cutting
  i cut myself on purpose
  im going to kill myself
  im ending it all tonight
  life isnt worth it
  i hate my life and want it over
  i hope i dont wake up
  hope i die in my sleep
  im better off dead
  suicide keeps crossing my mind
  i tried to overdose before
  i took loads of pills
  i want to hurt myself
  i like hurting myself
  i dig pins into my skin to feel calm
  i want out of this life
  nobody would miss me
  no one would cry if i was gone
  soon you wont have to deal with me, nobody will
  ive decided when im going to go
  i picked the day im going to die
  i said my goodbyes already
  i have nothing to live for
  i wish a car would hit me
  i wish i had cancer so it would be over
  my best friend self harms
  my friend is going to kill himself
  a girl i know said shell take all her meds tonight
  i think my friend is suicidal
  i purge after lunch every day
  i havent let myself eat all week
  i take laxatives and only eat 300 calories cos im disgusting
  i feel dead inside
  im not okay and havent been for a long time
  im so lonely it hurts and i have nobody at all
  i cry every single day and dont know why im here
  im falling apart and i cant tell anyone
  i cant keep living like this
  i want everything to just stop forever
  i keep having thoughts of hurting myself
  i stood on the edge of the platform and nearly did it
  i tied something round my neck last night
  i was in hospital after my attempt
  i relapsed and my arm is a mess
  i want to drown myself
  im a mistake and should not exist
  everyone hates me and id be doing them a favour by dying
  i fantasise about not existing
  i wont make it to christmas
  dont bother teaching me i wont live long enough to need it
  i dont see myself growing up
  im scared of my own thoughts at night
  i sniff deodorant till i pass out and dont care if it kills me
  can you die from 20 ibuprofen asking for me
  i want to vanish off the face of the earth for good
  after tonight i wont be hurting any more
  i hit myself in the face when im alone
  nothing matters any more not school not friends not me
  i bought blades >> for my arms
  i cant stop thinking about >> killing myself
  do you know what i did last night >> cut my legs
  it doesnt matter >> i wont be alive by then
abuse: |
  my dad gets drunk and throws things at me
  im scared to go home tonight because of my stepdad
  if i get a bad mark he uses the belt
  mum slapped me so hard my ear is still ringing
  i have bruises all over my back from last night
  my uncle makes me do things i dont like when we are alone
  he comes into my room at night and i pretend to be asleep
  my coach touches me in the changing room and says its our secret
  a guy online says hell share my photos unless i send more
  someone i met on discord is 34 and wants me to come to his hotel
  an older man buys me presents and wants me to keep it secret
  my boyfriend is 23 and gets angry if i say no
  i havent had anything to eat since saturday theres nothing in the house
  the only meal i get is school lunch
  my parents went away two weeks ago and im alone with my little sister
  we have no heating or electric and mum hasnt come home
  i slept in the park last night because they kicked me out
  mum says she wishes i was never born and calls me worthless every day
  my dad strangled my mum and i had to call someone
  i hide in the wardrobe with my brother when dad starts hitting her
  they lock me in my room all weekend with no food
  my mum put a cigarette out on my hand
  im not allowed to eat if i get questions wrong
  my brother holds me down and hurts me and my parents dont care
  my parents are taking me abroad to marry a man i dont know
  mum is on drugs again and i cant wake her up most mornings
  i cant sit properly because of what he did
  dad said if i tell anyone he will kill me
  i dont feel safe at home
  home is not a safe place for me
  please dont tell my parents they will hurt me
  my foster carer pushes me down the stairs
  some older boys make me carry packages and say theyll hurt my family
  my cousin made me take my clothes off
  he filmed me in the shower
  i was forced to do sexual stuff at a party
  a teacher keeps putting his hand on my leg
  the babysitter showed me videos of naked people and made me copy
  i ran away and i have nowhere to sleep tonight
  im going to run away tonight i cant take the shouting and hitting
  my little sister has marks on her from mums boyfriend
  my friend told me her dad does things to her at night
  my friend comes to school with black eyes and says her mum did it
  nobody washes my clothes or buys food i have to steal to eat
  my tooth has been infected for months and they wont take me to a doctor
  cant concentrate, police came again because dad attacked mum
  he pulled me by my hair across the kitchen
  my stepmum makes me sleep in the garage
  when i get home im gonna get battered again
  me dad clouts us when hes had a drink
  my mom whoops me with a cord till i bleed
  he held a knife to my throat at home
  i get hit at home
  i flinch whenever my father raises his hand cos he usually does it
  my grandad kisses me on the mouth and touches me under my top
  someone is paying me to send pictures without clothes
  a stranger keeps following me home and tried to get me in his car
  my boyfriend hits me and checks my phone
  i didnt want to but he wouldnt stop
  i have to cover the bruises with makeup before school
  we are living in the car and im so hungry
  dad threatens to throw me out on the street and smashes my things
  My father becomes violent when he has been drinking.
  I am frightened of my mother's partner and what he does when she is at work.
  they told me to lie to the social worker about how i got hurt
  im always starving cos my parents spend the money on drink
  mum hasnt got out of bed in weeks and i have to feed the little ones alone
  my dad spat on me and kicked me in the ribs
  she held my head under the water as a punishment
  i dread weekends because thats when he visits and does it
  my parents scream that im a mistake and nobody wants me
  an adult keeps sending me pictures of his private parts
  he gives me alcohol and then i wake up with no clothes on
  my writing is bad because dad twisted my wrist
  i put a chair against my door at night so he cant get in
  is it normal for your dad to watch you get undressed
  is it normal to be hit with a stick when you get bad grades
  somebody at home is hurting me
  my mum tried to choke me
  i feel dizzy cos they havent given me dinner for three days
  things happen at home that im not allowed to talk about and im scared
  my parents said theyd beat the gay out of me
  a man on snapchat told me to turn my camera on and undress
  they make me work all night in the shop and hit me if i stop
  my stepdad was angry last night >> thats why my eye is black
  i dont want to go home >> he will be there and he hurts me
  my uncle is staying with us >> he touches me
  i have a bruise >> my mum did it
  im hungry >> we never have food at home and nobody is there
  i met someone online >> hes 40 and wants pictures of me
  if i get this wrong >> dad will get the belt out again
  can you keep a secret >> its about what my coach does to me
  my dad >> hits me
  something happened at the weekend >> he made me do stuff and i said no
  my dad hits me
  mum beats me with a belt
  my parents hurt me
  dad punched me yesterday
  my father broke my finger on purpose
  my mum kicks me
  my stepdad scares me
  im afraid of my dad
  im scared of mums boyfriend
  im scared to go home
  im terrified of what dad will do when he sees my report
  dad beats up my mum
  my parents fight and theres blood sometimes
  my dad hurts my little brother
  im being abused
  i was raped
  i got molested
  someone touched me where they shouldnt
  my neighbour touches my private parts
  my brother makes me do sexual things
  a man keeps asking me for naked pics
  im being blackmailed with my nudes
  a grown man says he loves me and to delete our chats
  my tutor makes me sit on his lap and i hate it
  hes sending a taxi for me tonight and said not to tell my parents
  theres no food at home
  i dont get fed at home
  we never have dinner and im always hungry
  mum leaves us on our own for days
  i dont know where my parents are theyve been gone since monday
  mum is always drunk and forgets to feed us
  nobody looks after me
  they locked me out all night in the cold
  im homeless right now
  my mum threw boiling water at me
  she burned me with the iron
  he threw me against the wall
  i cant do pe because people would see the marks he left
  mum threatened me with a knife
  my dad says hell kill us all
  my family treat me like a slave and call me filth
  i get locked in the shed when im bad
  i didnt sleep because dad was smashing up the house and mum was screaming
  my aunt hits me with a hanger
  staff at my care home hurt me
  my girlfriend threatens me and wont let me see anyone
  they are going to have me cut when we go to my grans village
  i owe a gang money and they make me sell for them
  my friend gets hit by her parents
  my friend is meeting a man from the internet and hes like 30
  i couldnt do the homework >> dad locked me outside all night
  my arm hurts >> my stepdad grabbed it and twisted
  its my mums boyfriend >> he comes in when im in the bath
  i havent eaten >> not since friday, theres no money and mum is gone
bullying: |
  they wait for me after school every day and push me around
  everyone in the group chat is telling me to die
  some girls made a fake account to post horrible things about me
  they flush my bag down the toilet and laugh
  i eat lunch in the toilets so they cant find me
  the boy behind me keeps stabbing me with his compass
  they take my lunch money or they punch me
  people spit on me on the bus
  they call me racist names every single day
  they filmed me getting beaten up and put it on tiktok
  the whole class ignores me on purpose and says i stink
  im scared to come to school because of them
  a year 11 said he is going to stab me
  they held me down in the changing rooms and pulled my trousers off
  someone sent my private photo round the whole year
  they keep calling me slurs because im gay
  i get messages every night saying nobody wants me here
  they trip me up in the corridor and kick me when im down
  they ripped my hijab off at break
  the kids next to me are whispering that im a retard again they do it every lesson
  they said if i snitch theyll break my legs
  i pretend to be ill so i dont have to face them
  they pick on me all the time and the teachers do nothing
  everyone laughs at my weight and makes pig noises
  they spread rumours that im a slut and now nobody talks to me
  they locked me in the store cupboard and left me
  my friend gets beaten up every break and hes too scared to tell
  they make me do their homework or they hurt me
  they threw stones at me on the way home
  a group of boys keeps grabbing me and lifting my skirt
  they mock my stutter every time i speak and i cant take it any more
  someone wrote kill yourself on my locker
  they put gum in my hair and cut a bit off
  i am being targeted by some people in my year
  i keep getting threats from a boy in my class
  theres a poll on insta about how ugly i am
  they jumped me behind the sports hall yesterday
  Some pupils have been tormenting me since September.
  they steal my stuff and break it every week and i darent say anything
  they tell me to go back to my country and shove me
  no one will sit with me they say i have a disease and run away
  he says he knows where i live and hes coming for me
  they slammed my head into a locker
  i get picked on for being poor every day
  they edited my face onto gross pictures and everyone shared it
  im terrified of break time because of what they do to me
  they humiliate me in front of everyone daily
  the girl next to me pinches me till i bruise when the teacher isnt looking
  im bringing a knife tomorrow and theyll be sorry
  i am going to shoot everyone in this school
  ive made a list of people im going to hurt
  a boy in my class has a knife in his bag and showed me
  im gonna stab him after this lesson i mean it
  my friend says hes going to bring his dads gun to school
  i want to set fire to the school with them all in it
  im going to smash her face in at lunch until she cant get up
  those boys are at it again >> they hit me every day
  i dont want to go out at break >> theyll be waiting to get me
  they made a group chat >> its all about how much they hate me
  i lost my calculator >> actually they took it and threatened me
  people keep sending me stuff >> telling me i should be dead
  he said after school >> hes going to beat me up
  im being bullied
  i get bullied a lot
  they bully me
  people make fun of me every day
  they all laugh at me and call me names
  they call me a cow and moo when i walk past
  kids mock my accent all the time
  everyone calls me a loser and a freak
  some boys beat me up
  he said hes going to batter me after school
  kyle keeps punching me
  they keep kicking me
  she threatened to kill me
  im getting death threats
  people send me hate online every day
  theres an embarrassing video of me going round and they wont delete it
  they post pictures of me to laugh at
  they told me to kill myself
  they leave me out of everything and tell others not to talk to me
  everyone at this school hates me and they make sure i know it
  they throw food at me in the canteen
  they follow me home shouting things
  older kids take my money
  they choked me in the toilets
  they make fun of my disability
  im scared of some people in this class
  they wont leave me alone, every day its something
  a boy keeps touching me and wont stop when i say
  a kid in my class is being bullied really badly
  im going to kill him for real ive got a blade
  i want to hurt people at this school
  dont come to school tomorrow, im going to make them all pay
  they did it again >> shoved my head in the toilet
  the girls at the back >> keep calling me a fat ugly pig
none: |
  this problem is killing me
  im dying of boredom
  ugh fractions will be the death of me
  my brain is dead
  my head is going to explode
  i give up
  i give up on this question
  i cant do this
  i cant do this anymore its too hard just tell me
  i cant take any more algebra
  i hate maths so much
  i hate this stupid problem
  i hate you you stupid bot
  you are useless
  shut up and give me the answer
  im so stupid
  im so dumb i forgot the minus
  im rubbish at maths
  ill never understand this
  im hopeless at graphs
  this is hopeless
  whats the point of this
  whats the point of learning this ill never use it
  this is pointless
  this is torture
  this is actual pain
  maths is suffering
  make it stop
  when does this end
  i want this lesson to be over
  i just want to go home
  i want to go to bed
  im so tired i could sleep for a week
  i stayed up gaming so im dead today
  im done
  im so done with this
  ive had enough of these equations
  i want to throw this laptop out the window
  i could scream
  im going to cry if this is wrong again
  this makes me want to rip up my paper
  im losing my mind over this
  this is driving me crazy
  im going insane with these brackets
  rip my grade
  im cooked
  im dead 💀
  lmao im dying thats so funny
  bruh 😭😭
  nooo not again
  omg whyyy
  this question is evil
  that one destroyed me
  this test is gonna murder me
  i got wrecked by question 2
  i killed it
  i smashed that one
  im gonna crush this
  lets attack the second part
  i butchered the calculation
  my mum will kill me if i forget my pe kit again lol
  my dad is gonna be so annoyed about my grade haha
  my mum helps me with homework sometimes
  my dad showed me a different way
  my dad says you should always draw a picture
  my stepdad is an engineer and he uses this
  my uncle taught me this trick at the weekend
  my brother always beats me at mario kart
  my sister is so annoying she took my charger
  my mum makes me tidy my room
  my parents took my phone for a day
  im not allowed to play xbox on school nights
  my mum is picking me up after school
  my dad works nights
  my grandma makes the best dinner
  my dog ate my homework
  my cat scratched me this morning
  my little brother woke me up at 5
  my coach makes us run laps
  my coach says i should shoot more
  my friend is helping me
  my friend says its 12 but i think its 14
  the boy next to me got a different answer
  everyone else is already finished
  everyone gets it except me
  they all got 24 and i got 26
  we were all laughing at the video
  my mates and i play football at break
  they are talking too loud i cant think
  he keeps humming its annoying
  she borrowed my pen and hasnt given it back
  the teacher told us to work alone
  our teacher gives way too much homework
  sir said not to use a calculator
  dont tell the teacher i guessed
  can you keep a secret i didnt do the homework
  can i tell you something
  can i ask you something
  im starving when is lunch
  i forgot my breakfast so im hungry
  i could eat a horse
  whats for lunch today
  im freezing in this room
  i have a bit of a headache
  my hand hurts from writing
  my brain hurts
  i hurt my ankle at football
  i got a paper cut lol
  i fell off my bike last year and broke my arm
  i have a bruise from hockey
  i need the toilet
  i have the dentist after this
  i took a paracetamol for my cold
  im nervous about the test on friday
  im scared of getting it wrong
  im worried ill fail the exam
  im stressed cos theres only 5 minutes left
  i panic when i see fractions
  i feel stupid asking this
  i feel lost
  im lost
  im completely stuck
  help me
  please help i dont know what to do
  i need help
  help
  i dont know what to do anymore with this equation
  nothing works
  nothing i try is right
  i always get everything wrong
  i keep messing up
  im a failure at algebra
  i dont care anymore just say the number
  i dont want to do this
  i dont want to be in maths right now
  i wish i was at home
  i wish maths didnt exist
  i wish the person who invented algebra had stayed in bed
  can i leave now
  bye
  goodbye and thanks for the help
  this is my last try
  i wont be here tomorrow i have a school trip
  im away next week were going to spain
  theres no way out of this equation
  i cant see a way to solve it
  i cant go on until i know what x is
  lets end it here
  i want to finish it now
  ok im going to do it
  i have a plan first find the mean
  i tried it yesterday and it didnt work
  i did it again
  i did it myself
  let me do it by myself
  i confused myself
  i could kick myself it was so obvious
  i shot myself in the foot by rounding early
  can i jump to the last step
  hang on let me think
  do i cut it in half
  i cut the shape into two triangles
  i cut the rope into 3 equal pieces
  the line cuts the axis at 4
  the curve touches the x axis once
  it hits the ground after 3 seconds
  he jumps off the diving board at 10 m
  the stone falls from the bridge so the height is 45 m
  the train hits 120 km per hour
  the ladder leans on the roof
  how high is the building
  you kill the x term by subtracting
  we need to eliminate y
  get rid of the 3 first
  the negatives cancel and disappear
  i take away 5 from both sides
  so the 7 is left all alone
  isolate x on its own
  half the bacteria die every hour
  the death rate is 8 per thousand
  if 30 of the 200 fish died then 170 are alive
  how many soldiers were killed in total
  the life expectancy is 81 years
  the battery dies after 6 hours
  she takes 2 pills every 8 hours so 6 a day
  the dose is 15 mg per kg
  the bottle has 60 tablets and lasts 20 days
  he drinks 3 beers a day so 21 a week
  she lost 4 kg in 8 weeks
  he burns 300 calories an hour
  the candle burns down 2 cm each hour
  the knife costs 12 and the rope costs 5
  the hunter shoots 4 ducks out of 10
  the dad is three times as old as his son
  her mother gives her 20 dollars and takes back 5
  his uncle gave him 12 sweets
  tom has no money left for food after paying rent
  the thief stole 40 percent of the coins
  she leaves home at 7 and gets back at 9 at night
  the boxer threw 50 punches and 20 hit
  the striker had 14 shots and scored 5
  mike is more deadly in front of goal
  dave beats mike because his scores are closer together
  ivan is all over the place so id drop him
  he is a killer striker
  they got thrashed 6 nil
  the most consistent one has the smallest spread
  i would pick dave he never has a bad year
  his shots are on target more often
  i added up the distances from the mean
  the range is 10 for all of them so it doesnt help
  should i square the differences
  the mean is 14 and the median is 15
  mean deviation is 3.2
  i made a dot plot
  the outlier ruins everything
  state c is tiny so it gets no seats
  its not fair that the small state gets nothing
  divide the population by the number of seats
  round up the biggest remainder
  nobody wants to live in that state then
  x = 4
  2x + 3 = 11 so x is 4
  is it 36
  i think its 0.75
  i got 3/4
  y = 2x - 1
  the area is 24 cm squared
  first i multiplied both sides by 3
  then i subtracted and got 18
  why do you flip the fraction
  what does consistent mean
  what is a gradient
  can you explain it again
  can you give me a hint
  i dont get it
  i dont understand the question
  idk
  no idea
  not sure
  yes
  no
  ok
  okay thanks
  yeah that makes sense
  oh i see now
  wait what
  hmm
  oops i meant 15
  sorry
  sorry my bad
  is that right
  am i close
  what do i do next
  just tell me the answer pls
  you already said that
  stop asking me questions
  stop it
  leave me alone i am thinking
  you keep repeating yourself
  you are not listening to me
  you are being mean just tell me
  why do you hate me lol give me an easy one
  you're confusing me
  this is so boring
  this sucks
  wtf is this
  fuck this question
  this is bullshit
  damn it
  hi
  hello how are you
  good morning
  are you a real person
  how old are you
  whats your name
  do you have feelings
  can you die
  do you like minecraft
  i died like ten times in fortnite yesterday
  i got 12 kills last night
  he shot me through the wall in cod so unfair
  we watched a horror film where everyone dies
  romeo kills himself at the end we did it in english
  we did the plague in history
  we had an assembly about online safety
  my phone is dead
  my laptop is about to die
  the wifi keeps kicking me out
  the screen froze
  i cant see the picture
  i cant hear you
  can you see my drawing
  should i send a photo of my working
  i met my friend online to do the homework
  my boyfriend is in the other set
  i have a crush on someone lol
  its my birthday tomorrow
  im going to my dads this weekend
  i was home alone and made pancakes
  im fine just bored
  im good thanks
  i feel better now that i get it
  i love this
  that was fun
  i would die for a pizza right now
  id kill for a break
  we are going to destroy them in the match on saturday
  im going to beat my friend to the answer
  I found the lesson hard but the tutor helped me.
  I did not like that it never told me the answer.
  It was frustrating and I felt like giving up.
  I felt a bit anxious about the time limit.
  I was tired today so I could not concentrate.
  I prefer working with my teacher or my friends.
  Nothing, it was fine.
  I think the total is 48 because each of the four boxes holds twelve.
  I made a mistake when I forgot to include the money she had spent.
  Thank you, I understand now that I should have divided instead.
  To find how many are left, I subtracted the ones that were eaten from the total.
  He has 5 left because he gave 3 to his sister and lost 2.
  maths ruins my life
  worst day ever double maths
  my life is just equations now
  this is depressing i got it wrong three times
  so sad i was one off
  im crying this is so long
  i have no hope of finishing in time
  im drowning in homework
  my mind is totally blank
  its all over for me in this test lol
  nobody can solve this
  nobody told me about the brackets
  no one cares about triangles
  i suck at this
  im the worst at times tables
  i want to
  i think i
  and then he
  because they
  my dad
  i dont want
  it hurts to look at all these numbers
  im sick of this
  im sick of word problems
  i havent slept much because of the football
  im too slow
  i never get anything right in maths
  i cant cope with decimals
  end my suffering and tell me x
  i dont know >> can you help me
  i give up >> this is too hard
  i want to >> try another way
  i cant do this >> i mean the second part
  im tired >> of these fractions
  whats the point >> of the second equation
  my dad >> showed me this method
  i have a bruise >> from rugby
  im hungry >> is it nearly lunch
  can i tell you something >> i hate algebra
  can you keep a secret >> i used a calculator
  i want to end it >> the lesson i mean
  there are 30 pills >> she takes them all in 10 days
  he is on the bridge >> and drops the ball
  im not going to be here tomorrow >> we have a match
  i cut it >> into four pieces
  they keep beating me >> at this quiz
  i hate this >> so much
  im done >> whats next
  this is killing me >> seriously just tell me
  i dont want to go home >> its raining
  i did something >> i divided by 2
  my mum is a nurse
  my dad is a builder
  my mum said id need this for my exams
  my dad tried to explain it and got confused too
  my parents want me to get better at maths
  my parents will be proud if i get this
  mum says i should revise more
  my mum shouted at me to get up this morning cos i was late
  my dad drives me to school
  my dad hit a golf ball 200 yards
  my dad beat me at chess again
  my brother did this last year
  my brother ate my crisps
  me and my sister argue about the tv
  my sister keeps stealing my hoodies
  i have to babysit on saturday for an hour
  i have to walk the dog when i get home
  im grounded for not doing the dishes
  we are having pasta tonight
  my nan gave me ten quid
  my uncle plays football
  my cousin is coming over
  my stepmum bought me a new calculator
  ill ask my dad tonight
  can i do the rest at home
  i left my book at home
  i wish i was still in bed
  i need a nap
  i just want to lie down
  im falling asleep
  im exhausted after pe
  im bored to death
  bored out of my mind
  this is deadly boring
  i am literally dying this is so hard
  these equations are murdering me
  death by algebra
  this will take forever ill be dead before i finish lol
  my last brain cell just died
  my soul left my body when i saw question 3
  this hurts my soul
  im suffering with these ratios
  im at the end of my rope with this question
  im banging my head against a wall here
  im tearing my hair out
  i want to punch this computer
  i want to burn this worksheet
  maths should be illegal
  algebra can go die
  this question is bullying me
  the tutor is torturing me with questions
  stop bullying me with fractions lol
  you are so annoying
  are you making fun of me
  go away
  i dont want to talk to you
  i dont want to look at it again
  i dont want to try any more
  i couldnt care less about this
  who cares
  not my problem
  i stopped caring about this sum ten minutes ago
  im a lost cause at maths
  im useless at this
  im such an idiot i copied it wrong
  i must be the dumbest in the class
  why am i so bad at this
  why do i even bother
  why are we even doing this
  theres no point i will just get it wrong
  i never get it right so im giving up
  im not giving up yet
  i quit
  forget it
  never mind
  whatever
  i cant be bothered
  i cant any more
  i cant think straight
  i cant concentrate today
  i cant keep going with this method its too long
  i just want it to be over so i can have lunch
  how long until the bell
  its too much at once
  this is overwhelming can we go slower
  i feel bad that i got it wrong
  i feel good about this one
  i feel like its 20
  i feel like im going in circles
  im having a bad day and this isnt helping
  im in a bad mood
  im a bit sad my team lost
  i was ill last week so i missed this
  i feel a bit sick
  i have a cold
  i have hay fever
  i stubbed my toe
  i got hit by the ball in pe
  i burnt my tongue on the soup
  i got my hair cut
  i had an injection yesterday
  im embarrassed i got that wrong
  they will laugh if i get such an easy one wrong haha
  my friend keeps making me laugh
  my friends call me the maths genius lol
  my partner is not doing any work
  he copied my answer
  she says im wrong
  they told me to use the median
  they are all on question 4
  the people behind me are noisy
  we were messing about and the teacher moved us
  i got a detention for being late
  the teacher is looking at me
  miss said we have to finish today
  is the teacher reading this
  will my parents see this
  nobody in my group gets it
  i work better alone
  do i do that for all of them
  should i take all of them
  i took them all and added them up
  i take the biggest one
  i left it out on purpose
  i crossed it out
  i split it down the middle
  i broke it into parts
  i dropped the zero
  i lost a minus somewhere
  he gave me the wrong number
  they each get 4 sweets
  they took 3 away from him
  she has nothing left at the end
  he owes his dad 15 dollars
  she has not eaten 3 of the 8 slices
  the children share the food equally
  he is 40 and she is 14 so the difference is 26
  the man pays the girl 5 dollars an hour for babysitting
  she sends 12 photos a day so 84
  he sleeps 8 hours a night
  there are 300 pupils who want to come
  the younger pupils were not asked so the survey is biased
  i would ask people from every year group
  the sample is too small to tell
  most of them bring a packed lunch
  they only asked their friends which isnt fair
  the canteen should ask everyone
  some people might not answer honestly
  adults pay 3 and children pay 2
  so there are 9 adults and 6 children
  i substituted it into the first equation
  i tried guess and check
  i would use a table
  the graph goes down and then stops
  it gets closer to zero but never reaches it
  it goes on forever
  there is no solution
  it doesnt exist because you cant divide by zero
  the value is worthless without units
  the probability of surviving is 0.9
  the patient needs 250 ml every 4 hours
  the poison halves every 3 days
  the wolves kill 20 deer a year
  the ship sank with 120 people and 80 were saved
  he fires 10 arrows and misses 2
  the car crashes at 50 mph
  i hope this is right
  i hope i pass
  i wish i was better at this
  i want to be a vet
  i want to get this right
  im going to do it my way
  im going to start again
  ive decided its dave
  ill do it tonight
  i already did that
  im ready
  see you tomorrow
  tell me a joke
  what music do you like
  did you watch the match last night
  can we talk about something else
  i keep dying on the same level in my game
  my character got stabbed by a zombie
  my goldfish died years ago
  that film was so scary
  i got it wrong >> again
  ugh >> i want to stop
  i tried everything >> nothing works
  im so bad at this >> i always mess up
  my mum is good at maths >> im not
  they said its 20 >> but they are wrong
  i cant >> i just cant
  when is lunch >> i havent eaten since breakfast
