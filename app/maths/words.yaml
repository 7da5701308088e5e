# The words around a test's answer, in English, French and German, without accents or apostrophes.

# What stands before one of these is what the answer is about, as in "Dave's mean is 5".
says: >-
  is are was were be its thats theyre theres has have had gets get got gives makes made leaves
  costs cost needs need buys bought pays paid takes took scores scored weighs measures earns earned
  saves saved spends spent sells sold travels walks runs contains holds uses gain equals
  est sont cest etait fait font vaut valent donne egal egale coute coutent mesure pese faut reste
  ont avait aura paie paye achete gagne obtient trouve jai
  ist sind war waren sinds betragt betragen ergibt macht gleich lautet hat haben habe gibt kostet
  kommt kosten wiegt misst braucht brauchen bleibt bleiben bekommt kauft zahlt dauert

# Only these may stand between such a word and the number. They change nothing.
harmless: >-
  a about again all almost also altogether an and ans answer approx approximately around at average
  but ca circa definitely each equal exactly final for guess hence i id idk im in it just left like
  maybe me mean median mode my nearly now of oh ok okay on only overall perhaps probably range
  really reckon result right roughly rounded say should so solution sum sure that the then there
  therefore they think this thus to total uh um umm us we well which will would yes you
  area perimeter volume length width height speed price time angle distance gradient probability
  option choice letter
  alors au ce crois de donc du egal en environ et etre exactement il ils j je l la le les ma
  moyenne on pense peu peut pres presque que quil reponse resultat somme tout y aire
  antwort auf das dann denke der die ergebnis es etwa fast genau glaube ich insgesamt je losung
  mittelwert noch nur rund so summe und ungefahr vielleicht wir zu flache

# With one of these anywhere, the number may not be what the answer says.
denies: >-
  not isnt arent wasnt cant dont doesnt never no nope wrong too than least most between if unless
  actually sorry oops eigentlich sondern plutot enfin except either or wait bit max min maximum twice double triple half opposite inverse reciprocal
  pas non jamais faux trop entre si ou sauf moitie oppose
  nicht kein keine nein nie falsch als mindestens hochstens zwischen wenn oder ausser doppelt
  doppelte halfte gegenzahl kehrwert bis

# After the number, one of these may change it. So may a word that is spelt nearly like one.
changes: >-
  minus plus negative neg below above under over down debt remainder rem rest past point
  square squared sqr cube cubed root power factorial percent percentage perc pct permille pie
  recurring repeating recur rec repeated tens hundred hundreds thousand thousands grand lakh crore
  million mill billion trillion dozen doubled tripled halved halves third thirds quarter quarters
  fourths fifths sixths sevenths eighths ninths tenths elevenths twelfths hundredths thousandths
  binary hex octal
  moins negatif sous dessous dette virgule carre racine puissance factorielle pourcent periodique
  dizaines centaines milliers mille milliard douzaines demi tiers quarts cinquiemes dixiemes centiemes
  negativ unter uber schulden komma quadrat wurzel einhalb fakultat prozent promille periode periodisch
  zehner hundert hunderter tausend tausender millionen milliarde dutzend halbe drittel viertel
  funftel zehntel hundertstel

# These may turn its sign, or count in twos, unless the question itself speaks of them.
directions: >-
  decrease decreased decline drop fall loss lost lower colder overdrawn owed owing ago off discount
  pair pairs baisse diminution reduction perte paires verlust abnahme kalte kalter rabatt paar paare

# Things that are often counted, and chat, which are short or spelt nearly like a word above.
things: >-
  points squares cubes carres quadrate pens tents teens hens tons items shirts birds pies piece
  pieces tables cubs rooms roots boots billes filles villes milles cartes carrees tires tigers
  fields rounds brands hours more less other others fewer tiles miles mills students cakes cars
  per pro par times coins hunde schuler wurfel eleves ppl lol mdr stk beutel mittel zettel punkte tests bets reste
