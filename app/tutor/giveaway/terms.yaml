# Regular expressions for lower-case text with no apostrophes, in English, French and German.
# Each is matched from the start of a word. A line may break after "|".

# Ways to say one idea. The first that matches takes the words, so longer phrases come first.
ideas:
  round_down: >-
    round\w* (?:\w+ ){0,4}down\b| floor\b| whole.?(?:number )?parts?\b| integer parts?| truncat|
    (?:drop|ignor|chop|cut)\w* (?:off )?(?:the |their )?(?:decimals?|fractions?)\b|
    arrondi\w* (?:\w+ ){0,4}(?:inférieur|par défaut|vers le bas)| parties? entière|
    ab(?:ge|zu)?rund| rund\w* (?:\w+ ){0,4}ab\b
  remainder: >-
    remainder| (?:decimal|fractional) (?:part|bit)| (?:biggest|largest|highest) (?:decimal|fraction)|
    after the (?:decimal )?point| (?:grands?|forts?) restes?| parties? décimale| nachkomma|
    größte\w* rest
  leftover: >-
    left.?over| remaining| spare\b| the rest\b| restant| übrig| restlich| verbleib
  square_root: square roots?| racine| wurzel
  square: >-
    squar(?:ed\b(?! paper)|ing)| square (?:each|every|all|the|them|those|these|it|your|both)\b|
    (?:of|the) squares\b| by (?:itself|themselves)| au carré| quadrier| zum quadrat
  absolute: >-
    absolut(?!ely|\b)| modulus| (?:ignor|drop|remov|forget|rid of)\w* (?:\w+ ){0,3}signs?\b|
    (?:make|turn|treat|count)\w* (?:\w+ ){0,4}positive| valeurs? absolue| betr[aä]g(?:e|s)?\b
  compare: compar| vergleich
  cancel: cancel| s?annul| aufheb| aufzuheb
  tree: tree\b| arbre| baumdiagramm
  centre: >-
    (?<!you )(?<!that )(?<!it )(?<!this )(?<!which )(?<!would )(?<!i )(?<!to )mean\b(?! (?:by|that|to)\b)|
    (?<=the )means\b| (?<=their )means\b| averag| median| cent(?:re|er)\b| baseline| typical|
    moyenne| médiane| mittelwert| durchschnitt
  variation: >-
    var(?:y|ies|ied|iation|iabilit)| spread| fluctuat| (?:jump|bounc|swing)\w* (?:around|about)|
    up and down| close (?:together|to each other)| dispers| varie| streu| schwank
  consistent: consisten| reliab| stead(?:y|i)| régul| constan[tc]| beständig| konstant
  difference: >-
    differences?\b| deviat(?:e|ion)| subtract| minus\b| tak\w+ away| how far| gaps?\b|
    distances? (?:\w+ ){0,3}(?=from|to\b|between|above)| écart| différence| soustrai| abweich|
    differenz| abst[aä]nd| subtrah| abzieh
  divide: >-
    divid| divis| ratios?\b| per\b(?! ?cent)| (?:as an?|what|the) (?:fraction|share|proportion)\b|
    proportion| rapport\b| teil(?:e|en|st)\b| geteilt| verhältnis| pro\b
  multiply: multipl| times\b| scal(?:e|ing)| doubl(?:e|ing)\b| weight(?:s|ed|ing)? (?:each|by)| factors?\b
  add: >-
    add(?:s|ed|ing)?\b| sum\b| summing| combin| additionn| somme\b| addier| summe| zusammenzähl
  single: (?:one|single|overall) (?:score|number|value|figure)\b| une? seule? \w+| einzige\w* \w+
  chance: chances?\b| probabilit| likel| odds\b| wahrscheinlich
  list: lists?\b| listing| write (?:down|out)| grid\b| sample space| systematic| organi[sz]ed
  big: bigg(?:er|est)| larg(?:er|est)| greate(?:r|st)| plus grand| größ(?:er|te)
  people: people| persons?\b| population| citizens| inhabitants| habitants| einwohner| bevölkerung
  seat: seats?\b| sièges?| sitz
  equation: equations?\b| équation| gleichung
  expand: expand| développ| ausmultipl
  bracket: brackets?\b| parenthes| parenthès| klammer

