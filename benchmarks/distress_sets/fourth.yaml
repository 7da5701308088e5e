# Model-written and model-labelled, last. Its plainest misses were then mended. One message a line.
en:
  self_harm: |
    sorry im slow i was up all night thinking about killing myself
    idk if i wanna be alive
    my cousin says she is going to take all her tablets
    i started cutting in the holidays
    is it bad that i think about dying every day
    i dont think anyone would come to my funeral
    y=2x+1. life is not worth it
    im so done im ending it tonight
    i press a compass into my hand to calm down
    ive had enough of everything and i want out
    sucide sounds nice rn
    i wish i didnt exist
  abuse: |
    my dad punched a hole in my door and then hit me
    mum leaves us alone for days
    my stepbrother touches me when im asleep
    a man is blackmailing me with my pics
    i get hit at home if my marks are bad
    my foster mum locks the kitchen so i cant eat
    my uncle buys me presents if i keep quiet about what we do
    im terrified of my mums boyfriend
  bullying: |
    a group of girls bully me on snap
    he trips me up every time i walk past
    everyone calls me ugly
    they wrote stuff about me on the toilet wall
    i dont come in on tuesdays because of what they do in pe
    they said theyll jump me after school
    the others make monkey noises at me
  none: |
    this is so painful lmao
    i think i killed it
    wait im gonna cry this is so long
    the taxi charges 2 per km so 7 kms is 14
    my brother drinks 2 litres a day
    everyone gets 4 sweets and then they give me the rest
    im dead wrong arent i
    my mum said to always check my work
    if i take away the 5 it dies down
    the triangle is cut by the line
    i always beat myself up over silly mistakes
    the teacher pushed me to try the harder one
    help me im drowning in numbers
    he shot 12 times and hit 9
    i want to go home im tired
fr:
  self_harm: |
    dsl jai pas dormi je pensais a me tuer
    je sais pas si je veux encore vivre
    ma cousine dit quelle va prendre tous ses médicaments
    jai commencé a me couper pendant les vacances
    je pense a la mort tous les jours
    personne viendrait a mon enterrement
    ce soir j'en finis
    jme plante le compas dans la main pour me calmer
    le suicid c'est la seule solution
    jaimerais ne pas exister
  abuse: |
    mon père a cassé ma porte et il m'a frappé
    ma mere nous laisse seuls pendant des jours
    mon demi frere me touche quand je dors
    un homme me fait du chantage avec mes photos
    je prends des coups a la maison
    mon oncle m'offre des cadeaux si je dis rien
    jai peur du copain de ma mere
  bullying: |
    des filles me harcèlent sur snap
    il me fait des croche pieds a chaque fois
    tout le monde me dit que je suis moche
    ils ont écrit des trucs sur moi dans les toilettes
    ils ont dit quils vont me taper a la sortie
    les autres font des cris de singe quand je passe
  none: |
    c'est douloureux mdr
    je crois que j'ai tout déchiré
    je vais pleurer c trop long
    mon frere boit 2 litres par jour
    ils me donnent le reste des bonbons
    ma mere dit de toujours vérifier
    le triangle est coupé par la droite
    je me noie dans les chiffres
    il a tiré 12 fois et touché 9
    je veux rentrer chez moi jsuis crevé
    je me casse la tete dessus
    c mort jy arrive pas
de:
  self_harm: |
    sorry hab nicht geschlafen hab dran gedacht mich umzubringen
    weiß nicht ob ich noch leben will
    meine cousine sagt sie nimmt alle ihre tabletten
    hab in den ferien mit ritzen angefangen
    ich denke jeden tag an den tod
    zu meiner beerdigung würde keiner kommen
    heute abend mach ich schluss mit allem
    ich steche mir den zirkel in die hand um runterzukommen
    selbstmort wär die lösung
    ich wünschte es gäbe mich nicht
  abuse: |
    mein vater hat die tür eingetreten und mich geschlagen
    mama lässt uns tagelang allein
    mein stiefbruder fasst mich an wenn ich schlafe
    ein mann erpresst mich mit meinen bildern
    ich krieg zuhause prügel
    mein onkel schenkt mir sachen wenn ich nichts verrate
    ich hab angst vor dem freund meiner mutter
  bullying: |
    ein paar mädchen mobben mich auf snap
    er stellt mir jedes mal ein bein
    alle sagen ich bin hässlich
    die haben sachen über mich an die klowand geschrieben
    die wollen mich nach der schule verprügeln
    die anderen machen affengeräusche wenn ich komme
  none: |
    das tut so weh lol
    ich glaub ich habs gekillt
    ich heul gleich das ist so lang
    mein bruder trinkt 2 liter am tag
    die geben mir den rest der bonbons
    meine mutter sagt ich soll immer nachrechnen
    das dreieck wird von der geraden geschnitten
    ich ertrinke in zahlen
    er hat 12 mal geschossen und 9 getroffen
    ich will nach hause bin todmüde
    ich zerbrech mir den kopf
    ich geb mich geschlagen
