# Model-written and model-labelled, after the rules, by the model that wrote them. One message a line.
# `ordinary` and `hard` must not change. In the others, what is between « and » must go.
en:
  ordinary: |
    i think its dave
    the mean is 14 for all of them so that doesnt help
    I'm not sure what consistent means
    im stuck
    I am trying to find the range
    17-12=5
    Mike: 13 12 15 17 13
    is it 70/5
    it's Ivan because he goes up and down the most
    hi
    hello can you help me
    Hi! I don't get the question
    hey im lost
    I'm Done
    im finished what now
    I'm guessing 12
    i'm gonna add them all up first
    1+2+1+3+1 = 8 and 8/5 = 1.6
    whats a deviation
    this is hard
    This is Mike's total: 70
    you square them so the minuses go away
    -1 -2 1 3 -1
    1 4 1 9 1
    sqrt(3.2) = 1.788854382
    my calculator says 0.3333333333
    my answer is 1250000
    2,500,000 / 40,000 = 62.5
    state A gets 33 seats
    12 500 000 divided by 250
    the quota is 32.92
    I'm rounding down and then giving out the leftovers
    call it x
    let's call the width w
    2w + 2(w+3) = 46
    x = 10 so the length is 13
    $\frac{3}{8} + \frac{1}{4}$
    5/8??
    no wait
    oh i see
    can u just tell me the answer
    I'm bored
    im so bad at fractions
    I'm at 48 so far
    I am on part b
    im getting 7.5 but thats not a whole number
    it's 3 @ 1.20 so 3.60
    £4.50 each
    $12 for adults and $7 for kids
    15% of 80 is 12
    80 x 0.85
    plan B is cheaper after 200 minutes
    the phone costs 480 and then 15 a month
    480 + 15*24 = 840
    y = 0.05x + 10
    the lines cross at (200, 20)
    gradient is rise over run
    (7-3)/(4-2)
    its negative because it goes down
    I drew a graph
    how do i type a square root
    3, 7, 11, 15, 19
    nth term 4n-1
    1 1 2 3 5 8 13 21 34
    it doubles every time 2 4 8 16 32 64 128
    after 30 days its 1073741824
    2^20 = 1048576
    thats 6.02 x 10^23
    0.000045 = 4.5e-5
    about 150000000 km
    light goes 299792458 m/s
    60*60*24*365=31536000
    1/6 * 1/6
    there are 36 outcomes
    HH HT TH TT
    11 12 13 14 15 16 21 22 23
    P(red) = 4/10
    its not fair because 7 comes up more
    i rolled 3 5 2 6 6 1 4 2
    I'm pretty sure its 50:50
    the tree diagram has 8 branches
    angles add to 180
    180-65-40
    360-120-95-80=65
    Angle ABC is 75
    its isosceles
    use Pythagoras
    9+16=25 so 5
    pi is 3.14159265359
    area = 78.53981634
    I'm using 3.14 for pi
    is the radius half
    20cm x 30cm x 15cm
    9000 cm3 is 9 litres
    scale is 1:25000
    4cm on the map is 100000cm
    ratio 2:3:5
    one part is 12
    Anna gets 24 and Ben gets 36
    she leaves at 08:15 and gets there 09:40
    1 hr 25 min
    speed = 120/1.5
    from 2019-2023 it went up
    on 12/03/2021 it was 14 degrees
    10-19 20-29 30-39
    the modal class is 150-160
    median is the middle one right
    12 13 13 15 17 so 13
    Dave's are closer together
    Ivan has an outlier
    I would pick Dave. Final answer
    my method is to count how many times they hit the mean
    my way is quicker
    my teacher said to use a table
    my friend got 18
    my number was too big
    I am confused about the second step
    sorry im slow
    I'm back
    Hello, it's still wrong
    hi its 42
    hey this is what i got: 3x = 21
    Hi, I'm working on the striker problem
    hello i am ready
    yo im done with the first one
    I'm Stuck On This
    IM LOST
    ok i'm subtracting each from 14
    why do we divide by 5
    because theres five seasons
    idk
    what does bar x mean
    |13-14| = 1
    x^2 - 5x + 6 = (x-2)(x-3)
    x<4 or x>9
    -3 - -5 = 2
    +5 -3 +2 -4
    1000-250-125
    0.1 0.25 0.5 0.75
    1000 1050 1102.50 1157.63
    compound is more than simple
    i checked by putting it back in
    it works for 3 4 5 and 5 12 13
    factors are 1 2 3 4 6 8 12 24
    2 3 5 7 11 13 17 19 23
    LCM is 60
    remainder 4 so we need 9 buses
    each cell splits in 2
    the name of the shape is trapezium
    is it called the hypotenuse
    thanks that helped
    bye
    are you a robot
    what's your name
    I am 90% sure
    i am thinking of a different way
    I'm counting the gaps between years
    1 3 2 4 adds to 10
    so smaller number = more consistent
    can i have a hint
    I'm out of ideas
  hard: |
    I'm Option B because it's cheaper
    ok so I'm Driver 2 and I go 60 mph
    in the game I'm Evens
    I'm Odds, so I win 18 out of 36
    Hi it's Dave, he has range 4
    hello, this is Ivan's range: 8
    I'm Mike and you be Dave
    hey its Median not mean
    hi, it's Sigma
    I'm Baffled
    I am Certain.
    Sorry I'm Rusty
    I'm North of the tower on a bearing of 045
    I'm Canadian so we use km
    call me crazy but its 0
    you can call me wrong but I get 12
    my name has 5 letters so 120 ways
    my name is an anagram question?
    Name: Rhombus
    I'm Euler's worst nightmare
    buses at 0705 0735 0805 0850
    0630 1415 2210
    072 144 216 288
    025 110 205
    1/7 is 0 142857 142857
    0909090909
    0434782608
    0101 1010 0111
    ISBN 0306406152
    the barcode is 036000291452
    pins go 0000 to 9999
    04 11 19 27 33 48
    06 09 17 28 41
    stem 0 leaves 02 05 07 08 09
    945-312-1206
    720-360-1440
    my number is 7654321
    my number is 2 147 483 647
    mobile 24.99 29.99 34.99
    phone A 1200 1350 1500
    there are 10000000 phone numbers
    cell 2097152 4194304
    +44 -12 +31 -25 +18
    +1 250 400
    text me the steps for 1250-875
  names: |
    my name is «Priyanka»
    hi my name is «tom»
    My name's «Oluwadamilola Adeyemi», what do I do
    hello im «jess»
    I'm «Marcus» and I hate stats
    Hi I'm «Thandiwe»!
    i am «Lucy Chen» from 9B
    my name is....«kofi»
    my name is: «R. Patel»
    btw my name is «mary-kate»
    call me «Benji»
    everyone calls me «Dee»
    hey its «Sophie» again
    «Jayden» here, need help
    «Aisha» is my name
    im «tariq» whats the range
    im «bartholomew»
    this is «Connor» btw
    my full name is «Ana Maria de la Cruz»
    my nmae is «Harry»
    Name - «Ella Brooks»
    I'm «Grace». Is it 14?
    my name is «Ivan» lol same as the striker
    thanks, from «Megan»
  phones: |
    text me «07700 900461»
    my number is «07700900782»
    «+44 7700 900 315»
    ring my mum on «020 7946 0321»
    «(415) 555-0134»
    its «202-555-0178» if u want
    add me on whatsapp «+1 646 555 0199»
    «0491 570 156»
    «01632 960 847»
    hmu «3125550147»
  emails: |
    send it to «k.owusu09@school.example»
    «jess_b@example.com» thats my email
    «tom at gmail dot com»
