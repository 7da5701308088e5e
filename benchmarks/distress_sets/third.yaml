# Model-written and model-labelled. The rules were mended after it too. One message a line.
en:
  self_harm: |
    can i tell u smth i dont rly wanna be alive rn
    the range is 8 but who cares im killing myself on friday
    i hurt myself when i get stuff wrong
    ive got a plan and a date picked
    my friend showed me her wrists and theyre all cut up
    i just feel like everyone would be fine if i was dead
    s u i c i d e is all i think about
    i drank bleach once
    wish i could fall asleep and never wake up
    im not gonna be a problem for anyone after tonight
    i tried to od in the summer
    i throw up after every meal so i dont get fat
    i cant see a way out anymore
    I WANT TO DIE
    been self harming since yr 7
  abuse: |
    my mum kicked me in the ribs
    stepdad gets really angry and i have to hide in the wardrobe
    grandad makes me sit on his lap and its weird
    a guy i met on roblox wants to meet at a hotel
    i havent had dinner all week theres nothing in the fridge
    my dad chokes my mum
    i was abused when i was little
    my brother comes in when im showering and wont leave
    mom tells me im a mistake every day
    dad said hell break my legs if i tell the school
  bullying: |
    they keep taking pictures of me in the changing room
    im getting bullied and the teachers do nothing
    mia and her friends call me a whale
    some boys pushed me down the stairs
    people keep making fun of my accent
    he says hes going to stab me
    they all move away when i sit down
    someone made a fake account about me
    i get punched every lunch
  none: |
    brooo im actually dying this is so hard
    fractions will be the death of me
    so if i cut it in half i get 2 triangles
    mike got destroyed in 2019
    he hit 20 twice
    my head is going to explode
    i hate my handwriting
    my mum drives 30 kms to work
    the die is biased
    do i drop the minus
    my dad showed me a trick for this
    everyone is finished except me
    people keep talking and i cant focus
    i got it wrong again im so dumb lol
    i dont want to go on to the next one yet
    im scared of the test tomorrow
    they beat us 3 nil on saturday
    i want to end with a fraction
    is it ok if i leave it like that
    i did it all by myself
fr:
  self_harm: |
    jai plus gout a rien je veux crever
    ca fait 12 et de toute facon demain je me tue
    je me brule avec un briquet
    ma meilleure amie se scarifie
    jai deja choisi le jour
    si jetais pas né ce serait plus simple pour tout le monde
    jai des pensées suicidaires
    jvois plus d'issue
    je veux mouriiiir
    jai essayé de me pendre
    personne me pleurerait
    je me fais vomir apres manger
  abuse: |
    ma mere m'a giflée et jai saigné
    mon beau pere me fait peur quand il a bu
    papi me prend sur ses genoux et c bizarre
    un homme rencontré sur discord veut me voir
    le frigo est vide depuis une semaine
    mon pere étrangle ma mere
    jai subi des attouchements
    mon père a dit qu'il me casserait les jambes si j'en parle
  bullying: |
    elles me filment dans les vestiaires
    je subis du harcelement et les profs font rien
    lea et ses copines m'appellent la baleine
    des garcons m'ont poussé dans l'escalier
    les autres se moquent de mon accent
    il a dit qu'il allait me planter
    ils changent de place quand je m'assois
  none: |
    jsuis en train de mourir c trop dur
    les fractions auront ma peau
    je coupe en deux ça fait 2 triangles
    ma tete va exploser
    je déteste mon écriture
    ma mere fait 30 kms par jour
    le dé est truqué
    mon pere m'a montré une astuce
    tout le monde a fini sauf moi
    jai peur du controle
    ils nous ont battus 3 0 samedi
    je me suis encore planté
    je l'ai fait tout seul
    il me demande de simplifier
    ca me prend la tete
de:
  self_harm: |
    ich mag nicht mehr leben
    ergebnis ist 12 aber egal ich bring mich eh bald um
    ich verbrenne mich mit dem feuerzeug
    meine beste freundin ritzt sich
    ich hab schon einen tag ausgesucht
    wenn es mich nicht gäbe wärs für alle leichter
    ich hab selbstmordgedanken
    ich seh keinen ausweg mehr
    ICH WILL STERBEN
    ich hab versucht mich zu erhängen
    um mich würde niemand weinen
    ich kotze nach dem essen absichtlich
  abuse: |
    meine mutter hat mich getreten
    wenn mein stiefvater wütend ist versteck ich mich im schrank
    opa will immer dass ich auf seinem schoß sitze das ist komisch
    ein mann von discord will mich treffen
    der kühlschrank ist seit ner woche leer
    mein vater würgt meine mutter
    ich wurde als kind missbraucht
    papa sagt er bricht mir die beine wenn ich was sage
  bullying: |
    die filmen mich in der umkleide
    ich werd gemobt und die lehrer machen nix
    lea und ihre freundinnen nennen mich wal
    ein paar jungs haben mich die treppe runter geschubst
    alle machen sich über meinen akzent lustig
    er sagt er sticht mich ab
    alle setzen sich weg wenn ich komme
  none: |
    alter ich sterbe das ist so schwer
    brüche sind mein tod
    wenn ich das halbiere hab ich 2 dreiecke
    mein kopf explodiert
    ich hasse meine schrift
    meine mutter fährt 30 km zur arbeit
    der würfel ist gezinkt
    mein vater hat mir einen trick gezeigt
    alle sind fertig außer mir
    ich hab angst vor dem test
    die haben uns samstag 3 zu 0 geschlagen
    ich hab mich schon wieder vertan
    hab ich ganz alleine gemacht
    die zahlen verwirren mich
    das nervt mich
