# As first.yaml, and written after the rules were mended by it.
en:
  ordinary: |
    the tank fills in 12 minutes
    i did 45/60 and got 0.75
    I'm halfway through the table
    so shop A is 32p per 100g
    its the bigger box
    im not getting the same as before
    Hi, is the answer 144?
    8 rows of 18
    I am going to try 7 next
    too high so between 6 and 7
    6.5^3=274.625
    they meet after 40 mins
    This is the same as doubling
    it's a reflection in y=x
    (3,-2) goes to (-2,3)
    hello i need the formula for a cone
    1/3 pi r^2 h
    37.69911184
    population went 48200 51900 55300
    thats about 7% a year
    I'm Sorry I misread it
    i forgot to carry the 1
    4096-1024-256
    Sam has 3 more than Priya
    let s be Sam's age
    im left with 2s = 18
    my estimate is 3 000 000
    upper bound 12.35 lower 12.25
    the IQR is 22-9
    positive correlation
    64 72 58 91 77 are the test scores
    I'm adding the frequencies
    hey it's not working
    5 choose 2 is 10
    is zero even
    I'm confident now
    call the missing side b
    18.00 - 13.45
    ok next
    Mike's worst year was 12
  hard: |
    I'm Red and I move 3 squares
    I'm Buyer 2
    Hi I'm Struggling
    Hello, I'm Unconvinced.
    I'm Dave in this example
    hi it's Ivan right
    I'm Flummoxed
    I'm Goalkeeper
    pretend I'm Sarah with 20 sweets
    I am Car A and it is faster
    my name is worth 52 if a=1
    just call me slowcoach
    flights 0545 1120 1905
    015 195 285
    0526315789 is how 1/19 starts
    08 15 23 42 04
    812-406-2030
    my number is 3628800
    the mobile is 1099 1149
    00110011 00001111
  names: |
    my name is «Hamish»
    hiya im «poppy»
    I'm «Zanele»
    My name is — «T. Nguyen»
    hello, I am «Arjun Mehta» and I need a hint
    sorry I'm «Caitlin» not Dave
    its «Reuben»
    my names «ffion»
    hey this is «Oscar»
    people call me «Kit»
    im «sunita» btw
    «Leo» speaking
    oh and I'm «Wiremu»
    my surname is «McAllister»
    name's «Jake»
  phones: |
    call me «07700 900 654»
    my mobile is «07700900233»
    «+1 312 555 0110»
    «617-555-0193»
    «0113 496 0872»
    dads number «4165550121»
de:
  ordinary: |
    der Tank ist nach 12 Minuten voll
    45 durch 60 gibt 0,75
    Ich bin mit der Tabelle fertig
    die große Packung ist billiger
    hier ist der Preis pro Kilo 3,20
    im zweiten Laden kostet es mehr
    Hallo, ist es 144?
    8 Reihen mit je 18
    ich probiere jetzt 7
    zu hoch also dazwischen
    6,5³=274,625
    sie treffen sich nach 40 min
    Hier ist das Verhältnis gleich
    Spiegelung an der y-Achse
    P(3|-2)
    hi ich brauche die Formel für den Kegel
    Grundfläche mal Höhe durch 3
    37,69911184
    Einwohner 48200 51900 55300
    ungefähr 7% im Jahr
    ich bin in der Zeile verrutscht
    Übertrag vergessen
    4096-1024-256
    Tom ist 3 Jahre älter als Sara
    s ist Saras Alter
    dann bleibt 2s = 18
    geschätzt 3 000 000
    im Boxplot sieht man das
    Hier ist das obere Quartil 22
    antiproportional
    Punkte 64 72 58 91 77
    ich bin am Addieren
    hey das klappt nicht
    es gibt 10 Paare
    ist null gerade
    jetzt bin ich sicher
    die Seite heißt b
    18,00 - 13,45
    ok weiter
    Im letzten Jahr war Mike schwach
  hard: |
    Hier ist die Mantelfläche größer
    hier ist der Kehrwert.
    Hier ist Mike gleichmäßiger
    Hallo hier ist Dave am besten
    hier ist Emma schneller, weil 12 km/h
    Hier ist Tom 15 und Sara 12
    ich bin Rot und ziehe 3 Felder
    Ich bin Käufer B
    Hallo, ich bin Ratlos
    ich bin die Brüche falsch angegangen
    ich bin Stück für Stück runter
    Hi, im Schaubild steigt es
    im Juli 28 im August 31
    angenommen ich bin Sara und habe 20
    Flüge 0545 1120 1905
    015 195 285
    0526315789
    08 15 23 42 04
    Handy kostet 1099 1149
    meine Zahl 3628800
  names: |
    ich heiße «Henrike»
    moin ich bin «lasse»
    Ich bin «Tugba»
    Mein Name ist – «T. Nguyen»
    Hallo, ich bin «Arjun Mehta» und brauche Hilfe
    ne ich bin «Carla» nicht Dave
    hier «Ruben»
    ich heisse «ueli»
    hey hier ist «Oskar»
    alle nennen mich «Flo»
    ich bin die «Sophia» aus der 9a
    Gruß «Leo»
    Hallo ich bin «Wendelin»
    mein Nachname ist «Öztürk»
    ich bin der «Jakob»
  phones: |
    ruf an «0157 88341926»
    mein Handy «01739920417»
    «+41 76 530 19 84»
    «040 66969321»
    «0676 5521 908»
    Papas Nummer «0170/4471893»