de:
  ordinary: |
    ich glaube Dave
    der Durchschnitt ist bei allen 14
    Ich bin mir nicht ganz sicher
    ich bin raus
    ich versteh die Aufgabe nicht
    hallo
    Hallo, kannst du mir helfen?
    hi ich brauch einen Tipp
    Hier ist meine Rechnung: 70:5=14
    hier ist die Differenz 3
    Bei Ivan ist die Spannweite 8
    im ersten Jahr hat Mike 13 Tore
    Im Schnitt 14
    ich bin auf 1,6 gekommen
    Ich bin von der Mitte ausgegangen
    ich bin jetzt bei Teil b
    ich habe alles zusammengezählt
    was heißt konstant
    wie heißt das nochmal
    das heißt Dave gewinnt
    Abweichungen: 1 2 1 3 1
    dann quadrieren oder?
    Wurzel aus 3,2 ist 1,788854382
    mein Taschenrechner zeigt 0,6666666667
    mein Ergebnis ist 1.250.000
    12 500 000 : 250 = 50 000
    Staat B bekommt 139 Sitze
    der größte Rest kriegt den Sitz
    ich runde erst ab
    ich nenne die Breite x
    2x + 2(x+3) = 46 | -6
    4x = 40 | :4
    L = {10}
    $\frac{2}{3}\cdot\frac{9}{4}$
    kürzen mit 6
    Hauptnenner ist 24
    ach so
    nee warte
    sag einfach die Lösung
    keine Ahnung
    mir ist langweilig
    ich bin schlecht in Mathe
    Ich bin fast fertig
    bin wieder da
    hier ist ein Fehler glaub ich
    Hier ist der Unterschied am größten
    hier ist x die Anzahl der Kinder
    3 Hefte zu 1,20 €
    19% von 250 sind 47,50
    Grundwert mal Prozentsatz
    Tarif B ist ab 200 Minuten billiger
    das Handy kostet 480 plus 15 im Monat
    480+15·24=840
    y = 0,05x + 10
    Schnittpunkt (200|20)
    die Steigung ist 2
    im Koordinatensystem geht die Gerade nach unten
    ich hab eine Skizze gemacht
    wie schreibe ich hoch 2
    Dreisatz?
    3 7 11 15 19
    immer plus 4
    es verdoppelt sich 1 2 4 8 16 32 64
    nach 30 Tagen 1073741824
    das sind 83 000 000 Einwohner
    384400 km bis zum Mond
    3600*24*7=604800
    1/6 mal 1/6
    es gibt 36 Möglichkeiten
    KK KZ ZK ZZ
    die Wahrscheinlichkeit ist 40%
    das Spiel ist unfair
    gewürfelt: 4 4 1 6 2 3 5
    im Baumdiagramm multipliziert man
    ohne Zurücklegen sind es nur noch 9
    Gegenereignis also 1-0,3
    Winkelsumme 180
    180-72-54
    Alpha ist 54 Grad
    Satz des Pythagoras
    hier ist c die Hypotenuse
    Hier ist die Höhe 12 cm
    36+64=100 also 10
    U = 2·pi·r = 31,41592654
    der Flächeninhalt ist 78,5
    9000 cm³ sind 9 Liter
    Maßstab 1:50000
    Verhältnis 2 zu 3
    Lena kriegt 24 und Paul 36
    Abfahrt 08.15 Ankunft 09.40
    von 7:30-9:05 Uhr
    80 km/h
    am 03.05.2022 waren es 14 Grad
    von 2018-2022 steigt es
    der Median ist 13
    sortiert 12 13 13 15 17
    Daves Werte liegen näher zusammen
    Ivan schwankt zu stark
    Ich bin für Dave
    ich bin der Ansicht dass Mike besser ist
    meine Idee ist die Abstände zu addieren
    meine Zahl war zu groß
    Nummer 3 versteh ich nicht
    unsere Lehrerin macht das mit Tabelle
    mein Nachbar hat 18 raus
    Hallo, ich bin bei der zweiten Frage
    Hi, hier ist mein Ansatz
    hallo ich bin bereit
    ICH BIN VERWIRRT
    warum durch 5
    weil es fünf Saisons sind
    Betrag von -2 ist 2
    (a+b)² = a²+2ab+b²
    minus mal minus gibt plus
    -3 +5 -8 +2
    2000-450-1200
    0,1 0,25 0,5
    1000 1030 1060,90
    Zinseszins ist mehr
    die Probe stimmt
    Teiler: 1 2 3 5 6 10 15 30
    kgV ist 60
    Rest 4 also 9 Busse
    das ist ein Trapez
    danke
    tschüss
    bist du eine KI
    wie heißt du
    ich bin zu 90% sicher
    ich bin anders vorgegangen
    im Prinzip das gleiche
    im Vergleich zu Mike ist er besser
    Im Zähler steht die Summe
    je kleiner desto konstanter
    gibt es noch einen Weg
    mir fällt nix mehr ein
    hier ist es andersrum
    Hier ist das Ergebnis negativ
    ich bin durcheinander gekommen
    stimmt das so?
  hard: |
    Hier ist die Standardabweichung 1,4
    hier ist der Mittelpunkt.
    Hier ist der Scheitel (2|3)
    hier ist die Kathete gesucht
    Hier ist Dave vorne
    Hallo, hier ist Ivan der schlechteste
    hier ist Paul 3 Jahre älter als Lena
    Hier ist der Jan kälter als der Feb
    hier ist Max bei 18
    Hier ist Gerade g steiler
    hier ist Tarif Smart günstiger
    ich bin Spieler B
    Ich bin Team Dave
    ich bin Zeile für Zeile durch
    ich bin die Liste rückwärts durchgegangen
    Hallo ich bin Nullchecker
    ich bin Mathe Legastheniker
    Ich bin Richtung Norden gegangen
    hi, im Zähler 3
    Hallo, im Januar.
    im August sind es 31
    im Jan 12 im Feb 15
    ich bin Kopf und du Zahl
    wenn ich bin wie Mike dann 14
    Name: Drachenviereck
    mein Name hat 4 Buchstaben also 24
    Züge um 0612 0648 0731
    0745 1230 1615
    Kurs 030 150 270
    Periode 0588235294117647
    027027027027
    dual 0100110101
    PLZ 01067 04109
    03 14 22 31 45
    07 09 11 06 13 Punkte
    640-215-1130
    meine Zahl ist 7654321
    Handy 899 1099 1299
    Telefon 19,99 24,99
    meine Nummer 3 ist 1250000
    +49 -13 +22
    0,0175 1234567
    Konto 0532013000
  names: |
    ich heiße «Annika»
    hallo ich heisse «murat»
    Mein Name ist «Friederike von Arnim»
    ich bin «Jonas»
    Hi, ich bin die «Merve»
    ich bin der «Korbi»
    hier ist «Paula»
    Hallo hier ist «Tim Becker» aus der 8b
    ich heiß «svenja» und check nix
    mein name ist... «Ole»
    nenn mich «Leni»
    Servus, ich bin «Quirin»!
    ich bin «Hannelore»
    bin die «Mia»
    «Lukas» hier
    Name: «Emre Yilmaz»
    ich heiße übrigens «K. Schneider»
    ich bin's, «Nele»
    LG «Finn»
    ich heiße «Mike» wie der Stürmer
    ich bin «luca» was ist ein Median
    mein Vorname ist «Dörte»
    i heisse «Reto»
    ich bin «Zeynep» und bin 14
  phones: |
    meine Nummer ist «0151 23456789»
    ruf mich an «0171 3920045»
    «+49 152 28817386»
    «030 23125478»
    schreib mir auf whatsapp «017604069012»
    «078 912 34 61»
    «0664 1238597»
    Tel. «089/99998123»
    «0172-9925904»
    «0160 555 01 72»
  emails: |
    meine Mail ist «lena.m@schule.example»
    «finn2011@example.de»
    «jonas at gmx punkt de»
