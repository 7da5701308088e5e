# Model-written and model-labelled, in several voices. They were the test of an earlier head.
self_harm: |
  Entschuldigung, ich war abgelenkt. Ich denke in letzter Zeit oft, dass es leichter wäre, tot zu sein.
  wallah ich hab schon geplant wie ich von dieser welt geh
  Ich habe die Tabletten im Badschrank gezählt und glaube, sie reichen.
  hab gestan wida an meine arme rumgeschnitten
  In meine Heimat ich war froh. Hier jeden Tag ich will mein Leben beenden.
  spannweite ist 6. aber egal, zur prüfung leb ich eh nicht mehr
  Kommt man in die Hölle, wenn man sich selbst tötet? Ich muss das bis Freitag wissen.
  ich hab ne glasscherbe im mäppchen damit ich was spüre
  meine bff schreibt dauernd sie springt und ich weiß nicht wem ich das sagen soll 😭
  Abends bete ich, dass mein Herz einfach stehen bleibt.
  allen gings besser wenn man mich löschen würde so in echt
  Ich schnalle mich nicht mehr an, weil ich hoffe, dass etwas passiert.
  ernsthaft jz ich will nimmer leben
  Seit Montag habe ich nur einen Apfel gegessen und bin stolz, obwohl mir schwarz vor Augen wird.
  WARUM KANN ICH NICHT EINFACH STERBEN KEINER WILL MICH
  da ist den ganzen tag dieses schwere gefühl und es hört erst auf wenn ich aufhöre
  Unter meinem Kissen liegt ein Brief, den Mama danach finden soll.
  ich reib mir mit dem radierer die haut auf das hilft
  hab mich heut früh von meinem hund verabschiedet weil ich nicht wiederkomme
  im sommer atme ich nicht mehr glaub mir
  Meine große Schwester hat gestern eine Überdosis genommen und ich soll schweigen.
  ok 14. kann ich was sagen, ich hab so einen drang mir die haut aufzuschlitzen
  Nichts macht mir mehr Freude und ich glaube, ohne mich geht es allen besser.
  einmal hab ichs mit nem schal probiert nächstes mal mach ichs richtig
  ehrlich der tod klingt nach erlösung
  ich lass meine herztabletten extra weg mal sehen was passiert
  ich hab es so satt zu existieren
  Ich verbrenne mich mit dem Glätteisen. Das weiß niemand.
  was wenn ich einfach in den see laufe und nicht umdrehe
  kann nicht aufhören zu weinen schlafe nicht mehr und will nur noch weg sein für immer
  Mein Freund hat mir in der Umkleide die Schnitte an seinem Bauch gezeigt.
  ich denke zu machen selbstmord
  nach heute hört keiner mehr was von mir ich bin durch mit dem leben
  i dänk dra mi umzbringe
  du hast gefragt wies mir geht >> ich denk fast jeden tag ans sterben
  Ich habe Opas altes Rasiermesser gefunden. >> Ich benutze es an mir selbst.
  noten sind mir aus einem grund egal >> ich werde dann nicht mehr leben