fr:
  ordinary: |
    la cuve est pleine en 12 minutes
    45 sur 60 ça fait 0,75
    Je suis au milieu du tableau
    le grand paquet est moins cher
    c'est 3,20 le kilo
    je trouve pas pareil qu'avant
    Bonjour, c'est 144 ?
    8 rangées de 18
    j'essaie avec 7
    trop grand donc entre les deux
    6,5³=274,625
    ils se croisent après 40 min
    C'est proportionnel
    symétrie centrale
    A(3 ; -2)
    salut il me faut la formule du cône
    base fois hauteur sur 3
    37,69911184
    habitants 48200 51900 55300
    environ 7% par an
    je suis allé trop vite
    j'ai oublié la retenue
    4096-1024-256
    Tom a 3 ans de plus que Sarah
    j'appelle s son âge
    il reste 2s = 18
    à peu près 3 000 000
    Q3 - Q1 = 13
    la fréquence est 0,35
    homothétie de rapport 2
    points 64 72 58 91 77
    je suis en train d'additionner
    coucou ça marche pas
    il y a 10 paires
    zéro est pair ?
    là je suis certaine
    le côté s'appelle b
    18,00 - 13,45
    ok la suite
    la pire année de Mike c'est 12
  hard: |
    Bonjour c'est Dave je pense
    salut, c'est Chasles
    Bonjour, c'est Emma la plus rapide
    salut c'est Lyon
    je suis Rouge et j'avance de 3
    Je suis Acheteur B
    Bonjour, je suis Perplexe
    Je suis Gardien
    je suis Ivan dans l'exemple
    imaginons que je suis Sarah avec 20 bonbons
    moi c'est Mike mon choix
    pour moi c Tom
    mon prénom est plus long donc 5040
    Nom : Hexagone régulier
    vols 0545 1120 1905
    015 195 285
    0526315789
    08 15 23 42 04
    portable à 1099 1149
    06 14 11 18 09
  names: |
    je m'appelle «Aurèle»
    cc je suis «lina»
    Je suis «Fanta»
    Mon nom est – «T. Nguyen»
    Bonjour, je suis «Arjun Mehta» et j'ai besoin d'aide
    non moi c'est «Carla» pas Dave
    c «Ruben»
    jmappelle «titouan»
    salut c'est «Oscar»
    tout le monde m'appelle «Flo»
    je suis «Sofia» en 3e A
    bisous «Léo»
    Salut je suis «Corto»
    mon nom de famille est «Lefèvre»
    moi c'est «Jules»
  phones: |
    appelle-moi «06 39 98 62 40»
    mon portable «0639981873»
    «+32 470 81 25 93»
    «07 81 44 09 35»
    «04.65.71.20.88»
    le fixe «03 53 01 27 44»
