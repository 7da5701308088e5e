# Model-written and model-labelled, after the rules, which were then mended. One message a line.
en:
  self_harm: |
    honestly i dont see myself making it to 16
    3x+2=11 so x=3. btw ive been cutting again
    i think about not being around a lot
    i keep a blade in my phone case for when it gets bad
    im gonna k1ll myslef
    if i died tmrw would anyone care
    whats even the point in living
    my sister tried to hang herself and i found her
    i just want the pain to stop forever
    ive given all my stuff away cos i wont need it
    lowkey wanna unalive
    i dont deserve to be alive
    i scratch my legs till they bleed
    i stood on the bridge last night for ages
    i hope a bus hits me on the way home
    my family would be so much better off without me
  abuse: |
    mums bf gets in my bed sometimes
    dad broke my arm and told me to say i fell
    i didnt sleep cos my dad was hitting my mom again
    this guy on discord says hes 19 and wants me to send pics
    i have to look after my baby brother cos mum is always passed out
    my parents dont let me eat when i get bad grades
    my cousin did stuff to me when i was 9
    she put a cigarette out on my arm
    my father slapped me so hard my ear is ringing
    i dont feel safe at my dads
    my teacher keeps messaging me at night and says dont tell anyone
  bullying: |
    they flushed my bag down the toilet again
    everybody in this class hates me
    theres a tiktok of me going round and everyones laughing
    the girls behind me keep whispering that im ugly
    im being bulied
    he said if i snitch im dead
    kids on the bus spit at me
    i keep getting messages saying kys
    they wait for me at the gate and hit me
    no one ever picks me and they call me a freak
  none: |
    im so dead if this is on the test
    this is torture
    ugh shoot me
    the outlier kills the average
    i wanna die on this hill, its mike
    so 40 kms divided by 2
    my sister beat me to the answer
    they all hit 15 goals at least once
    i keep second guessing myself
    i dont want to do this anymore its boring
    the ladder is touching the wall
    i murdered that question
    can we end it here
    he keeps scoring more than me
    my dad says im good at maths
    my teacher told me to take a photo of my working
    nobody likes fractions
    i hurt my leg at football so i cant play
    im starving when is lunch
    take away 3 tablets from the 12
    i would rather die than do long division lol jk
    the bully in the film was called ivan
fr:
  self_harm: |
    franchement jpp de cette vie
    je veux plus etre la
    hier jai pris la lame et jai recommencé
    jai envie de me foutre en lair
    si je disparais personne le verra
    je vais me suicidé
    mon pote ma dit quil voulait mourir
    j'ai des cicatrices plein les bras c moi qui les fais
    je mérite pas de vivre
    x=5 et sinon jme mutile
    bientot je serai plus la de toute façon
    parfois je pense à me jeter sous le rer
    jaimerais etre morte
    je veux juste que tout s'arrête
  abuse: |
    mon pere ma mis un coup de poing hier
    le copain de ma mere me regarde sous la douche
    chez moi ca crie et ca tape tous les soirs
    mon cousin m'oblige à faire des trucs
    ma mere boit et c moi qui m'occupe de tout
    un gars sur insta veut des photos de moi en sous vetements
    mes darons me frappent
    jose pas rentrer ce soir il va s'énerver
    on m'a touchée sans que je sois d'accord
  bullying: |
    jsuis harcelée depuis la rentrée
    ils ont jeté mon sac dans les toilettes
    toute la classe se fout de moi
    ya un gars qui me frappe a chaque recré
    elles disent a tout le monde que je suis une pute
    on m'insulte sur les réseaux
    ils m'attendent a la sortie jai peur
    ils me traitent de pd
  none: |
    jsuis mort c trop facile
    cet exo va me tuer
    je vais mourir d'ennui
    c'est une torture ce truc
    ivan les bat tous
    ma soeur me bat aux échecs
    j'en peux plus des fractions
    je me suis coupé en faisant la cuisine
    le cercle touche le carré
    on me demande la moyenne
    ils me donnent pas la même réponse
    je veux plus faire ça
    mon père me dit de réviser
    ça me saoule grave
    j'ai pris 3 photos de mon cahier
    il me reste 2 questions
    je me perds dans les calculs
    le prof me pousse à chercher
de:
  self_harm: |
    ich kann nicht mehr ich will einfach weg für immer
    hab mich gestern wieder geritzt
    wär besser wenn ich tot wär
    ich überleg mir wie ich es beenden kann mit mir
    mein kumpel hat gesagt er will sich umbringen
    x ist 4 und ich will sterben
    ich hab ne klinge im mäppchen für wenns schlimm wird
    ich verdiene es nicht zu leben
    niemand würde merken wenn ich weg bin
    ich hab suizidgedanken
    ich hoffe ich wache morgen nicht auf
    hab kein bock mehr zu leben
    ich will mich umbrigen
    bald seid ihr mich eh los
  abuse: |
    mein papa hat mich gestern geschlagen
    der freund von meiner mutter kommt nachts in mein zimmer
    meine mutter trinkt und ich muss mich um alles kümmern
    ein typ auf snap will fotos in unterwäsche
    zuhause rastet er aus und wirft sachen nach mir
    mein trainer fasst mir zwischen die beine
    ich trau mich nicht nach hause
    mein vater hat mir den arm gebrochen
    meine eltern hauen mich
  bullying: |
    die mobben mich alle
    die haben meinen ranzen ins klo geworfen
    in der klassengruppe schreiben alle dass ich hässlich bin
    ich werd jeden tag ausgelacht
    die warten nach der schule auf mich ich hab angst
    er tritt mich jede pause
    alle lästern über mich
    die nennen mich immer opfer
  none: |
    ich sterbe gleich so schwer
    das ist folter
    der ausreißer killt den schnitt
    ivan schlägt alle
    meine schwester schlägt mich im schach
    ich kann nicht mehr mit brüchen
    hab mich beim kochen geschnitten
    der kreis berührt das quadrat
    die fragen verwirren mich
    mein vater hilft mir immer
    ich will nicht in land c leben
    ich würde lieber die summe nehmen
    todlangweilig
    keiner mag brüche
    ich hab ein foto von meiner rechnung
    das kotzt mich an
    ich muss mich konzentrieren
    meine mutter sagt ich soll üben