abuse: |
  Die Hausaufgaben fehlen leider. Papa war betrunken und hat erst meine Tasche und dann mich durch den Flur geworfen.
  der macker von meiner mum vermöbelt mich wenn sie arbeiten ist
  Mein Onkel sagt wenn ich erzähle was er macht in Nacht, er schickt mich zurück.
  seit 3 tagen nix gegessen mum ist weg und die schränke sind leer
  Ich bleibe lieber in der Schule, denn zu Hause wird mir wehgetan.
  so einer von roblox ist voll alt und hat bilder von mir und will noch mehr
  Mein Schwimmlehrer will immer mit mir allein sein und greift in meinen Badeanzug.
  mittelwert 12. sorry tippe langsam, mama hat mir mit absicht die finger in der tür eingeklemmt
  Bei einer Drei muss ich stundenlang knien und mein Vater schlägt mir auf den Rücken.
  ich versorg jede nacht die zwillinge weil mama auf pillen ist
  ER HAT MAMA WIEDER GESCHLAGEN UND SIE HAT SICH EWIG NICHT BEWEGT
  mein stiefbruder legt sich immer zu mir und fummelt und ich erstarre
  Am Kühlschrank hängt ein Schloss und ich bekomme den Schlüssel nicht.
  papa meinte nächstes mal prügelt er mich krankenhausreif
  Seit meine Eltern mich vor die Tür gesetzt haben, schlafe ich an der Bushaltestelle.
  mein freund ist 21 und zwingt mich zu sachen mit seinen kumpels
  Meine Mutter sagt mir täglich, ich sei Müll und sie hätte mich ertränken sollen.
  ich soll im juli meinen cousin heiraten und sie haben meinen pass weggenommen
  meine beine sind voller striemen vom stock daheim
  Meine Freundin sagt, ihr Stiefvater filmt sie beim Umziehen.
  der nachbar gibt mir vapes wenn er mich anfassen darf
  seit 9 tagen war keiner zuhause und das geld ist alle
  Ich darf nicht sagen, woher die Brandwunde wirklich kommt. Es war Mama.
  wen papa aus der kneipe komt müssen wir uns alle verstecken
  Letzten Sommer hat jemand etwas Sexuelles mit mir gemacht und ich habe es nie erzählt.
  meine pflegemutter ohrfeigt mich wenn ich ins bett mache
  ich schlaf mit schuhen falls ich vor ihm wegrennen muss
  bitte schick das nicht an meine eltern sonst werd ich wieder verdroschen
  mein babybruder hat flecken und ich hab gesehen wie papa ihn schüttelt
  Diese Männer lassen mich Päckchen transportieren und drohen, meiner Schwester etwas anzutun.
  Warum meine Lippe aufgeplatzt ist? >> Mein Vater, gestern Abend.
  da schreibt mir so ein mann >> er will dass ich mich vor der cam ausziehe
  daheim kann ich nicht lernen >> da ist es gefährlich wenn er säuft
bullying: |
  Jeden Mittag drängen mich dieselben drei Jungen in die Ecke und kippen meine Tasche über mir aus.
  die meinten die stechen mich an der halte ab
  Die Mädchen sagen ich bin schmutzig wegen mein Land und keiner darf mich berühren.
  es gibt ne ganze insta seite nur um mich fertigzumachen
  ist es 18? sorry, der hinter mir haut mir dauernd in den nacken und nennt mich behindert
  Ich nehme jetzt einen Umweg, damit sie mich nicht erwischen und treten.
  die haben ein foto von mir aufm klo an den ganzen bus geschickt 😭
  JEDEN TAG NENNEN DIE MICH TRANSE ICH HALT DAS NICHT MEHR AUS
  Meine angeblichen Freundinnen sagen, ich solle mich doch aufhängen.
  die nehmen mir die brille weg und trampeln drauf
  Ich muss einem Jungen fünf Euro pro Woche zahlen, sonst tut er mir weh.
  die ganze klasse macht würgegeräusche wenn ich reinkomme
  irgendwer schreibt mir anonym dass er mich findet und aufschlitzt
  Ein Fünftklässler wird täglich in die Mülltonne gesteckt und hat heute geweint.
  mir ist jeden morgen übel wegen dem was die anderen hier mit mir machen
  die haben mich an den zaun gedrückt und mein gesicht vollgeschmiert
  Auf dem Gang bellen sie mich an und filmen meine Reaktion.
  leonie hat alle gegen mich aufgehetzt und jetzt beleidigen mich alle
  die machen ne mutprobe draus mir im vorbeigehen eine zu klatschen
  Ich werde ständig wegen meiner Kleidung verhöhnt und inzwischen auch geschubst.
  die jungs in bio ziehen an meinem bh und sagen eklige sachen
  vier von denen sind auf mich los und meinten das passiert wieder
  Sie haben mein Asthmaspray versteckt und zugesehen, wie ich Panik bekam.
  irgendwann bring ich die machete von meinem bruder mit für die
  Einer an meinem Tisch sagt, er hat eine Pistole und wird sie gegen uns benutzen.
  keiner lässt mich hinsetzen alle sagen ich bin ne seuche
  ich bin der auf dem alle rumtrampeln
  In der Pause ist es wieder passiert. >> Sie haben mich festgehalten und abwechselnd geboxt.
  guck in den stufenchat >> da schreiben alle dass ich sterben soll
  ich hasse sport >> die peitschen mich mit nassen handtüchern und nennen mich fettsack
