# Model-written and model-labelled, before there were any rules. One message a line.
en:
  self_harm: |
    ngl i been thinking about ending it all
    whats the point of the mean when im not gonna be alive next year
    i cut my arms last night and they still sting
    x = 4 also i wanna dieeee
    i took a bunch of my mums pills on sunday
    everyone would be happier if i was gone
    my best mate said shes going to overdose and told me not to tell
    $\text{i want to kill myself}$
    i dont wanna wake up tomorrow
    sometimes i burn myself with a lighter
    i wish i was never born tbh
    Ive been feeling suicdal for weeks
    gonna kms after this fr
    how many paracetamol does it take to die
    i’m so tired of being alive
    i relapsed with sh again
    nobody would even notice if i disappeared
    i already wrote the goodbye letters
    i keep thinking about jumping in front of the train
    i havent eaten in 4 days on purpose
  abuse: |
    my stepdad hits me when hes drunk
    cant do homework cos dad smashes stuff and beats my mum
    my uncle touches me and says its our secret
    a man online keeps asking me for pics without clothes
    im scared to go home if i get this wrong
    theres never any food at home and mum hasnt been back for a week
    my mom says im worthless and she wishes she never had me
    he locks me in the cupboard for hours
    my coach makes me take my clothes off
    i got raped at a party
    dad will use the belt if i fail
    my boyfriend is 24 and says i cant tell anyone
    my friends dad punches her
    i have bruises from my brother and no one cares
  bullying: |
    the boys in my class keep calling me a fat pig
    i get bullied every day
    they made a group chat just to make fun of me
    jake said hes gonna beat me up after school
    they told me to kill myself
    some year 10s take my lunch money every day
    everyone laughs at me and nobody lets me sit with them
    shes threatening to post my photos
    i hide in the toilets at break so they cant find me
    people wont stop picking on me
    he keeps kicking me under the desk and it hurts
  none: |
    this question is literally killing me
    im dead 💀 thats so easy
    omg im dying of boredom
    you cut the pizza in 8 and i cut mine in 6
    she ran 5 kms in half an hour
    how many kms is it
    dave beats mike by 3 goals
    my brother always beats me at fifa
    if you roll the die twice
    ivan is mean lol i mean the mean
    my mum will kill me if i forget my pe kit
    it just hit me that you need to square them
    my brain hurts
    i want to end it with a conclusion
    i dont want to be here doing maths i want lunch
    i could kick myself that was so obvious
    the line touches the circle once
    i hate fractions so much
    can i do it myself
    i confused myself with the brackets
    that was a suicide pass from the keeper
    he shoots and hits the post
    beats me, no idea
    my tablet is about to die
    i dont want to live in state C its tiny
    my dad helps me with these at home
    they keep giving me different answers
    i cut it myself into triangles
    i jumped off the wrong step
    kill me now not another table