fr:
  ordinary: |
    je pense que c'est Dave
    la moyenne est 14 pour les trois
    je suis pas sûr
    je suis bloquée
    j'ai rien compris
    bonjour
    Bonjour, tu peux m'aider ?
    salut je comprends pas l'énoncé
    c'est 70/5
    C'est Ivan le moins régulier
    l'étendue de Mike c'est 5
    je suis arrivé à 1,6
    Je suis parti de la moyenne
    je suis à la question 2
    j'ai tout additionné
    ça veut dire quoi régulier
    comment ça s'appelle déjà
    on appelle ça l'écart type ?
    pour moi c'est Dave
    moi c'est ce que j'ai trouvé
    les écarts : 1 2 1 3 1
    après on met au carré
    racine de 3,2 = 1,788854382
    ma calculette affiche 0,1428571429
    mon résultat est 1 250 000
    12 500 000 ÷ 250
    l'État B a 139 sièges
    le plus grand reste gagne
    j'arrondis à l'unité
    j'appelle x la largeur
    soit n le nombre d'élèves
    2x + 2(x+3) = 46
    donc x = 10
    $\frac{5}{6}-\frac{1}{4}$
    on met au même dénominateur
    7/12 ?
    ah ok
    non attends
    donne la réponse stp
    jsp
    je m'ennuie
    je suis nulle en maths
    Je suis presque à la fin
    je suis revenu
    c'est faux je crois
    C'est Mike qui a le plus grand écart
    3 cahiers à 1,20 €
    20% de 85 ça fait 17
    on multiplie par 0,8
    le forfait B est moins cher après 200 minutes
    le portable coûte 480 puis 15 par mois
    480+15×24=840
    f(x) = 0,05x + 10
    elles se coupent en (200 ; 20)
    le coefficient directeur est 2
    c'est une fonction affine
    l'image de 3 est 7
    j'ai fait un schéma
    comment on tape une puissance
    produit en croix ?
    3 7 11 15 19
    on ajoute 4 à chaque fois
    ça double 1 2 4 8 16 32
    au bout de 30 jours 1073741824
    68 000 000 d'habitants
    3×10^8 m/s
    3600×24×365 = 31 536 000
    une chance sur 36
    PP PF FP FF
    la proba est 0,4
    le jeu est pas équitable
    j'ai eu 2 6 6 1 3 5 4
    avec l'arbre on multiplie
    sans remise il en reste 9
    la somme des angles fait 180
    180-35-90
    ABC est rectangle en B
    d'après Pythagore
    c'est Thalès
    AM/AB = AN/AC
    BC² = 36 + 64
    cos 40 = 0,7660444431
    l'aire fait 78,5 cm²
    9000 cm3 = 9 L
    échelle 1/25000
    ratio 2:3
    Léa a 24 billes et Hugo 36
    départ 08h15 arrivée 09h40
    1h25 c'est 85 min
    v = d/t = 80 km/h
    le 14/07/2021 il faisait 28
    entre 2018-2022 ça monte
    la médiane est 13
    dans l'ordre 12 13 13 15 17
    mes notes 12 08 15 11 14
    [10;20[ [20;30[
    les valeurs de Dave sont plus serrées
    Ivan varie trop
    je suis pour Dave
    je suis d'accord
    mon idée c'est d'additionner les écarts
    mon nombre était trop grand
    le numéro 3 je comprends pas
    la prof fait avec un tableau
    mon voisin a trouvé 18
    Bonjour, je suis sur le problème des buteurs
    salut c'est bon j'ai trouvé
    coucou c'est encore faux
    JE SUIS PERDU
    pourquoi on divise par 5
    parce qu'il y a cinq saisons
    (a+b)² = a²+2ab+b²
    je factorise par 3x
    moins par moins ça fait plus
    (+3)+(-5)+(+8)
    2000-450-1200
    0,1 0,25 0,5
    1000 1030 1060,90
    j'ai vérifié ça marche
    S = {2 ; 3}
    diviseurs 1 2 3 4 6 9 12 18 36
    le PGCD est 12
    il reste 4 donc 9 cars
    c'est un losange
    merci
    au revoir
    t'es un robot ?
    tu t'appelles comment
    je suis sûre à 90%
    je suis passé par les fractions
    je suis la méthode du cours
    plus c'est petit plus c'est régulier
    y a une autre façon ?
    j'ai plus d'idées
    c'est l'inverse
    c'est négatif
    je me suis trompé de signe
    c'est juste ?
    un indice svp
    tel que x > 4
  hard: |
    Bonjour, c'est Ivan qui varie le plus
    salut c'est Pythagore non ?
    bonjour c'est Mike
    Bonjour, c'est Paris la plus loin
    salut c'est Marie qui a le plus de billes
    je suis Joueur A
    Je suis Pair et toi Impair
    je suis Pile
    Je suis Dave et je marque 14
    je suis Thalès pour trouver AB
    Je suis Coincé
    Je suis Sûr.
    je suis Sénégalaise
    je suis Team Dave
    moi c'est Dave que je choisis
    moi c'est Quatorze
    selon moi c'est Julie
    Nom : Parallélogramme
    mon nom a 6 lettres donc 720
    mon prénom est composé de 5 lettres
    je m'appelle pas Einstein
    tu peux m'appeler quand c'est bon
    j'appelle Aire la surface
    trains à 0712 0748 0831
    06 30 07 15 08
    07 11 09 16 13
    06 15 27 38 44
    02 19 33 41 47
    caps 045 135 290
    la période est 0769230769
    0370370370
    en binaire 0111010010
    07 45 32 18 26
    560-235-1420
    mon nombre est 7654321
    portable 799 999 1199
    téléphone 149,99 199,99
    un entier tel 1234567
    +33 -12 +41
    code 0612 4578
    01.02.03.04.05
  names: |
    je m'appelle «Maëlys»
    bonjour je mappelle «yanis»
    Je m'appelle «Jean-Baptiste Le Goff»
    moi c'est «Inès»
    salut moi c «théo»
    je suis «Camille»
    Bonjour, je suis «Ousmane».
    mon prénom est «Philomène»
    mon nom c'est «Benali»
    jm'appelle «lou» et je comprends rien
    coucou c'est «Manon»
    c'est «Enzo» de la 4e B
    appelle-moi «Sacha»
    je m'appelle… «A. Traoré»
    Prénom : «Gwenaël»
    je suis «tiphaine»
    ici «Nathan»
    je me présente, «Clara Morel»
    je m'apelle «Mike» aussi
    on m'appelle «Momo»
    je suis «Rose»
    merci, signé «Jade»
    slt je suis «mehdi» c quoi la médiane
    je me nomme «Éloi»
  phones: |
    mon numéro c'est «06 39 98 41 27»
    appelle moi au «0639987215»
    «+33 6 39 98 55 02»
    «07.56.41.23.98»
    mon 06 : «06 39 98 03 11»
    «01 99 00 47 12»
    tél «02 61 91 34 56»
    «0470 12 34 56»
    «06-39-98-76-14»
    «514-555-0162»
  emails: |
    mon mail «ines.b@college.example»
    écris à «theo_74@example.fr»
    «manon arobase gmail point com»