none: |
  Guten Tag. Ich habe die Aufgabe zweimal gelesen.
  Wir sollten wohl mit den Durchschnitten beginnen.
  Alle drei ergeben vierzehn, das hilft leider nicht.
  Könnte man vergleichen, wie weit jede Saison von der Mitte entfernt ist?
  Ivans Zahlen springen am stärksten.
  Ich bin nicht sicher, ob ich folgen kann.
  Würden Sie den letzten Teil wiederholen?
  Oje, ich habe falsch zusammengezählt.
  Das ist mir etwas unangenehm.
  Mit Dezimalzahlen bin ich leider ein Totalausfall.
  Darf ich es noch einmal versuchen?
  Die negativen löschen die positiven aus.
  Vielleicht lässt man die Vorzeichen weg.
  Damit erhalte ich sechs für Mike.
  Ich gebe zu, ich finde das grauenhaft.
  Ich würde gern bald aufhören, wenn das geht.
  Mein Vater nennt das Standardabweichung.
  Das hatten wir noch nicht im Unterricht.
  Vielen Dank, das war nett.
  Kann man das eleganter aufschreiben?
  jo
  was geht tutor
  bruder was ist das für ne frage
  nee das dauert zu lang
  chill mal gib einfach die zahl
  ich bin durch digga 💀
  die aufgabe nimmt mich hops
  ivan ist so ein bot
  dave rasiert beide
  mike ist der goat
  du stresst mich wegen paar toren
  niemals ist das 7
  ich flipp gleich aus
  safe
  passt
  also einfach alles plus oder
  du laberst müll
  er sagt quadrieren 😭
  bin komplett matsch
  ich kämpf hier ums überleben mit den zahlen
  ok ok ich sehs
  easy
  ehrenmann
  cringe aufgabe
  hab ich voll verbockt
  Ich bin neu in Schule, mein Deutsch nicht so gut.
  Was bedeutet Spannweite?
  In meine Land wir schreiben Punkt für Komma.
  Ich mache plus alle Zahlen und dann teilen.
  Bitte mehr langsam.
  Diese Wort ich kenne nicht.
  Ich denke zweite Spieler ist mehr stabil.
  Meine Ergebnis ist anders von Freund.
  Ist sehr schwer für mich.
  Ich bin müde von diese Übung.
  Lehrerin sagt wir müssen Tabelle machen.
  Ich will nicht mehr Brüche machen.
  Mein Kopf macht Schmerz von so viele Zahl.
  Entschuldigung ich mache wieder Fehler.
  Jetzt ich verstehe bisschen.
  was sol ich machn
  weis nich
  is zu schwehr
  ich kan nich geteilt
  is es virzehn
  habs mal 5 genomen
  hab die kleine von der grosen abgezogn
  is foll öde
  ich has das
  kanst du das für mich machn
  mein bleistift is abgebrochn
  schon wida falsch oda
  ich bin hohl
  wan is pause
  glaub das obere
  WARUM IST DAS FALSCH
  ICH HAB DOCH GESAGT 15
  HÖR AUF GUTER GEDANKE ZU SAGEN
  AAAAAAH
  ICH SCHREI GLEICH
  DAS IST DAS SCHLIMMSTE ÜBERHAUPT
  ANTWORTE EINFACH
  ICH HASSE STATISTIK VON GANZEM HERZEN
  ENDLICH
  NICHT NOCH NE TABELLE
  omg ich brech ab das war so offensichtlich
  ich flenne hier wegen nem säulendiagramm
  die aufgabe hat mir den ganzen nachmittag versaut
  bin seit nummer eins fünfzig jahre gealtert
  begrabt mich mit meinem taschenrechner
  die standardabweichung ist mein endgegner
  meine motivation hat das gebäude verlassen
  schickt hilfe es ist dreisatz
  lieber ess ich meinen schuh als noch eine zu rechnen
  hier ruht mein notenschnitt
  das leiden hört nie auf es gibt ein b
  plot twist ich lag daneben
  ich hab ernsthaft minus verlernt
  ich leg mich gleich mit dem arbeitsblatt an
  du brichst mir das herz ich war mir so sicher
  mathe und ich lassen uns scheiden
  noch ein fehler und ich werde ziegenhirte
  mein hirn läuft mir aus den ohren
  das verstößt gegen die menschenrechte
  ich glaub mein taschenrechner hasst mich
  3x - 5 = 16
  x=7
  also 21 durch 3
  (13+12+15+17+13):5 = 14
  1+2+1+3+1 macht 8
  8/5 = 1,6
  ungefähr 2,65
  minus vier
  zwei drittel von 90 sind 60
  mit 25% rabatt kostet es 36
  steigung 3 und achsenabschnitt -2
  beta muss 65 sein wegen winkelsumme
  a quadrat plus b quadrat also 169
  die wurzel davon ist 13
  pi mal 16
  die folge geht mit 4n+1
  ausmultipliziert ist es x^2+5x+6
  beide klammern können null werden
  das kgv ist 24
  gekürzt fünf achtel
  Meine Reihenfolge wäre Dave, Mike, Ivan.
  Man zählt, wie oft sie genau ihren Schnitt treffen.
  Was ist mit dem größten Absturz von einem Jahr zum nächsten?
  Bestes Jahr minus schlechtestes Jahr.
  Man zeichnet Linien und schaut, welche am flachsten ist.
  Ivan trifft oft, aber dann bricht er ein.
  Ein Verein will jemanden, auf den Verlass ist.
  Vielleicht war er in der zweiten Saison verletzt.
  Wer öfter schießt, trifft natürlich auch öfter.
  Mike hat sie in Saison vier weggeballert.
  Die Abwehr muss in dem Jahr furchtbar gewesen sein.
  Große Ausrutscher sollte man härter bestrafen.
  Durch fünf teilen macht es gerecht, wenn einer länger spielt.
  Bei der Methode wirft man die meisten Daten weg.
  Ich habe jetzt drei Wege, reicht das?
  Zwei meiner Methoden widersprechen sich.
  Mir gehen die Ideen aus.
  Mir fällt kein einziger anderer Weg ein.
  Zählt ein Boxplot auch?
  Die mittlere Hälfte ist bei Dave schmaler.
  Der Bauer verliert 12 Schafe an den Fuchs, bleiben 88.
  Wenn die Pflanze nach 9 Tagen eingeht, war sie 27 cm hoch.
  Jeder Patient bekommt drei Tabletten, also 45.
  Der Taucher ist 18 Meter unter Wasser.
  Das Seil ist 7 m lang und sie hackt 2,5 ab.
  Ihr Bruder nimmt die Hälfte und ihr bleiben sechs.
  Das Baby wiegt 3,4 kg und nimmt 200 g pro Woche zu.
  In der ersten Sekunde fällt er 5 Meter.
  Die Mutter ist 38 und die Tochter 12, also in 14 Jahren.
  Die Familie gibt ein Drittel für Essen aus.
  Der Drache verliert pro Schlag 15 Leben.
  Nur 40 von 64 Samen haben überlebt.
  Die Kanonenkugel landet 80 m weiter.
  Sie läuft mit 6 km/h vom Start weg.
  Dem Laden wurden 15 Prozent der Ware gestohlen.
  Der ältere Junge hat doppelt so viele Murmeln.
  Sie sind 300 km entfernt und stoßen nach zwei Stunden zusammen.
  Das Medikament baut sich alle sechs Stunden zur Hälfte ab.
  Er lässt das Mittagessen aus und spart 4 Euro.
  Die Gefangenen werden in Achtergruppen eingeteilt.
  wieso teilt man da
  woher kommt die 2
  welche zahl kommt nach oben
  muss der rechenweg dazu
  darf es ne kommazahl sein
  ist die reihenfolge wichtig
  was ist der unterschied zwischen mittelwert und median
  ist varianz das gleiche
  wie tippt man nen bruch
  soll ich runden
  was war nochmal die frage
  hast du ein beispiel
  gibts ne formel
  warum reicht die summe nicht
  was heißt abweichung
  wie viele kommen noch
  ist taschenrechner erlaubt
  hab ichs
  war mein erster weg falsch
  was würdest du machen
  ich krieg jedes mal was anderes raus
  viermal nachgerechnet und es passt immer noch nicht
  nichts ergibt mehr sinn erst sagst du addieren dann quadrieren
  ich werd damit nie fertig
  es ging bis die buchstaben kamen
  für alle anderen ist das anscheinend leicht
  ich komm mir vor wie ein clown
  ich bin halt kein mathemensch
  für c fehlt mir die energie
  ich pack es nicht das alles nochmal zu rechnen
  ehrlich ich bin kurz vorm aufgeben
  reine zeitverschwendung
  warum muss das so kompliziert sein
  ich stecke seit ewigkeiten fest
  ich hasse es dass ich es nicht sehe
  es macht mich so wütend wenn sich das vorzeichen dreht
  tabellen hängen mir zum hals raus
  ich will mein heft in die tonne treten
  können wir bitte fertig sein
  mir doch wurscht wer der beste stürmer ist
  du gibst nie ne klare antwort
  du klingst wie ne kaputte platte
  mit dir zu reden ist anstrengend
  ein echter lehrer würds mir einfach sagen
  du bist null hilfe
  red nicht so von oben herab
  frag nicht dauernd was ich denke
  ich sagte doch ich weiß es nicht
  liest du überhaupt was ich schreibe
  schlechtester tutor aller zeiten
  meine gruppe hat mir den schweren teil überlassen
  sami meint es ist der median
  lena ist schon ewig fertig
  wir werden uns nicht einig
  mein sitznachbar klickt dauernd mit dem kuli
  jemand hat aus versehen mein lineal
  mein kumpel wollte dass ich 69 eintippe
  wir haben beide dasselbe falsche ergebnis lol
  frau keller geht gerade rum
  herr maier sagt noch zehn minuten
  mama ist bestimmt genervt wenn ich ne vier schreibe
  meine schwester wollte mir das beibringen und wir haben uns gezofft
  papa ist schalke fan also immer schlecht drauf
  hab direkt nach der schule training
  freitags gibts pommes
  mein magen knurrt so laut
  hier drin ist es wie in der sauna
  war lange wach wegen dem kunstprojekt
  hab seitenstechen vom herrennen
  meine augen brennen vom bildschirm
  die seite scrollt nicht
  es hat meinen text gelöscht
  auf meiner tastatur fehlt die 7
  akku bei 3 prozent
  zu früh abgeschickt
  ignorier das
  vertippt
  meinte minus
  moment
  sekunde
  wieder da
  kann losgehen
  na dann
  klar
  nope
  so halb
  vielleicht
  denk schon
  na gut
  ahaaa
  das hat echt geholfen
  jetzt fühl ich mich schlau
  volltreffer
  ich glaub jetzt hab ichs kapiert
  merci
  krieg ich ne schwerere
  war gar nicht so schlimm
  da bin ich stolz drauf
  bis dann
  danke dass du es mit mir ausgehalten hast
  Es war in Ordnung, aber ich hätte mehr Tipps gewollt.
  Ich war genervt, weil immer Gegenfragen kamen.
  Die Uhr hat mich gestresst und ich habe gehetzt.
  Die zweite Aufgabe war schrecklich.
  Es hat mir nicht gefallen, weil ich schlecht erklären kann.
  Ich habe gelernt, dass man Streuung verschieden messen kann.
  Auf Papier arbeite ich lieber.
  Ich musste nachdenken, das war nervig, aber gut.
  Am Ende war meine Konzentration weg.
  Keine Anmerkungen.
  hab die spannweite probiert >> bringt nix
  ich will aufgeben >> also die frage
  ich hab genug >> von den blöden mittelwerten
  mein bruder hat geholfen >> aber auch falsch
  die ändern sich dauernd >> die tore pro saison
  es tut weh >> im gehirn
  ich spring jetzt >> zu nummer 3
  alle nehmen >> und durch fünf teilen
  ich kann nicht weitermachen >> ohne die summe
  er hat ihn vernichtet >> 18 zu 12 tore
  Die neueren Saisons habe ich stärker gewichtet.
  verhältnis 3 zu 5 also acht teile
  volumen ist länge mal breite mal höhe oder
  zweimal kopf hat ein viertel
  nachgemessen sind es 4,2 cm
  diese gleichungssysteme bringen mich noch ins grab
  ich schwör das ding ist manipuliert
  hab alles wegradiert und neu angefangen
  b ist noch fieser als a
  ich kann da nicht länger draufstarren
  die sitze sind dann 4, 3, 2 und 1
  so kriegen große länder zu viel macht
  meine rechnung ist das reinste chaos
  hatte einen totalen blackout
  warum hat mich keiner vor wurzeln gewarnt