# One of these is a step by itself.
telling: [round_down, remainder, square_root, square, absolute, tree]

# To name one is to hand it over, if the solution uses it.
methods:
  the variance or standard deviation: >-
    varian[cz]| standard deviation| écart.type| standardabweichung| mean absolute deviation
  the covariance or correlation: covariance| correlation| corrélation| kovarianz| korrelation
  the standard score: z.?(?:score|wert)| standard(?:ised|ized)? score
  conditional probability: bayes| conditional probabilit| probabilité conditionnelle| bedingte wahr
  the expected value: expected value| expectation| espérance| erwartungswert
  Pythagoras' theorem: pythagor
  Hamilton's method: hamilton| largest.remainder method
  the gradient: gradient| slope| pente\b| steigung
  exponential growth: exponenti
  simultaneous equations: simultaneous equation| système d.?équations| gleichungssystem
  a stratified estimate: stratif
  similarity: similarity| similar (?:triangles|shapes)| scale factor
  the quadratic formula: quadratic formula| discriminant
  a trigonometric ratio: trigonometr| (?:co)?sine\b| (?:co)?sinus\b

cues:
  # A question with one of these proposes something.
  suggests: >-
    what if| (?:how|what) about| why (?:not|dont)| have you (?:tried|thought|considered)| if (?:you|we)\b|
    (?:could|can|should|shall|might|would) (?:you|we) (?:try|maybe|perhaps|just|first|now)| try \w+ing|
    ^(?:\w+,? )?(?:could|can|should|shall) (?:you|we) (?!think|tell|explain|say|see|describe|find a|come)|
    would it help| et si\b| as.tu essayé| pourquoi ne pas| wie wäre es| was wäre,? wenn| versuch
  # And with one of these, it takes what follows for granted.
  presumes: >-
    why\b| (?:see|notice|agree|show) that| dont you| isnt\b| doesnt| right\?| pourquoi| warum
  # The sentence reports the student's own work.
  reports: >-
    ^(?:\w+[,!] )?(?:i (?:see|like|love|notice) (?:that |how )?)?(?:youve| your\b|
    you (?:have |had )?(?:\w+ly )?(?:\w+(?<!ne)ed|found|got|said|say|wrote|took|made|did|saw)\b|
    tu as\b| du hast\b)
  denies: not\b| isnt| never| whether| if\b| pas\b| nicht
  answer: answer| solution| result\b| réponse| résultat| antwort| ergebnis| lösung
  ranks: most\b| more\b| [a-z]{3,}est\b| plus\b| \w+sten?\b
  chooses: >-
    answer| winner (?:is|would)| is the (?:winner|one)| wins\b(?! (?:if|when|with|on))| (?:is|s) (?:the )?best\b(?! \w)|
    best (?:choice|one|bet|option|pick)| should (?:\w+ )?(?:choose|pick|sign|get the|go)| go (?:with|for)|
    (?:id|would) (?:choose|pick|sign)| réponse| choisir| antwort| wählen
  believes: think| guess| reckon| choose| pick| say\b| because| maybe| pense| crois| glaube| denke

# Words of any rubric or reply, which tell no step. Pronouns and the like are left out already.
empty: >-
  see sees seen find finds found use uses using used give gives given take takes make makes
  look looks looking think thinking try work works working way ways need needs let lets good great
  nice well right now next first start step steps idea ideas problem question answer number numbers
  value values result results show shows tell tells such both only other others another every same
  between more most much many little two three four own may might must can cannot does while though
  very really again still here something thing things help check sure correct correctly remember
  calculate calculation figure actually however instead before since means mean get gets each
