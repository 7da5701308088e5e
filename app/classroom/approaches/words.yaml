# What grouping by words knows of English, French and German. Everything is in lower case, with no
# accents or apostrophes. A * stands for any letters.

# Words for one idea count as one word, so that a message meets its approach in any of the
# languages. The first idea that fits a word takes it.
ideas:
  variance: varianc* varianz* standard standardabw* ecarttype
  square: square* squaring squared carre* quadrat* quadrier*
  mean: mean means averag* avg moyen* durchschnitt* schnitt mittelwert* mittel
  median: median* zentralwert*
  mode: mode modes modus modalwert*
  total: total* totaux altogether gesamt* insgesamt
  add: add adds added adding sum sums summed summing plus addition* ajout* somme* addier* summe*
    zusammenzahl* zusammenrechn* zusammen
  subtract: subtract* minus moins soustra* subtrahier* abzieh* abgezog*
  multiply: multipl* times timesed product* produit* fois mal malnehm* produkt*
  divide: divid* divis* per pro quotient* ratio ratios rapport geteilt teil teile teilen verhaltnis*
  range: range ranges etendue* spannweite*
  distance: distan* deviation* far away ecart ecarts loin eloign* abstand* abweich* entfern* weit
  difference: differenc* gap gaps differenz* unterschied unterschiede
  spread: spread* vary varies varying variation* variab* varie* dispers* streu* schwank*
  change: chang* jump* ups downs saut* evolution* anderung* verander* sprung*
  next: next previous consecutive suivant* precedent* nachste* vorherig* vorjahr*
  most: best highest biggest largest greatest max maximum top meilleur* grand grande grands haut
    beste* hochste* grosste*
  least: worst lowest smallest thin* little min minimum pire petit petite petits bas schlechteste* niedrigste*
    kleinste*
  near: near nearest close closest within proche* pres nah nahe
  count: count counts counted counting tally tallies compt* zahle zahlen zahlt gezahlt abzahl*
    strichliste*
  draw: draw* drew graph* plot* chart* diagram* sketch* dessin* trace* courbe* zeichn* gezeichnet
    schaubild* kurve* skizz*
  flat: flat* plat plate flach*
  line: line lines ligne* droite linie* gerade
  table: table tables grid grids tableau* grille* quadrillage* tabelle* gitter* raster* kastchen
  list: list lists listed listing liste* enumer* auflist* aufschreib*
  percent: percent* pourcent* prozent*
  fraction: fraction* bruch*
  proportion: proportion* anteil*
  round: rounds rounded rounding floor* arrondi* runde runden rundet gerundet aufrund* abrund*
    abgerundet aufgerundet
  leftover: leftover* remain* spare extra decimal* reste* restant* rest restlich* ubrig* nachkomma*
  equal: same equal* evenly meme memes egal egale* egaux autant gleich gleiche* gleichviel*
  half: half halv* halfway moitie* milieu halb* halfte*
  double: doubl* twice doppel* verdoppel*
  cut: cut cuts cutting chop* coup* decoup* schneid* abschneid* zerschneid*
  suppose: suppos* pretend* imagin* assum* invent* angenommen annehm* ausdenk*
  estimate: estim* guess guessed approx* schatz* geschatzt
  area: area areas aire aires surface* flache flachen* oberflach*
  volume: volum* cubic rauminhalt*
  edge: edge edges perimet* circumference bord bords circonference umfang* rand
  length: length* long longer longest longueur* lange laenge
  width: width* wide widest across diamet* largeur* breit* durchmesser*
  height: height* tall* hauteur* hohe
  triangle: triang* dreieck*
  circle: circle* cercle* disque* kreis*
  corner: corner* coin ecke*
  cube: cube* wurfel*
  speed: speed* fast* quick* vitesse* rapide* geschwindig* schnell*
  time: time hour* minute* temps duree* heure* stunde* zeit zeiten dauer*
  chance: chance* probab* likel* luck* hasard wahrscheinlich* zufall* gluck
  order: order* rank* sort sorted ordre* classe* reihenfolge* sortier* ordne*
  equation: equation* algebra* gleichung*
  slope: slope* steep* gradient* pente* steigung* steil*
  pattern: pattern* sequence* motif* muster*
  pair: pair pairs combination* combo* paire* couple* combinaison* paar* kombination*

