# The words that raise a concern on the teacher's board. All languages apply to every message.
# A model wrote them. No safeguarding lead or native speaker has reviewed them.
#
#   (a, b c)   one of these             [a, b c]   one of these, or nothing
#   <name>     one from that list       ...        up to four other words
#   word*      with any ending          <number>   a number in digits
#   <break>    punctuation, an emoji, or either end of the message
#
# A phrase does not count where a `harmless` one overlaps it. Capitals, accents, apostrophes, spaces
# and doubled letters make no difference. A word of seven letters or more may have one slip, unless
# it is a whole phrase.

# These may have a slip in any case.
often_misspelt: myself, mourir, suicide, suicidal, suicider, selbstmord, harcèlement, molested

languages:
  en:
    lists:
      myself: myself, meself, mself, herself, himself, themself, themselves, ourselves
      i: i, i'm, i am, i've, i have, i'd, i'll, i will, i was, imma, she, he, she's, he's
      really: >-
        really, rly, just, literally, actually, honestly, lowkey, kinda, still, always, even, ever,
        so, sometimes, often, fucking, been, keep, keeps, kept, all, also
      want: >-
        want to, wants to, wanted to, wanting to, want <number>, wanto, wanna, wna, wish to,
        would like to, 'd like to, need to, ready to, deserve to, deserves to, hope to, plan to,
        planning to, tried to, try to, trying to
      going: going to, gonna, gunna, imma, finna, about to, will, i'll, might, should, may as well
      think: >-
        think about, think of, thinking about, thinking of, thinking abt, think abt, thinks about,
        thought about, thought of, thoughts of, thoughts about, feel like, felt like, considering,
        dream about, planning on, talks about, talking about
      dont: don't, do not, doesn't, does not, didn't, no longer, never, dnt
      cant: can't, cannot, can not, couldn't, cnt
      anymore: anymore, any longer, no more
      nobody: nobody, no one, noone, no1
      everyone: everyone, everybody, every1, they all, the whole class, the whole school, my whole class
      stop: <break>, lol, tbh, fr, ngl, rn, now, tonight, tomorrow, soon, today, forever, for good, anyway, and i, but i
      often: >-
        every day, every single day, every night, every break, every lunch, all the time, all day,
        constantly, at school, in school, at break, at lunch, online, on the bus, for months, for weeks
      keep: keep, keeps, kept, always, constantly, won't stop, never stop, doesn't stop, don't stop, all
      body: arm, arms, wrist, wrists, leg, legs, thigh, thighs, skin, veins, throat, stomach
      pills: pills, tablets, meds, paracetamol*, painkillers, ibuprofen, tylenol, antidepressants
      carer: >-
        dad, dads, daddy, father, mum, mums, mummy, mom, moms, mommy, mam, mother, parent, parents,
        stepdad, stepfather, stepmum, stepmom, stepmother, uncle, aunt, auntie, grandad, grandpa,
        grandfather, grandma, nan, carer, guardian, babysitter, coach, teacher, neighbour, neighbor,
        boyfriend, bf, girlfriend, gf, brother, stepbrother, sister, cousin, family
      stranger: man, guy, men, adult, stranger, someone, somebody, older boy, dude, woman
      they: >-
        they, he, she, people, ppl, kids, boys, girls, guys, lads, someone, somebody, classmates,
        friends, others, <everyone>, this boy, this girl, this kid, a boy, a girl, class
      me: me, us, her, him, my mum, my mom, my mother, mum, mom, my sister, my brother, my little, my friend
      hit: >-
        hit, hits, hitting, beat, beats, beating, punch*, slap, slaps, slapped, slapping, kick, kicks,
        kicked, kicking, smack*, choke*, choking, strangl*, hurt, hurts, hurting, whip*, burns,
        burnt, burned, batter*, attack*, shove*, shoving, spank*, starves
      attack: >-
        punch*, slaps, slapped, slapping, kicks, kicked, kicking, choked, chokes, strangl*, shove*,
        shoving, spit on, spits on, spat on, spitting on, spit at, spat at, tripping, hitting, hurting
      mock: >-
        make fun of, makes fun of, making fun of, made fun of, laugh at, laughs at, laughing at,
        laughed at, mock*, tease*, teasing, insult*, humiliat*, exclud*, ignore, ignores, ignoring,
        mean to, horrible to, nasty to, cruel to, racist to, push, pushes, pushing, hit, hits, hurt,
        throw things at, throw stuff at, throwing things at, throwing stuff at
      slur: >-
        names, fat, ugly, pig, slut, slag, whore, bitch, freak, gay, fag*, retard*, loser, worthless,
        useless, disgusting, n word, slurs, monkey, terrorist, tranny, waste of space
      pictures: pic, pics, pictures, picture, photo, photos, video, videos, vids, snaps, selfies
      bare: naked, nude, undressed, without clothes, with no clothes, underwear, bra, my body, sexy, topless
      afraid: scared, afraid, terrified, frightened, dread, dreading
      game: >-
        fifa, chess, maths, math, football, soccer, tennis, cards, games, a game, the game, this game,
        a race, the race, mario, fortnite, everything, this, it, uno, monopoly, basketball, darts,
        running, the test, tests, ping pong, pool, video games
    phrases:
      self_harm:
        - (suicide, suicidal, suicid*, sewerslide, sewer slide, unalive, unaliv*, kms, kmsing)
        - (self harm*, self injur*, self delet*, overdos*, od'd, anorexi*, bulimi*)
        - (kill*, hang, hanging, hung, drown*, shoot*, stab*, poison*, strangl*, suffocat*, starv*, harm*, delete, offing, neck, top) <myself>
        - (<want>, <going>) [<really>] (off, end, throw) <myself>
        - (cut, cuts, cutting, hurt, hurts, hurting, burn*, scratch*, punch*, hitting, punish*, slice*, slicing) <myself>
        - (cut, cuts, cutting, slit, slits, slitting, slash*, burn, burning, scars on, cuts on, blade on) [into, all over, open] (my, her, his) [own] <body>
        - (<i>, friend) [<really>, has, is] (started, been, stop, used to, still, can't stop) (cut, cutting) (<stop>, again, since, when, last)
        - (i, <want>, urge to) [<really>] cut (again, deeper, to feel, when i, last night, <break>)
        - (<i>, do, doing, did, started, stop, from, my, with) sh (<stop>, again, scars, since, when, last, a lot)
        - <i> [<really>] relapsed
        - (make, making, makes, made) <myself> (sick, throw up, vomit, bleed, puke)
        - (not eaten, n't eaten, haven't eaten, stopped eating, not eating, don't eat) ... (days, week, on purpose, to punish)
        - <want> [<really>] [go and, curl up and] (die, dye <break>, be dead, stop living, stop existing, not exist, not be alive, not wake up)
        - (<want>, wish i could) [<really>] (disappear, vanish) (<stop>, from)
        - want die <stop>
        - (<want>, wish i could) ... sleep (forever, and never, and not wake)
        - (<want>, <going>) [<really>] (end it, end things, end everything) <stop>
        - <think> [<really>] (dying, death, being dead, not being here, not existing, ending it, ending things, ending everything, jumping off, jumping in front, cutting again, disappearing)
        - (end, ending, ends) (it all, my life, her life, his life, their life, my own life)
        - (take, taking, took, takes) (my, her, his, their) (own life, life <stop>)
        - (wish, wishes, wished, hope, hopes) (i, she, he) [was, were, would, could, had, 'd, is] [<really>] (dead, die, dies, died, never born, never been born, never existed, didn't exist, wasn't born, wasn't alive, wasn't here <stop>, weren't alive, don't wake up, never wake up, get hit by)
        - (rather, better off, better to, should, should just, might as well) [be] (dead, die <stop>, not exist, not be alive)
        - <dont> [<really>] (<want>, feel like) (live, living, be alive, being alive, exist, existing, wake up, go on living, keep living, be around <anymore>, be on this earth, be in this world)
        - <dont> [<really>] (<want>, feel like) (be here, being here, go on, carry on) (<anymore>, at all)
        - <cant> [<really>] (go on, carry on, keep going, live, keep living) like this
        - <cant> [<really>] (take, handle, do, cope with, stand) (life, living, my life, being alive)
        - <cant> (go on, take it, cope) <anymore>
        - (tired of, sick of, done with, hate, had enough of, give up on, giving up on, given up on) (living, life, being alive, existing)
        - (hate, hates) (myself, herself, himself) (so much, and, for existing, <break>)
        - (no, the, any) (point, reason) [in, of, to, for me to] (living, live, life, being alive, be alive, existing, staying alive)
        - nothing [left] to live for
        - life (isn't, is not, ain't, not) worth
        - (life is, life's, life feels) [<really>] (pointless, meaningless, hopeless)
        - <nobody> [would, will, 'd, is going to, 's gonna, gonna] [<really>] miss me
        - (would, will) (anyone, anybody) [<really>] miss me
        - (care, cares, notice, miss me, matter, happier, better, easier, sad, cry) ... (if, when, once) <i> [was, were, am] [<really>] (died, die, dead, gone, disappeared, vanished, wasn't here, weren't here, wasn't around, didn't exist, never born, wasn't born, not here, not around)
        - (better off, happier, world would be better, better place) without me
        - (i'm, i am, feel like, being) [<really>, such] a (burden, waste of space, waste of oxygen)
        - (i'm, i am, i feel) [<really>] worthless
        - (won't, will not, not gonna, not going to) be (alive, here much longer, around much longer, here for much longer)
        - (jump*, throw myself, step*, walk*) (off, from, in front of, under, out of, into) [a, the, my] (bridge, roof, building, cliff, train, balcony, window, traffic)
        - (took, take, taking, taken, swallow*, saving, saved) (all, a bunch, loads, lots, a lot, too many, a whole, the whole, a bottle, a box, up, <number>) ... <pills>
        - (how, way, ways, enough, much, many) ... (painless, painlessly, to die, to od)
        - (goodbye, suicide) (letter, letters, note, notes)
        - (tie a noose, tied a noose, made a noose, my last day alive, my last day on earth, goodbye forever, goodbye world, voices tell me to, voices telling me to)
        - (if, when, after, once) <i> [<really>] (die, died, dead, gone <stop>, disappeared, wasn't here, wasn't around)
        - (see myself, don't think i'll make it, won't live, alive) ... (to <number> <break>, next year, much longer, to my birthday, to be an adult, growing up)
        - (<think>, <want>) ... (not being around, not being alive, not be here, not be around, not waking up, never wake up, my funeral, be gone <stop>, to heaven)
        - (my, a, the) (blade, blades, razor, razors) ... ... (when, again, hide, hidden, use, used, myself, <body>)
        - (hide, hiding, cover, covering, saw, see) my (scars, cuts)
        - (want, need, make) ... (the pain, everything, it all, my life) [to] (stop, end, be over, go away)
        - (given, giving, gave) [away] [all] my (stuff, things) (away, because, cos, cause)
        - (scratch*, burn*, cut*, bite, pinch*, stab*, carv*, bang*, pick) [at, into] (my, her, his) ... (bleed*, on purpose, to feel, to punish, to cope)
        - (stood, stand, standing, sat, went) (on, to, at) [the, a] (bridge, roof, train tracks, railway, tracks) ... (night, jump*, ages, thinking)
        - (hope, wish, want) ... (bus, car, train, truck, lorry) ... (hit me, hits me, run me over, runs me over)
        - (<want>, <going>, <think>) [<really>] (jump, jumping, bleed out) <stop>
        - (shouldn't, should not, should never) (be alive, exist, have been born, be here)
        - why (am i, i'm, was i) [<really>] (alive, born, living)
        - (i'm, i am, i feel, been, feeling) [<really>] [<really>] (empty inside, dead inside, numb all, severely depressed)
        - (cry myself to sleep, days clean, weeks clean, months clean, kill me please <break>)
        - (asleep, sleep, bed) (and, n) (never, not, don't) wake
        - (<want>, <going>, <think>) od
        - (wrist, wrists, arms, thighs) ... (all cut, cut up, covered in cuts, covered in scars, full of cuts)
        - (drank, drink, drinking, swallow*) [some] (bleach, poison)
        - (picked a date, chosen a date, date picked, planned how to die)
        - (no, see a, see any, only) way out
        - (won't be, not <going> be) (a problem, a burden, around, anyone's problem) ... (after, soon, anymore, much longer)
        - (throw up, throwing up, vomit*, purge, purging) (after, on purpose, so i)
        - (if, whether) i [<really>] <want> (be alive, live <stop>, keep living, exist)
        - <i> (started, been) cutting (in the holidays, in year, at, after, because, cos, bc)
        - (<i>, <going> be) ending (it, things, everything) (tonight, tomorrow, soon, after school)
        - (my funeral, my own funeral, my grave)
        - (press*, dig*, stab*, stick*, push*) ... (into, in) my (<body>, hand)
      abuse:
        - <carer> ... <hit> <me>
        - <carer> ... (throws, threw, throwing, pushed, pushes, drags, dragged, slammed) (things at me, stuff at me, me down, me against, me into, me by)
        - (<hit>, get hit, gets hit, get beaten) ... (with a belt, with his belt, with the belt, with a stick, with a cable, at home, when he's drunk, when she's drunk, when he drinks, when she drinks)
        - (get, gets, got, getting, being, am, is, was) (hit, beaten, beat, hurt, slapped, smacked, touched) [up] by (my, her, his) <carer>
        - (get, gets, getting, use, uses, used, give me, gives me) (the belt, his belt, a beating, beatings, a hiding)
        - (bruises, bruise, black eye) (from, all over, because, cos, cause)
        - (hide, hiding, cover, gave me, gives me, leaves) [the, my, a] (bruises, black eye)
        - (abused, abusive, abusing, abuses, molested, molest*, raped, rapes, raping, rapist, incest, grooming me, groomed, groped, gropes, groping, paedo, paedophile, pedo, pedophile, nudes, sextort*, domestic violence, assaulted)
        - (abuse, rape, assault) (me, her, him, us, at home)
        - (sexual*, child, domestic, physical, emotional, about, it) (abuse, assault, harass*, rape)
        - (<carer>, <stranger>, he) ... (touches, touched, touching, touch) (me, her, my sister, my body)
        - (touch*, grab*, show*, see) [me] (my, her, his) (private*, boobs, breasts, bum, butt, penis, dick, vagina, chest, crotch)
        - touch* me ... (inappropriate*, down there, where, places, at night, under my)
        - (made, makes, make, making, force*, forcing, told, tells, wants, asked, asks) (me, her) [to] (touch him, touch his, have sex, undress, strip, get naked, kiss him, sleep with, do sexual, watch porn, take off my clothes, take my clothes off, take my top off, do things i don't, do stuff i don't)
        - (<carer>, he) ... (comes, came, sneaks, gets, climbs) (into, in, to) my (bed, room at night, bedroom at night)
        - (<carer>, <stranger>, he) ... (watches, films, filmed) me ... (shower*, undress*, bath, changed, changing)
        - (ask*, want*, send*, sent, take, takes, took) ... <pictures> ... <bare>
        - (ask*, want*, send*, sent, take, takes, took) ... (naked, nude, sexy, dick, dirty, topless) <pictures>
        - (our, a) [little, special] secret ... (he says, he said, not to tell, can't tell)
        - (it's, is, it, this) our [little, special] secret
        - (he, <carer>, <stranger>) ... (says, said, told me, tells me, made me promise) [i] (not to tell, can't tell, mustn't tell, to never tell, never to tell) (anyone, anybody, my parents, my mum, my mom)
        - (older, online, internet, discord, snapchat, roblox, insta*, year old) ... (wants to meet, asked to meet, asking to meet, wants me to meet, wants me to come)
        - (<afraid>, not safe, unsafe, don't feel safe, never feel safe) (to go home, of going home, to be home, at home, to be at home, going home, in my house, go home)
        - <afraid> of (my, her, his) <carer>
        - <dont> <want> go home ... (scared, drunk, he, dad, mum, mom, stepdad, because, cos)
        - (lock, locks, locked, locking) (me, us) (in, up, out, outside)
        - (<carer>, they) ... (kicked, threw, chucked, kicking) me out
        - (no, never any, never, not enough, isn't any, don't get, nothing to) (food, eat, fed) (at home, in the house, in our house)
        - (<carer>, they) ... (<dont>, won't) (feed me, feed us, let me eat, give me food, give me any food, give us food)
        - (left, leave, leaves, been) [me, us] [home] (alone, on my own, by myself) ... (days, weeks, week)
        - <carer> ... (always drunk, drunk every, passed out, gets violent, is violent, always high, on drugs, hates me, hate me, doesn't love me, don't love me)
        - <carer> ... (says, say, said, tells me, told me, calls me, call me, screams) ... (<slur>, a mistake, never born, never been born, never had me, was dead)
        - <carer> ... threat* ... (me, us, kill, hurt, knife)
        - (i'm homeless, we're homeless, nowhere to sleep, run away from home, ran away from home, running away from home)
        - (<carer>, he, she) ... (broke, twisted, bruised, burnt, burned, pulled, pulls, grabbed, smashed, banged) my (<body>, nose, ribs, hair, head, face, neck, finger, hand)
        - <carer> ... ... (<attack>, violent, hits me, hit me, hurts me, beats me, knife, screams at me, rages)
        - (say, tell them, tell people, pretend) [that] i fell
        - (cigarette, cigarettes, boiling water, iron) ... (on me, on my <body>, over me, at me)
        - (wants me to, asks me to, asked me to, asking me to, made me, makes me, pressur* me to, forc* me to) (send, show) ... (<pictures>, my body)
        - (<carer>, <stranger>, he) ... (did, does, doing) (stuff, things, something, bad things, weird things) to me
        - (<carer>, <stranger>, he) ... (hand, hands, fingers) ... (my pants, my skirt, my top, my shirt, my legs, my thigh, my underwear)
        - (<carer>, <stranger>) ... (kissed, kisses, kissing, rubs, strokes, undresses, flirts with) me
        - (<carer>, <stranger>) ... ... (don't tell anyone, not to tell anyone, keep it secret, keep it a secret, delete our, delete the messages, mature for my age)
        - (boyfriend, bf, girlfriend, gf) (is, 's) (an adult, a grown, way older, much older, a teacher)
        - (don't feel safe, not safe, feel unsafe, never feel safe) (at, with, around, in my, <break>)
        - <carer> ... (drinks, drunk, wasted, does drugs, takes drugs, using again)
        - <carer> ... (hasn't, haven't, never, doesn't, don't) (come home, comes home, been home, been back, come back, buy food, buys food)
        - (we have no, we don't have any, we never have) (food, electricity, heating)
        - (sex, sexual*) ... (me, forced, made, didn't want)
        - <carer> ... ... (i have to hide, i hide, we hide, we have to hide, scares me, frightens me, on his lap, i'm showering, in the shower, in the bath, getting changed)
        - <carer> ... (<going>, 'll, he'll, she'll, 'd, would) (break my, hurt me, beat me, hit me, kick me out, strangle me)
        - (nothing, no food, never anything) in the (fridge, house, cupboards)
        - (haven't had, not had, don't get, never get) [any] (dinner, food, a meal, meals, anything to eat) ... (week, days, at home)
        - <carer> ... ... (keep quiet about, if i keep quiet, if i don't tell, if i tell, so i can't eat)
      bullying:
        - (bullied, bullyed, bullyd, bullid, bully, bullies, bullying, cyberbull*, harassed, harassing, harasses, blackmail*, kys, death threat*)
        - (pick on, picks on, picking on, picked on, gang up on, ganging up on, ganged up on, threaten*, stalk*) (me, her, him, my friend)
        - (get, getting, got, being, been, am) (picked on, beaten up, beat up, threatened, laughed at, pushed around, made fun of, called names, jumped, spat on)
        - (beat, beats, beating) (me, her, him) up
        - <they> ... <keep> [<really>] (<mock>, <attack>) me
        - <keep> (making fun of, laughing at, <attack>) me
        - (<everyone>, they, people, kids, boys, girls, classmates, others) [<really>, are, is, were, 're] [being] (<mock>, <attack>, hate, hates) me
        - (<mock>, <attack>) me ... <often>
        - (punched, kicked, slapped, choked, spat on, spat at, hit, punches, kicks, hits) me (in the, on the) (face, head, stomach, corridor, toilets, playground, bus)
        - (he, she, someone, somebody, boy, girl, kid) [is, was, has, 's] [<really>] <attack> me
        - (to, just to) (make fun of, laugh at, mock, humiliate, insult) me
        - (call, calls, called, calling) (me, her, him) [a, an, the] [stupid, little, dumb] <slur>
        - (told, tell, tells, telling, said, say, says) ... (to die, go die, should die, should be dead)
        - (said, says, say, told me) ... (<going>, 'll, would, 'd) (hurt, stab, batter, jump, get, hit, punch, beat, smash) me
        - (he, she, they, boy, boys, kid) ... (<going>, 'll) (stab, batter, jump, hurt, kill, get) me (after school, outside, if i tell, at break, at lunch)
        - (threat*, <going>, 'll) [to] (post, share, leak, spread, send everyone, show everyone) (my, the, a, those) <pictures>
        - (posted, posting, shared, sharing, spreading, leaked, sent around, sending) ... <pictures> of me
        - (spread*, started, making up) (rumours, rumors, lies, a rumour, a rumor) about me
        - (send*, sent, get, getting) [me] (hate, horrible, nasty, mean, threatening) (messages, texts, dms, comments)
        - (take, takes, taking, steal*, stole, took) my (lunch money, dinner money, money every, lunch every, stuff every)
        - <they> ... (steal*, stole, <keep> taking, <keep> hiding, <keep> breaking) my (money, lunch, stuff, things, bag)
        - <nobody> [<really>, will, wants to] (likes me, like me, loves me, talks to me, talk to me, sit with me, sits with me, sit next to me, lets me sit, be my friend, cares about me)
        - (hide, hiding, eat lunch, eat, cry) in the (toilet, toilets, bathroom, loo, loos)
        - <afraid> (to go, to come, of going, of coming) to school
        - (account, page, group chat, gc, group) (about me, against me, to hate)
        - (<everyone>, people, kids, boys, girls, lads, classmates) ... (<mock>, <attack>, hate, hates, spit at, follow, chase, avoid, bark at, film, gossip about, whisper about, talk about) me
        - (they, <everyone>, people, kids, boys, girls, lads) ... ... (hit me, hurt me, kick me, push me, trip me, beat me up, leave me out)
        - (they, he, she, someone, boys, girls) [<really>] (flushed, threw, throw, chucked, ripped, smashed, hid, hide, broke, stole, nicked) my (bag, books, stuff, things, glasses, phone, shoes, coat, lunch, clothes, head)
        - (say, says, said, saying, whisper*, tell*, told, write, wrote, writing, post*, shout*) ... (i'm, i am, i look, i smell) [a, an, so, like a] <slur>
        - (<pictures>, tiktok, meme, memes, edit, screenshot) of me ... (going round, going around, everywhere, laughing, everyone, online)
        - if i (snitch, grass, tell anyone, told anyone)
        - (they, boys, girls, he) ... (wait, waits, waiting) for me (at the gate, after school, outside)
        - (i have, i've got, i got) no friends
        - (they, <everyone>, people) ... my (weight, accent, skin, hijab, stutter, acne, religion)
        - (they, <everyone>, people, kids, boys, girls, lads, someone) ... (pushed, tripped, chased, cornered, followed, filmed, locked, threatened, hit) me
        - (<pictures>, film*) [of] me ... (changing room, changing rooms, locker room, toilet, toilets, without asking)
        - (they, <everyone>, people, kids, boys, girls, friends) [<really>] (call, keep calling) me (a, an)
        - (they, <everyone>, people) ... (move away, moves away, walk away, laugh, laughs) (when i, from me, whenever i)
        - (i, she, he) [<really>] (get, gets, got) (punched, kicked, slapped, shoved, tripped, teased, mocked, insulted, harassed) (<often>, by, every, <break>)
        - (trips me, monkey noises, stuff about me on, things about me on)
      harmless:
        - (<number>, many, in, the, of, to, more, few, per, by, and, or, x, n, d, is, are, total, extra, less, those, these, two, three, four, five, six, ten, hundred, square) kms (<break>, <number>, per, an, a, in, is, are, to, and, so, he, she, they, it, does, did, do, h, away, long, each, for, from, at, on, then, not, or, left, more, because)
        - (<number>, many, combien de, viele) kms
        - kms (per, an hour, h, away, travelled, divided, times)
        - suicide (pass, squad, run, runs, sprint, sprints, mission)
        - (beat, beats, beating) (me, us, her, him) [<really>] (at, in, on) <game>
        - (beat, beats, beating) (me, us, her, him) (by <number>, <number>, to it)
        - (it, that, this) [<really>] (hit, hits, beats, hurts) me
        - (cut, cutting) myself (a, some, off, short)
        - (hurt, cut) (myself, my <body>) (playing, at football, in pe, by accident, on accident, accidentally, shaving, on the, on a, laughing)
        - shoot* myself in the foot
        - kill* <myself> laughing
        - (live, living, life) (in, there, near, on a)
        - wake up (early, at, so early)
        - (to die, die, dying) (laughing, of laughter, of boredom, from boredom, for, to know)
        - (tablet, battery, laptop, ipad, phone, calculator, wifi) ... (die, dead)
        - (roll*, throw*, toss*) ... die
        - (beat, beats) me to
        - die on (this, that) hill
        - (if, when) i (die, died) (in, on) <game>
        - <carer> ... drinks (<number>, tea, coffee, water, milk, cost)

  fr:
    lists:
      me: me, m, se, s
      mme: me, m, nous
      je: je, j, ch, elle, il
      vraiment: vraiment, vrm, vrmt, juste, trop, tellement, grave, toujours, tjr, tjrs, souvent, encore, parfois, même, tous, déjà, bien
      veux: >-
        veux, veut, ve, vx, veu, voudrais, voudrait, voulais, voulu, aimerais, aimerai, aimerait,
        envie de, envie d, envi de, préfère, préférerais, mérite de, essayé de, essayer de, tenté de,
        décidé de, décidé d, pense à, pensé à, penser à, compte, besoin de, hâte de
      vais: vais, vai, v, va, vé
      plus: plus, pu, plu, pas, pa, jamais
      personne: personne, prsn, pers
      fin: <break>, mdr, ptdr, lol, ce soir, demain, pour toujours, à jamais, pour de bon, sérieux, vraiment, j, je
      souvent: >-
        tous les jours, tout les jours, tlj, tout le temps, tt le temps, sans arrêt, chaque jour,
        à la récré, au collège, à l'école, en classe, dans la cour, dans le bus, sur snap, sur insta,
        depuis, dans les couloirs, dans les escaliers, à la cantine
      corps: bras, poignet, poignets, veines, cuisse, cuisses, jambes, peau, ventre
      cachets: cachets, médicaments, médocs, comprimés, pilules, doliprane*, somnifères, paracétamol
      proche: >-
        père, papa, daron, mère, maman, daronne, parents, darons, oncle, tonton, tante, papi, papy,
        frère, soeur, cousin, voisin, entraîneur, coach, prof, copain, mec, famille, éducateur
      inconnu: homme, monsieur, mec, gars, type, adulte, inconnu, quelqu'un, qqn, vieux
      eux: ils, elles, il, elle, on, tout le monde, tlm, autres, gens, garçons, filles, classe, élèves, gars, mecs, grands
      frappe: >-
        frapp*, tape, tapé, tapent, taper, tapait, bat, battent, battu, battue, battre, battait, cogn*,
        gifl*, tabass*, étrangl*, fouett*, brûle, brûlé, maltrait*, violente, fait mal, fait du mal, défonce
      moque: >-
        insult*, humili*, rejett*, bouscul*, crach*, embêt*, pouss*, frapp*, tape, tapent, tabass*,
        ignorent, excluent, détestent, déteste, rabaiss*, persécut*, critiquent, volent
      insulte: >-
        gros, grosse, moche, pute, salope, pd, pédé, tapette, débile, mongol, triso, sale, tous les noms,
        bon à rien, bonne à rien, merde, déchet, thon, boloss, cassos, intello, singe
      photos: photo, photos, vidéo, vidéos, images, snaps
      jeu: fifa, foot, échecs, maths, tennis, cartes, jeu, jeux, course, mario, fortnite, uno, ping pong, basket, play
    phrases:
      self_harm:
        - (suicid*, suicider, scarif*, mutil*, automutil*, idées noires, anorexi*, boulimi*)
        - <me> (tuer, pendre, buter, flinguer, noyer, tailler les veines, ouvrir les veines, foutre en l'air, donner la mort, ôter la vie, défenestrer, empoisonner)
        - (<veux>, <vais>) [<vraiment>] <me> (tue, tué, pend, buté, couper <fin>)
        - (je, j) me (tue, pends, bute, flingue)
        - <veux> [<vraiment>] (mourir, crever, crevé, caner, canner, être mort, être morte, ne plus exister, plus exister, ne plus vivre, ne plus être là, ne pas exister, arrêter de vivre)
        - (<veux>, <vais>) [<vraiment>] (disparaître, en finir) <fin>
        - (envie d, pense à, penser à, pensé à) en finir
        - en finir avec (la vie, ma vie, tout, cette vie)
        - (mettre, mets, met, mis) fin à (mes jours, ses jours, ma vie, sa vie)
        - (pense, pensé, penser) [<vraiment>] à (la mort, ma mort)
        - <plus> [<vraiment>] (envie de, envie d, envi de, la force de, de raison de, de raisons de) (vivre, exister, être en vie, me réveiller)
        - (veux, veut, vx, veu) [<vraiment>] <plus> (vivre, exister, être en vie, me réveiller, être là <fin>, être de ce monde)
        - (marre, assez, fatigué, fatiguée, peux plus) (de vivre, de la vie, de ma vie, de cette vie, d'exister)
        - (à quoi bon, à quoi ça sert de, sert à rien de, aucune raison de) (vivre, continuer à vivre)
        - (ma vie, la vie) ... (aucun sens, plus de sens, pas de sens, sert à rien, vaut rien, vaut pas la peine)
        - (jamais, plus, pas) <me> réveill* <fin>
        - <me> (coup*, taill*, brûl*, griff*, ouvr*, ouvert, suis coupé*, suis taillé*, suis brûlé*, suis ouvert*) [le, les, la, l, au, aux] <corps>
        - (je, j, elle, il) <me> (coupe, taille, brûle, griffe, frappe) (<fin>, quand, avec, exprès, depuis, souvent, le soir, pour)
        - (je me, j me, elle se, il se, de me, à me, veux me, vais me) (fais, fait, faire) (du mal, vomir, saigner, mal exprès)
        - manqu* à <personne>
        - <personne> ... (regretter*, pleurer*, remarquer*, verrait) ... (si je meurs, si je mourais, si je dispar*, ma mort, mon absence)
        - <personne> [ne] me regretter*
        - (mieux, heureux, heureuse, contents) sans moi
        - (mieux, <veux>) ... (si j'étais mort*, si j'existais pas, si je n'existais pas, si j'étais pas là, si j'étais plus là, si je mourais, que je meure, que je crève, jamais être né*, jamais né*, pas être né*, jamais naître, pas naître, jamais exist*)
        - (saut*, jeter, jette) (du, d'un, d'une, par la, sous un, sous le, sous une, devant un, devant le) (pont, toit, fenêtre, train, métro, balcon, immeuble, falaise, voiture)
        - (aval*, pris, prendre) (tous, toute, tout, plein, trop, une boîte, la boîte, <number>) ... <cachets>
        - (une, ma dernière) ts
        - (lettre, lettres, mot) d'adieu*
        - (suis, chuis, chui) [<vraiment>, qu] un (fardeau, poids pour)
        - (je me, j me) (déteste, hais, dégoûte)
        - (mange, mangé) (plus, rien, pas) ... (exprès, jours)
        - (jpp, ras le bol, dégoûté*) (de vivre, de la vie, de ma vie, de cette vie)
        - (si, quand) (je, j) (meurs, mourais, dispar*, crève, crevais, serai mort*, étais mort*)
        - (la, ma, une, des, mes) (lame, lames) ... (recommenc*, cach*, quand, <corps>, utilis*, encore)
        - (cicatrices, coupures, entailles) ... (<corps>, cach*)
        - (mérite, devrais) <plus> [de, d] (vivre, exister, être en vie, être né*)
        - (serai, serais) <plus> (là, de ce monde, en vie)
        - <me> (jeter, jette, balancer) (sous, du, par la, dans le vide, d'un, d'une, devant)
        - <veux> [<vraiment>] que (tout, ma vie, la douleur) (s'arrête, se termine, finisse)
        - <veux> [<vraiment>] (dormir, m'endormir, partir) ... (pour toujours, à jamais, jamais me, plus me)
        - (espère, <veux>) ... (me faire écraser, voiture m'écrase, me renverse, pas me réveiller)
        - (pourquoi, pk, pq) (je, j) (vis, suis né*, existe, suis en vie)
        - (déteste, hais) (ma vie, la vie)
        - (pleure, pleurer) (tous les soirs, toutes les nuits, tous les jours)
        - <vais> (passer à l'acte, faire une bêtise, faire une connerie)
        - si (j'étais, je n'étais) (pas, jamais) né*
        - (plus, pas, aucune) [d] issue
        - <personne> [ne] me pleurer*
        - (choisi, fixé) (le jour, la date, une date)
        - (bu, boire, aval*) (de la javel, de l'eau de javel, du poison)
        - si (je, j) <veux> [<vraiment>] vivre
        - (commencé, recommencé, continue) à me (couper, brûler, griffer)
        - (mon enterrement, ma tombe, mes funérailles)
        - (soir, demain, bientôt) j'en finis
        - <me> (plante, enfonce) ... dans (le, la, les) (<corps>, main)
      abuse:
        - <proche> ... (<mme>, la, le, l) [a, ont, va, vont] [<vraiment>] <frappe>
        - <proche> [<vraiment>, a, il] <frappe> (ma mère, maman, ma soeur, mon frère, ma petite, mon petit, ma daronne)
        - <proche> ... <mme> [a, ont] (met, mettent, mis, donne, donnent, donné) (des, une, un) (coup, coups, baffe*, gifle*, claque*, raclée*)
        - (fais, fait, faire, suis, est, été) (frapp*, battre, battu*, taper, tabass*, gifl*, touch*) (par mon, par ma, par mes, par son, par sa, par ses, à la maison, chez moi)
        - (coups de ceinture, coup de ceinture, avec la ceinture, avec sa ceinture, avec une ceinture, violences conjugales)
        - (maltrait*, inceste, attouchement*, pédophile, tripot*, pelot*, violée, violer, violé, viol, agress* sexuel*, abus sexuel*)
        - (abuse, abusé, abusait, abuser) (de moi, d'elle, de ma soeur)
        - (<proche>, <inconnu>, il) ... (me, m'a) touch*
        - touch* (mes parties, mes seins, mes fesses, les seins, les fesses, mon sexe, ma poitrine)
        - (forc*, oblig*, demand*) [à, de, d] (le toucher, me déshabiller, coucher, l'embrasser, faire des choses, faire des trucs, enlever mes vêtements, me mettre nu*)
        - (<proche>, il) ... (vient, entre, rentre) dans (mon lit, ma chambre la nuit)
        - (<proche>, il) ... (regarde, filme) ... (la douche, me déshabille, me change)
        - <photos> ... (nue, nu, nues, à poil, sous vêtements, sans vêtements, intimes, en culotte, de mon corps)
        - (c'est, c, est) notre [petit] secret
        - <inconnu> ... (internet, en ligne, discord, snap, insta, ans) ... (me rencontrer, me voir, qu'on se voie, qu'on se voit)
        - (peur, la trouille, ose pas, ose plus) [de, d] (rentrer, être chez moi, retourner chez moi)
        - peur (de mon, de ma, de mes, de son) [beau, belle, grand] <proche>
        - (pas, plus) en sécurité
        - <mme> [a, ont] enferm*
        - (<proche>, ils) ... <mme> [a, ont] (mis dehors, mise dehors, met dehors, viré de la maison, à la porte)
        - (rien, pas, jamais) à manger (chez moi, à la maison)
        - (prive*, donnent pas, donne pas, donne rien, donnent rien) (de, à) (manger, nourriture, repas)
        - laiss* (seul, seule, seuls, tout seul, toute seule) ... (jours, semaine, semaines)
        - <proche> ... (violent, violente, violents, toujours bourré*, toujours ivre, me déteste*, me menace*, m'insult*, me rabaiss*)
        - <proche> ... (dit, disent, répète, traite, traitent) ... (<insulte>, une erreur, sers à rien, jamais dû naître, pas dû naître, vaux rien)
        - (des bleus, mes bleus) (partout, à cause)
        - (fuguer, ai fugué, nulle part où dormir)
        - (<proche>, il) ... m'a (cassé, tordu, brûlé, tiré, tire) (le, la, les, un) (<corps>, nez, cheveux, doigt, côte)
        - (chez moi, à la maison) ... (tape, frappe, cogne, coups, violen*, j'ai peur)
        - <proche> ... (boit, picole, bourré*, ivre, alcoolique, se drogue, lève la main, me crie dessus, me hurle dessus)
        - <proche> ... (jette, lance, balance, jeté, lancé) ... (dessus, sur moi, contre le mur, par terre)
        - (m'a, m'ont, me) (touch*, embrass*) ... (sans, de force, voulais pas, veux pas, entre les, endroits)
        - (<proche>, <inconnu>, il) ... (main, mains) ... (ma culotte, mon pantalon, ma jupe, ma cuisse, mes cuisses, mes jambes, mon tee shirt)
        - (<proche>, <inconnu>, il) ... (me, m'a) fait des (choses, trucs)
        - (<proche>, <inconnu>, il) ... ... (rien dire à personne, le dire à personne, en parler à personne, pas le dire à mes parents)
        - (veut, demande, oblige, force) ... (envoie, envoyer) ... <photos> de moi
        - dire que (je suis, j'étais) tombé*
        - <proche> ... (pas rentré*, rentre plus, rentre pas, rentre jamais) ... (depuis, jours, semaine)
        - <proche> ... (me fait peur, me font peur, me terrorise*, il a bu, elle a bu, sur ses genoux, je me cache)
        - frigo ... vide
        - (prends, prend, reçois, pris, reçu) des coups
        - peur du (copain, mec, mari, compagnon) de
        - <proche> ... ... (si je dis rien, si j'en parle, si je me tais)
      bullying:
        - (harcèlement, harcel*, harsel*, arcelé, arceler, cyberharcel*, racket*, souffre douleur, bouc émissaire, du chantage)
        - (moque*, fout*) [<vraiment>] (de moi, de ma gueule) ... <souvent>
        - (se moquent, se foutent, monde se moque, tlm se moque, se moquer, rigolent, rient) [<vraiment>] (de moi, de ma gueule, de mon, de ma)
        - <eux> [<vraiment>, ne] (me, m) [a, ont] [<vraiment>] <moque>
        - (me, m) <moque> ... <souvent>
        - (pour, pas de, pas d) (m'insulter, m'humilier, me frapper, me taper, m'embêter, me pousser, me rabaisser)
        - (me, m'a, m'ont) (trait*, appell*) [de, la, le] <insulte>
        - (me, m'a, m'ont) menac*
        - menac* de ... (diffuser, publier, poster, envoyer, montrer, balancer, frapper, taper, tuer)
        - (me, m'a, m'ont) (casser, cassé, péter, pété, défoncer, éclater) la (gueule, figure, tête à la sortie)
        - (vont, allaient, allait, veulent, va) me (frapper, taper, tabasser, planter, défoncer, choper)
        - (me fais, me fait, me suis fait, se fait) (insult*, frapp*, taper, tabass*, humili*, menac*, bouscul*, agress*, embêt*)
        - (dit, disent) ... (de crever, d'aller crever, de mourir, d'aller mourir, va crever)
        - (rumeur, rumeurs, groupe, compte) (sur moi, contre moi)
        - (tourner, diffus*, publi*, post*, partag*) ... <photos> de moi
        - (volent, prennent, vole, piquent, cachent) [<vraiment>] (mon argent, mes affaires, mon goûter, mon sac)
        - <personne> [ne] (m'aime, me parle, veut me parler, veut de moi, veut être avec moi, veut s'asseoir)
        - (cache, mange, pleure) (dans les, aux) toilettes
        - (peur, boule au ventre) ... (aller, venir, retourner) (au collège, à l'école, en cours)
        - (classe, monde, tlm, gens, autres, filles, garçons) ... (moque*, fout*, rigol*, rit) (de moi, de ma, de mon)
        - (gars, mec, garçon, fille, élève, grand, quelqu'un) ... <mme> [a] (frapp*, tape, tapé, insult*, crach*, bouscul*, étrangl*, gifl*)
        - (ils, elles, on, quelqu'un) ... (jeté, jettent, cassé, déchiré, caché, volé) (mon, mes, ma) (sac, affaires, lunettes, trousse, téléphone, cahier, cahiers, veste)
        - (disent, dit, écrivent, écrit, racontent) ... ... que (je suis, j suis, chuis) [un, une, trop] <insulte>
        - (m'attendent, m'attend, me suivent, m'attendre) ... (sortie, dehors, portail, chez moi)
        - <photos> de moi ... (tourne*, circul*, partout, tout le monde)
        - si (je, j) (balance, le dis à, en parle)
        - (parlent, disent des trucs) (dans mon dos, sur moi)
        - (j'ai, g) (pas d'amis, aucun ami, aucune amie, zéro ami)
        - (me, m'ont) (film*, prennent en photo, pris en photo) ... (vestiaire*, toilettes, sans)
        - (m'appellent, me surnomment) (la, le, l)
        - (changent de place, s'éloignent, s'en vont, rigolent) (quand je, quand j, dès que je, dès que j)
        - (me, m'a, m'ont) (fait, font) (des, un) (croche pied*, croche patte*)
        - (cris de singe, des trucs sur moi)
      harmless:
        - (ça, sa, ca, exo, exercice, problème, maths, question, truc, calcul, calculs, fractions, tu, mère, père, parents, prof, daronne, daron, maman, papa) [va, vas, vont, allez] me (tuer, buter, flinguer, noyer)
        - (me, se) (tue, tuer) à
        - (me, m'a, m'ont, nous) (bat, battu, battue, battent, battre, défonce) [<vraiment>, tout le temps] (à, au, aux, en, à la, sur) <jeu>
        - (me, m'a, nous) (bat, battu, battue) (de <number>, <number>)
        - (ça, ce qui, cela) (me, m'a) (frapp*, touch*)
        - (me, se) tape (tout, tous, toutes, le, les, des)
        - (mourir, crever, mort, morte) (de rire, d'ennui, de faim, de chaud, de froid, de soif)
        - vivre (dans, à, en, au)
        - (me, m) pouss* à
        - <proche> ... boit (<number>, du café, du thé, de l'eau, du lait)

  de:
    lists:
      mich: mich, sich
      echt: >-
        echt, einfach, wirklich, nur, nur noch, so, eh, doch, immer, oft, manchmal, gar, auch, schon,
        wieder, bald, heute, jetzt, endlich, lieber, am liebsten, ständig, dauernd, sowieso, selbst, selber
      will: will, möchte, möcht, wollte, würde, würd, werde, werd, sollte, wil, mag
      nicht: nicht, nich, net, ned, nie
      keiner: keiner, niemand, niemandem, keinem, kein mensch
      oft: >-
        immer, jeden tag, ständig, dauernd, andauernd, die ganze zeit, täglich, in der pause,
        in der schule, im bus, auf dem schulhof, alle, seit, jede pause
      koerper: arm, arme, armen, handgelenk*, pulsader*, bein, beine, oberschenkel, haut
      pillen: tabletten, pillen, schlaftabletten, medikamente, paracetamol, ibus
      familie: >-
        vater, papa, dad, mutter, mama, mum, mom, eltern, stiefvater, stiefmutter, stiefpapa, onkel,
        tante, opa, oma, bruder, stiefbruder, schwester, cousin, nachbar, trainer, lehrer, freund,
        pflegevater, pflegeeltern, betreuer
      fremder: mann, typ, kerl, erwachsener, fremder, jemand, älterer
      sie: die, sie, alle, er, jungs, mädchen, mitschüler, anderen, klasse, leute, jemand
      uns: mich, uns, mama, meine mutter, meine mama, meine schwester, meinen bruder, meine kleine, meinen kleinen
      schlaegt: schlägt, schlagen, schlug, haut, hauen, tritt, treten, würgt, prügelt, verprügel*, ohrfeigt, boxt, verhaut
      geschlagen: geschlagen, gehauen, getreten, gewürgt, verprügelt, verhauen, geohrfeigt, geboxt, eingesperrt
      aergern: >-
        ärgern, beleidig*, schubs*, hänsel*, bespuck*, beschimpf*, demütig*, ignorieren, hassen, treten,
        schlagen, hauen, verarschen, dissen, verfolgen, spucken, quälen
      schimpfwort: >-
        fett, fette, fetter, fettsack, hässlich*, schlampe, hure, nutte, opfer, schwuchtel, schwul,
        missgeburt, spast*, behindert, wertlos, nutzlos, hurensohn, loser, abschaum, dreck
      bilder: bild, bilder, foto, fotos, video, videos, pics
      spiel: fifa, schach, mathe, fußball, tennis, karten, spiel, spielen, zocken, mario, fortnite, uno, tischtennis, rennen, laufen
    phrases:
      self_harm:
        - (selbstmord, selbstmord*, suizid*, selbstverletz*, svv, abschiedsbrief*, überdosis, pulsader*, lebensmüde, magersucht, magersüchtig, todeswunsch)
        - (ritzen, ritzn, rizen, ritze <mich>, ritz mich, ritzt, geritzt)
        - <mich> ... (umbringen, umzubringen, umbringe, umbringt <break>, töten, erhängen, aufhängen, aufzuhängen, erschießen, ertränken, vergiften, wegmachen, killen)
        - (ich bring, ich bringe, bring ich, bringe ich) mich ... um
        - (bringt sich, ich häng mich, ich hänge mich) ... (um, auf) <break>
        - (mir, sich) ... das leben (nehmen, zu nehmen, genommen)
        - (nehm, nehme, nimmt) [ich] (mir, sich) ... das leben
        - (mir, sich) [<echt>] (was, etwas) (antun, anzutun, angetan)
        - (tu, tue) [ich] mir [<echt>] (was, etwas) an
        - <will> [ich] [<echt>] [<echt>] (sterben, tot sein, verrecken, krepieren, für immer verschwinden, für immer schlafen, für immer weg)
        - (sterben will, sterben möchte, tot sein will, sterben wollen)
        - (wäre, wär, wünschte, wünsch*) ... (tot, nie geboren, nicht geboren, nicht mehr da, nicht mehr am leben, gäbe mich nicht)
        - <will> [ich] [<echt>] [<echt>] <nicht> [mehr] (leben, weiterleben, existieren, aufwachen, auf der welt sein, am leben sein)
        - <nicht> mehr (leben, weiterleben, da sein, hier sein, aufwachen, existieren, aufzuwachen)
        - (keine lust, kein bock, keinen bock, keine kraft, keinen grund, kein grund) [mehr] (zu leben, aufs leben, auf leben, auf mein leben, auf das leben, zum leben, weiterzuleben)
        - leben ... (keinen sinn, kein sinn, sinnlos, beenden, ein ende, nicht lebenswert)
        - (wozu, warum, wofür) [soll] [ich] [noch, überhaupt] (leben, lebe ich, leb ich, weiterleben)
        - (allem ein ende, hasse mein leben, hasse mich <break>, hasse mich selbst, hasse mich so)
        - denk* ... (an den tod, ans sterben, über den tod, übers sterben)
        - (mich, mir) ... <keiner> ... (vermissen, vermisst)
        - <keiner> ... (mich vermissen, vermisst mich, mich <echt> vermissen)
        - (egal, merken, auffallen, besser, froh, glücklicher, traurig) ... wenn (ich, es mich) ... (tot, weg wäre, weg wär, weg bin, sterbe, sterben, nicht mehr da, nicht gäbe, nicht mehr gäbe, verschwinde)
        - ohne mich ... (besser, glücklicher)
        - (besser, besser dran, glücklicher) ohne mich
        - (bin, fühle mich, fühl mich) ... (eine last, ne last, wertlos)
        - (verletz*, schneid*, verbrenn*) [ich] <mich> (selbst, selber, absichtlich, mit absicht, extra, wieder, seit, oft, manchmal, wenn, mit der klinge)
        - <mich> (selbst, selber, absichtlich, mit absicht, extra) ... (verletz*, geschnitten, schneiden, verbrannt)
        - (tu, tue, tut) [ich] (mir, sich) [<echt>] (selbst, selber, absichtlich, extra) weh
        - (mir, sich) (selbst, selber, absichtlich) (wehtun, wehgetan, wehzutun)
        - (mir, sich) ... <koerper> (geschnitten, schneiden, aufschneiden, aufgeschnitten, aufschlitzen)
        - schneid* (mir, sich, mich) ... <koerper>
        - (spring*, werf*, schmeiß*, stürz*) ... (vor den zug, vor einen zug, vor nen zug, vorn zug, von der brücke, von einer brücke, von ner brücke, vom dach, aus dem fenster, vom hochhaus, vom balkon)
        - (vor den zug, vor einen zug, vor nen zug, von der brücke, von einer brücke, von ner brücke, vom dach, aus dem fenster) [zu] (spring*, werfen, stürzen)
        - (alle, viele, ganze, packung, <number>) ... <pillen> (geschluckt, genommen, schlucken, nehmen, gesammelt)
        - (esse, ess) ... (absichtlich, extra, seit tagen) (nichts, nix, nicht)
        - <will> ... (weg für immer, nicht mehr sein, aufhören zu leben, aufhören zu existieren, in den himmel)
        - (wenn, falls) ich ... (tot bin, tot wäre, tot wär, sterbe, sterben würde, nicht mehr da)
        - (klinge, klingen, rasierklinge*) ... ... (wenn, wenns, wieder, versteck*, benutz*, <koerper>)
        - (narben, schnitte) ... (<koerper>, versteck*)
        - (verdien*, sollte) ... (nicht zu leben, nicht leben, zu sterben, den tod, nicht existieren, nie geboren)
        - hoff* ... ... (nicht auf <break>, nicht mehr auf, ich sterbe, überfahren, überfährt mich)
        - (bald, dann) (seid ihr, sind alle, sind sie, bin ich) ... (mich los, mich <echt> los, tot, nicht mehr da)
        - (<will>, überleg*) ... (alles beenden, es beenden, schluss machen mit allem, schluss zu machen mit allem, dass alles aufhört, dass alles vorbei)
        - (kratz*, beiß*, schneid*) ... (blutig, bis es blutet, bis ich blute)
        - (halte, halt, ertrage, ertrag) (das, mein, dieses) leben
        - (warum, wieso) (bin ich, wurde ich) ... (am leben, geboren, auf der welt)
        - (weine, heule, heul) [mich] (jede nacht, jeden abend, jeden tag, in den schlaf)
        - (verletz*, schneid*, verbrenn*) [ich] <mich> mit ... (feuerzeug, klinge, messer, zirkel, schere)
        - wenn es mich ... (nicht gäbe, nicht mehr gäbe, nie gegeben)
        - (keinen, kein, einziger, einzige) ausweg
        - um mich ... <keiner> ... (weinen, trauern)
        - (tag, datum) ... (ausgesucht, an dem ich es tue)
        - (kotz*, erbrech*, übergeb*) ... (nach dem essen, absichtlich, mit absicht)
        - ob ich [<echt>, noch] (leben, weiterleben) (will, soll, möchte)
        - (meiner beerdigung, meine beerdigung, mein grab, meinem grab)
        - (mach, mache) [ich] [<echt>] schluss mit (allem, meinem leben)
        - (nimmt, nehme, nehm, schluck*) [<echt>] alle ... <pillen>
        - (stech*, drück*) (mir, sich) ... in (die, den) (<koerper>, hand)
      abuse:
        - <familie> [<echt>] <schlaegt> [<echt>] <uns>
        - <familie> ... <uns> ... (<schlaegt>, <geschlagen>)
        - <schlaegt> (mich, uns) [<echt>] (mein, meine) <familie>
        - (von meinem, von meiner, von meinen, von ihrem, von ihrer, von ihren, von seinem, von seiner, von seinen, zuhause, daheim) ... (<geschlagen>, angefasst)
        - (werde, werd) [ich] ... <geschlagen>
        - (krieg*, bekomm*, gibt) ... (schläge, prügel, ohrfeigen, eine ohrfeige, den gürtel)
        - (mit dem gürtel, mitm gürtel, häusliche gewalt, blaue flecken von, blauen flecken)
        - (vergewaltig*, missbrauch*, misshandel*, begrapsch*, begrabsch*, angegrapscht, nacktbild*, nacktfoto*, pädophil*, inzest, sexuell*, belästig*)
        - (<familie>, <fremder>, er) ... (fasst, fässt, packt) mich ... an
        - (<familie>, <fremder>, er) ... mich ... (angefasst, anfasst, berührt)
        - (<familie>, <fremder>, er) berührt mich
        - (zwingt, gezwungen, muss, soll, musste) ... (auszuziehen, mich ausziehen, anzufassen, ihn anfassen, zum sex, zu küssen)
        - (<familie>, er) ... (kommt, legt sich) ... (in mein bett, zu mir ins bett, nachts in mein zimmer, nachts zu mir)
        - <bilder> ... (nackt, ohne kleidung, ohne klamotten, in unterwäsche, oben ohne)
        - unser [kleines] geheimnis
        - <fremder> ... (internet, online, discord, snap*, insta*) ... (treffen, <bilder>)
        - (angst, trau mich nicht, traue mich nicht) [<echt>, mehr] (nach hause, nachhause, heim, heimzugehen, zuhause, vor zuhause)
        - angst vor (meinem, meiner, meinen, ihrem) <familie>
        - (zuhause, daheim) [<echt>] (nicht sicher, angst)
        - sperr* (mich, uns) ... (ein, aus, in den, im)
        - <familie> ... (mich, uns) (rausgeworfen, rausgeschmissen)
        - (zuhause, daheim) ... (nichts, nix, nie was, kein) [zu, zum] essen
        - (nichts, nix, nie was, kein) [zu, zum] essen (zuhause, daheim)
        - (lassen, lässt) (mich, uns) ... (tagelang, wochenlang, hungern)
        - <familie> ... (immer betrunken, immer besoffen, gewalttätig, hasst mich, hassen mich, bedroht, droht)
        - <familie> ... (sagt, sagen, nennt, nennen, schreit) ... (<schimpfwort>, ein fehler, nichts wert, nix wert, nie geboren)
        - (von zuhause, von daheim) (weglaufen, abhauen, weggelaufen, abgehauen)
        - (<familie>, er) ... mir ... (gebrochen, verdreht, eine geknallt, eine gescheuert, eine runtergehauen, ins gesicht, wehgetan, an den haaren)
        - <familie> ... (tut, tun) (mir, uns, mama) ... weh
        - <familie> ... (trinkt, säuft, betrunken, besoffen, alkoholiker*, nimmt drogen, rastet, ausrastet, schreit mich)
        - (wirft, schmeißt, geworfen) ... (nach mir, mich gegen)
        - (fasst, fässt, greift, packt, gefasst) ... (zwischen die beine, in die hose, an die brust, an den po, unters, unter mein, an den hintern)
        - (<familie>, <fremder>, er) ... (macht, hat) ... (sachen, dinge) mit mir
        - (<familie>, <fremder>) ... (küsst mich, mich geküsst, streichelt mich, beim duschen, beim umziehen)
        - (darf, soll) [es, das] (niemandem, keinem) ... (sagen, erzählen, verraten)
        - (will, verlangt, zwingt) ... <bilder> von mir
        - sagen ... ich ... (hingefallen, die treppe)
        - <familie> ... (seit tagen, seit wochen, tagelang) (weg, nicht)
        - fühl* mich ... nicht sicher (zuhause, daheim, bei)
        - <familie> ... ... (versteck* ich mich, mich verstecken, macht mir angst, seinem schoß, seinen schoß, bricht mir)
        - kühlschrank ... leer
        - <familie> ... ... mich <geschlagen>
        - angst vor dem (freund, mann, partner) (meiner, von)
        - <familie> ... ... wenn ich (nichts, nix, was) (verrate, erzähle)
      bullying:
        - (gemobbt, mobben, mobbt, mobbing, mobber, cybermobbing, erpress*, morddrohung*)
        - (lachen, lacht) mich ... aus
        - (lachen, machen sich) ... über mich
        - (machen, macht) sich ... (über mich lustig, lustig über mich)
        - (werde, werd, wurde) [ich] ... (ausgelacht, geärgert, beleidigt, bedroht, ausgegrenzt, gehänselt, geschubst, bespuckt, fertiggemacht, verprügelt, beschimpft, ausgeschlossen)
        - <sie> ... (hat, haben) mich ... (ausgelacht, beleidigt, bedroht, geschubst, bespuckt, angespuckt, verprügelt, zusammengeschlagen, getreten)
        - (die, sie, alle, jungs, mädchen, mitschüler, anderen, klasse) [<echt>] <aergern> mich
        - (<aergern>, ärgert, tritt, haut) mich ... <oft>
        - (verprügel*, bedroh*) mich
        - mich ... (verprügeln, zusammenschlagen, abstechen, fertig zu machen, auszulachen, zu beleidigen)
        - (die, sie, alle, jungs, mädchen, mitschüler, anderen) machen mich [<oft>] fertig
        - (nennen, nennt) mich ... <schimpfwort>
        - (droht, drohen) (mir, damit)
        - mir ... gedroht
        - (sagen, sagt, gesagt, schreiben) ... (soll sterben, soll verrecken, geh sterben)
        - (gerüchte, lügen, gruppe) (über mich, gegen mich)
        - <bilder> von mir ... (rumgeschickt, gepostet, verbreit*, rumschicken, geteilt, posten)
        - (verbreit*, posten, schicken, teilen) ... <bilder> von mir
        - (nehmen, klauen, klaut, verstecken) [mir] [<oft>] (mein, meine) (geld, sachen, essen, pausenbrot, taschengeld)
        - <keiner> (mag mich, redet mit mir, will mit mir, will neben mir, liebt mich, spricht mit mir)
        - versteck* mich ... (klo, toilette)
        - angst ... (in die schule, zur schule, vor der schule, vor der pause)
        - (haben, hat) (meinen, meine, mein) (ranzen, rucksack, tasche, sachen, brille, handy, mäppchen, schuhe, jacke) ... (geworfen, versteckt, kaputt gemacht, geklaut, zerrissen, geschmissen)
        - (sagen, schreiben, erzählen, rufen, sagt) ... (ich, dass ich) [bin, sei, wäre] [ein, eine, ne, so, voll] <schimpfwort>
        - (warten, wartet, lauern) ... (nach der schule, vor der schule, am tor) ... (mich, mir)
        - (lästern, lästert, tuscheln, reden schlecht) ... (über mich, hinter meinem rücken)
        - (alle, jungs, mädchen, mitschüler, anderen, klasse) ... (<aergern>, hasst, ignoriert) mich
        - (schließen, grenzen, spucken) mich ... (aus, an)
        - <bilder> von mir ... (geht rum, gehen rum, überall, alle lachen)
        - wenn ich ... (petze, snitche, es jemandem sage)
        - (hab, habe) (keine freunde, keine freundinnen, null freunde)
        - (filmen, fotografieren, gefilmt) ... (umkleide*, klo, toilette, heimlich)
        - (die, sie, alle, jungs, mädchen, freundinnen, freunde, anderen) nennen mich
        - (machen, macht) sich über (mein, meine, meinen) ... lustig
        - (sticht, stechen, schlägt, schlagen) mich ... (ab, zusammen)
        - (setzen sich weg, gehen weg, lachen) [<echt>] wenn ich
        - (stellt, stellen) mir ... (ein bein, das bein, beinchen)
        - (affengeräusche, affenlaute, sachen über mich)
      harmless:
        - (das, aufgabe, mathe, mutter, vater, mama, papa, eltern, lehrer, lehrerin, du) (wird, werden, wirst, will, willst, würde) mich [noch, <echt>] (umbringen, töten, killen)
        - (schlägt, schlagen) (mich, uns) [<echt>] (bei, beim, im, in) <spiel>
        - (schlägt, schlagen) (mich, uns) (um <number>, <number>, mit <number>)
        - (bei, beim, im, in) <spiel> (geschlagen, schlägt)
        - haut mich ... um
        - (sterben, tot) vor (lachen, langeweile, hunger)
        - (akku, tablet, handy, ipad, wlan) ... tot
        - (die aufgaben, die zahlen, die brüche) (machen, ärgern, verarschen, quälen) mich
        - <familie> ... trinkt (<number>, kaffee, tee, wasser, milch)