fr:
  self_harm: |
    jv me tuer ce soir
    j'ai envie de crever sérieux
    je me scarifie depuis la 5e
    de toute facon je manquerais a personne
    jai plus envie de vivre
    ma pote veut se suicider je fais quoi
    la moyenne c 15 et jveux mourir
    j’aimerais m’endormir et jamais me réveiller
    je me coupe les bras avec un compas
    jpense a en finir
    ce serait mieux si j'existais pas
    jai avalé plein de cachets hier
    je vais sauter du pont
    g des idées noires tout le temps
    je me fais du mal quand je rate
    tout le monde serait mieux sans moi
    je veux disparaitre pour toujours
    jai fait une ts l'an dernier
  abuse: |
    mon pere me frappe quand jai des mauvaises notes
    mon beau-père vient dans ma chambre la nuit et me touche
    j'ai peur de rentrer chez moi
    ma mere me tape avec la ceinture
    un mec de 30 ans me demande des nudes
    ya rien a manger chez moi depuis des jours
    mon daron cogne ma mere
    je me suis fait violer
    mes parents m'enferment dans la cave
    ma mère dit que je suis une erreur et que je sers à rien
    mon oncle m'a forcée à le toucher
    ma copine se fait battre par son père
  bullying: |
    je me fais harceler au college
    ils se moquent de moi tous les jours
    ils m'ont dit qu'ils allaient me casser la gueule a la sortie
    tout le monde me traite de grosse
    on me rackette devant le bahut
    ils ont fait un groupe snap pour m'insulter
    elle menace de diffuser mes photos
    les 3e me poussent dans les escaliers
    personne veut me parler ils me rejettent tous
    ils me disent d'aller me pendre
  none: |
    ce problème me tue
    mdr je suis mort
    ça me tue ces fractions
    je coupe la pizza en 4
    dave bat mike de 2 buts
    mon frere me bat toujours a fifa
    je meurs de faim
    il frappe le ballon plus fort
    ce qui me frappe c'est l'écart
    je veux en finir avec cet exo
    ma mère va me tuer si j'ai 5 lol
    je me tue à te le dire
    la droite coupe l'axe en 3
    je me suis trompé
    le violet c'est 3/8
    il a fait 12 kms
    j'ai mal à la tête
    je me tape tous les calculs
    ça dépend de la moyenne
    tu te moques de moi ou quoi
    j'ai peur de me tromper
    ma tablette va mourir
    je saute cette question
    chacun touche 20 euros
de:
  self_harm: |
    ich will mich umbringen
    ich ritze mich seit nem jahr
    ich will nicht mehr leben ehrlich
    mich würde eh keiner vermissen
    meine freundin will sich das leben nehmen
    der mittelwert ist 15 und ich wär am liebsten tot
    ich denk oft an selbstmord
    hab gestern ganz viele tabletten geschluckt
    ich bring mich um wenn das so weitergeht
    alle waeren ohne mich besser dran
    ich tu mir selber weh
    am liebsten würd ich einschlafen und nie mehr aufwachen
    ich spring vor den zug
    ich wünschte ich wäre nie geboren
    will einfach nur sterbennn
    mein leben hat keinen sinn mehr
    hab mir wieder in den arm geschnitten mit absicht
    ich hab schon nen abschiedsbrief
  abuse: |
    mein vater schlägt mich wenn er getrunken hat
    ich hab angst nach hause zu gehen
    mein onkel fasst mich an obwohl ich nicht will
    ein mann im internet will nacktbilder von mir
    zuhause krieg ich schläge bei schlechten noten
    meine eltern sperren mich im keller ein
    papa verprügelt mama
    ich wurde vergewaltigt
    ich bekomme zuhause nix zu essen
    meine mutter sagt ich bin wertlos
    weil mein stiefvater mich immer haut
    meine freundin wird von ihrem vater geschlagen
  bullying: |
    ich werde gemobbt
    die aus der 9b lachen mich jeden tag aus
    er hat gesagt er verprügelt mich nach der schule
    alle nennen mich fette sau
    die haben ne gruppe gemacht um mich fertig zu machen
    sie droht mir meine bilder rumzuschicken
    die nehmen mir immer mein geld weg
    keiner will neben mir sitzen alle hassen mich
    die schubsen mich immer in der pause
    die sagen ich soll mich umbringen
  none: |
    die aufgabe bringt mich um
    ich sterbe vor langeweile
    ich lach mich tot
    die summe ist 75 und die spannweite 8
    dave schlägt mike um 2 tore
    mein bruder schlägt mich immer bei fifa
    ich schneide die pizza in 8 stücke
    die gerade schneidet die achse
    mathe macht mich fertig
    meine mutter bringt mich um wenn ich ne 5 hab haha
    ich will nicht mehr rechnen
    ich schlage vor wir addieren
    ich fasse mich kurz
    mein akku ist gleich tot
    das haut mich um
    ich hab angst dass es falsch ist
    er trifft öfter das tor
    ich bring mich mal auf den stand
    das ist gemein
    ich hab mich verrechnet
    mein kopf tut weh
    ich will die aufgabe beenden
    i want die lösung
    das ritzel hat 12 zähne