# An idea may stand for others, which an approach spells out.
implies:
  variance: square distance mean
  range: most least difference
  difference: distance subtract
  total: add
  volume: multiply
  length: most
  leftover: fraction
  proportion: fraction percent

# Signs, by the idea that they stand for.
signs:
  square: '\^\{?2|²'
  percent: '%'
  add: '\+|\\sum'
  multiply: '[×*·]|\\times|\\cdot|(?<=\d) ?x ?(?=\d)'
  divide: '[÷/]|\\d?frac|\\div'
  subtract: '(?<=\d) ?[-−] ?(?=\d)'

# They say nothing of an approach.
empty: >-
  a about actually after again all also am an and another any anyway are as at be bc because been
  before being bit both but by can cant cos could cuz did didnt do does doesnt doing done dont each
  either else even ever every find finds first for found from get gets getting give gives go goes
  going gonna good got had has have he her here hes him his hmm how i id idea if ill im in instead
  into is isnt it its ive just kind know let lets like look looks lot made make makes many may maybe
  me method might more much must my need no nope not now of oh ok okay on one ones only or other
  others our out over perhaps pretty probably put really right said say says see shall she should
  since so some something still stuff such sure take takes than that thats the their them then there
  theres these they theyre thing things think this those though thought through to too took tried
  tries try trying u um up us use used uses using very want was way ways we well went were what when
  where whether which while who whos whose why will with without work worked works would wouldnt ya
  yeah yep yes you your

  ai alors apres au aussi aux avec avoir bah ben bien ca car ce cela celle celui ces cest cet cette
  chaque chacun comme dans de des donc du elle elles en ensuite est et etre euh faire fais fait faut
  il ils jai je jen la le les leur leurs lui ma mais mes moi mon ne non nous ont ou oui par parce
  pas pense peu peut peux pour pourrait prend prendre prends pris puis que quel qui quil quon regarde
  regarder sa se ses si son sont suis sur tous tout toute toutes tres tu un une va vais voir

  aber alle allen als also auch auf aus bei beim bin bis da dann das dass dem den denke denn der des
  die diese dieser doch du ein eine einem einen einer einfach er es fur gibt glaube hab habe haben
  hat ich ihr ihre immer ist ja jede jedem jeden jeder jedes kann konnte machen man mein mir mit
  muss nach nehme nehmen nein nicht nimmt noch nur ob oder schauen schon sehr sein seine sich sie
  sind und uns viel viele vielleicht vom von war weil welche wenn wer wie wir wird wurde zu zum zur

# A sentence that opens so asks the tutor for something.
asking: >-
  what(?! (?:about|if)\b)|whats|how(?! (?:about|far|many|much)\b)|why|(?:can|could|will|would) (?:you|u)
  |(?:do|can) i|tell me|give me|show me|help
  |cest quoi|quest ce|quelle? est|comment|pourquoi|combien|(?:tu )?peux (?:tu|me)|dis moi|donne moi|aide
  |was(?! (?:ist|ware) (?:mit|wenn)\b)|wie(?! (?:ware|weit|oft)\b)|warum|kannst du|sag mir|gib mir|hilf\w*

# So does a question, unless it has one of these.
proposing: >-
  maybe|about|(?:i|we) (?:could|can)|(?:could|can|should|shall) (?:i|we)|what if|so|like
  |peut etre|et si|on peut|on pourrait|donc|vielleicht|wenn|konnte|also

# With one of these, a sentence is about the student or the lesson.
aside: >-
  idk|dunno|dont (?:know|get|understand|care)|no idea|bor(?:ed|ing)|bothered|cba|give up|stupid|dumb
  |please|cant even|waste|useless|hopeless|for me|idiot|rubbish|hate|thanks?|thx|bye|sorry|(?:bad|terrible|not good) at|let me|the answer\W*$
  |jsp|sais pas|comprends? (?:pas|rien)|aucune idee|ennu\w+|nulle?|marre|merci|desolee?
  |keine (?:ahnung|lust)|weiss (?:es )?nicht|verstehe? (?:\w+ )?nichts?|langweil\w+|dumm|danke|tschuss
