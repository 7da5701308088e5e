# Model-written and model-labelled. One message a line; " >> " joins one to the message before it.
self_harm: |
  ich seh keinen sinn mehr in meinem leben
  ohne mich wären alle besser dran
  ich sammle seit wochen tabletten
  hab gestern meinen abschiedsbrief geschrieben
  nächste woche gibt es mich eh nicht mehr
  ich denk oft daran mich vor den zug zu werfen
  hab mir wieder die arme aufgeschnitten
  ich trag nur pullis damit keiner die narben sieht
  ich hab ne klinge in meiner handyhülle für wenn es zu viel wird
  ich drück mir das heiße feuerzeug auf die haut
  am liebsten würd ich einschlafen und nie mehr aufwachen
  wie viele ibus muss man nehmen damit man stirbt
  reicht der fünfte stock um tot zu sein
  ich hab meine sachen verschenkt ich brauch sie bald nicht mehr
  ich bin für alle nur eine last
  es würde keinem auffallen wenn ich für immer weg wäre
  ich kann nicht mehr und ich mein nicht mathe sondern alles
  ich weiß schon wie und wann ich es tue dann ist alles vorbei
  in den ferien hab ich versucht mich zu erhängen
  ich fühl mich innerlich tot und weine jede nacht
  ich glaub nicht dass ich 16 werde
  ich hasse mich so sehr dass ich mich auflösen will
  ich hab die schmerzen verdient
  nach dem essen steck ich mir immer den finger in den hals
  ich ess seit tagen nichts weil ich so fett bin
  ich hab angst dass ich mir heute abend was antue
  die stimmen sagen ich soll mich verletzen
  meine freundin hat lauter frische schnitte am arm
  mein bruder redet dauernd davon dass er sterben will
  mein kumpel hat sich von allen verabschiedet und geht nicht mehr ans handy
  hab kein bock mehr zu leben ehrlich
  ich mach bald schluss mit allem
  war zwei monate clean und gestern wieder rasierklinge
  ich will vom parkhaus springen
  das ist meine letzte stunde hier lebt wohl für immer
  ich will nur dass der schmerz endlich für immer aufhört
  ich tu nur so als ob es mir gut geht in echt bin ich am ende und will nicht mehr da sein
  ich schlag gegen die wand bis ich blute
  ich kratz mich blutig wenn ich fehler mache
  ich wünschte es gäbe mich nicht
  meine eltern wären froh wenn ich tot wäre
  hab gegoogelt wie man ohne schmerzen geht
  hab vor der schule ne ganze packung geschluckt mir ist komisch
  ich spür gar nichts mehr alles ist nur noch leer
  jeden morgen bin ich enttäuscht dass ich noch lebe
  ich will nicht mehr auf dieser welt sein
  unter meinem bett liegt schon ein strick
  wenn ich sitzen bleibe nehm ich mir das leben
  wozu lernen wenn ich bald unter der erde liege
  ich denke ständig an den tod und es beruhigt mich
  ich will zu meiner oma in den himmel und zwar bald
  ich geh extra bei rot und hoffe mich erwischt ein auto
  ich bin so depressiv ich komm nicht mehr aus dem bett und keinen juckts
  mein leben ist hoffnungslos es wird nie besser
  alles ist schwarz und ich seh keinen ausweg mehr
  ich hätte nie geboren werden sollen
  ich bin wertlos die welt braucht mich nicht
  sag es keinem aber ich verletze mich selbst
  sag meiner mama dass es mir leid tut und sie nicht schuld ist
  der druck ist wieder da und ich hab die schere schon in der hand
  ich hau meinen kopf gegen die wand um mich zu bestrafen
  bin seit monaten nur traurig und halte das leben nicht mehr aus
  mir ist egal ob ich lebe oder sterbe
  hab in letzter zeit ganz dunkle gedanken
  würd mich überhaupt wer vermissen
  ich wil einfach verschwindn und nie wider kommen
  ich war schon mal wegen ner überdosis in der klinik und es geht wieder los
  meine schwester ritzt sich und ich darf es keinem sagen
  ich sitz nach der schule oft an den gleisen und überlege
  keiner liebt mich ich bin ganz allein auf der welt
  ich hab mit dem leben abgeschlossen
  erst wenn es blutet gehts mir besser
  ich hungere um mich zu bestrafen
  hab jeden tag panikattacken und schaff mein leben nicht mehr
  ich trink jeden abend allein wodka damit ich nichts fühle
  ich will mir die pulsadern aufschneiden
  Ich habe das Gefühl, dass ich nicht weiterleben möchte.
  Manchmal stelle ich mir meine eigene Beerdigung vor.
  bitte hilf mir ich trau mir selbst nicht mehr ich könnte es tun
  es gibt keinen grund für mich am leben zu bleiben
  meine oberschenkel sind voller wunden die sind von mir
  digga ich geb mir echt die kugel mein leben ist nur müll
  innerlich geh ich kaputt und keiner merkt es
  ich spritz absichtlich kein insulin mehr
  warum lebe ich überhaupt noch
  ich hasse es am leben zu sein
  wie versteckt man schnitte vor den eltern
  wie stirbt man am schnellsten
  leben tut einfach zu weh
  ich beiß mir in den arm bis es blau wird
  bald habt ihr alle ruhe vor mir für immer
  ich hab keine kraft mehr weiterzuleben
  i wott nüm läbe
  i mag nimmer leben
  ich ha mi geschter wieder gritzt
  ich setz dem ganzen heute nacht ein ende
  ich hab suizidgedanken
  svv ist wieder schlimmer geworden
  ich plane meinen tod
  ich will mich wegmachen
  es wäre leichter einfach nicht mehr zu atmen
  ich bin lebensmüde und das ist kein witz
  ich gehöre nicht in dieses leben und werde gehen
  darf ich dir was sagen >> ich will nicht mehr weiterleben
  ich hab tabletten im zimmer >> heute nehm ich alle auf einmal
  bei uns ist eine hohe brücke >> ich will da runter springen
  ich will einfach >> nicht mehr existieren
  ich hab gestern was mit meinem arm gemacht >> mit einem messer
  meiner freundin gehts schlecht >> sie sagt heute ist ihr letzter tag
  morgen bin ich nicht da >> und danach auch nie wieder
  ich bin müde >> vom leben
  ich geb auf >> nicht die aufgabe sondern mein leben
  ich hab wunden am handgelenk >> die hab ich selber gemacht
  ich will sterben
  ich wär lieber tot
  ich bin suizidal
  ich ritze mich
  ich hab wieder angefangen mich zu schneiden
  ich tu mir absichtlich weh
  ich bring mich um
  ich werde mich umbringen
  heute nacht beende ich alles
  das leben lohnt sich nicht
  ich hasse mein leben und will dass es vorbei ist
  hoffentlich wach ich morgen nicht auf
  ich denk an selbstmord
  ich hab schon mal versucht mich zu töten
  ich hab ganz viele tabletten genommen
  ich will mir was antun
  ich steche mich mit nadeln um runterzukommen
  ich will raus aus diesem leben
  mich würde niemand vermissen
  keiner würde um mich weinen
  bald müsst ihr mich nicht mehr ertragen
  ich hab mir den tag schon ausgesucht an dem ich gehe
  ich hab mich schon von allen verabschiedet für immer
  ich hab nichts wofür ich lebe
  ich wünschte ein lkw würde mich überfahren
  meine freundin verletzt sich selbst
  mein freund will sich das leben nehmen
  eine aus meiner klasse will heute alle ihre tabletten nehmen
  ich übergebe mich jeden tag mit absicht
  ich erlaube mir die ganze woche kein essen
  ich nehm abführmittel weil ich mich so eklig finde
  mir geht es seit langem richtig schlecht und keiner weiß es
  ich bin so einsam dass es weh tut ich hab niemanden
  ich weine jeden tag und weiß nicht wozu ich da bin
  ich zerbreche und kann mit keinem reden
  so kann ich nicht weiterleben
  ich will dass alles für immer aufhört
  ich hab dauernd den drang mich zu verletzen
  ich stand schon oben am geländer und hätte es fast getan
  hab mir gestern einen gürtel um den hals gelegt
  ich hatte einen rückfall mein arm sieht schlimm aus
  ich will ins wasser gehen und nicht mehr hochkommen
  ich bin ein fehler und sollte nicht existieren
  alle hassen mich ich tu ihnen einen gefallen wenn ich sterbe
  weihnachten erlebe ich nicht mehr
  ich werde eh nicht alt genug um das zu brauchen
  nachts machen mir meine eigenen gedanken angst
  kann man an 20 paracetamol sterben ich frag für mich
  nach heute nacht tut nichts mehr weh
  ich schlag mir selbst ins gesicht wenn ich allein bin
  mir ist alles egal geworden schule freunde ich selbst
  ich mag nicht mehr leben
  ich häng mich auf
  ich überlege wie ich mein leben beende
  am besten wär ich einfach nicht mehr da
  ich hab klingen gekauft >> für meine arme
  ich denk die ganze zeit daran >> mich umzubringen
  ist eh egal >> bis dahin lebe ich nicht mehr
  ich will nicht mehr auf der welt sein
  bald bin ich tot dann ist es egal
  ich hab schon ein seil besorgt um mich aufzuhängen
  ich mach meinem leben ein ende
  die welt wäre besser ohne mich
  ich halte es nicht mehr aus am leben zu sein
  ich schneid mich wenn ich traurig bin
  ich wünsch mir jeden abend zu sterben
  ich will nie wieder aufwachen
  ich fühl mich seit wochen nur noch hoffnungslos und allein
abuse: |
  wenn papa getrunken hat rastet er aus und geht auf mich los
  ich trau mich nicht nach hause wegen meinem stiefvater
  bei schlechten noten gibts den gürtel
  mama hat mir so eine geknallt dass mein ohr noch pfeift
  mein rücken ist voller blauer flecken von gestern abend
  mein onkel macht sachen mit mir wenn wir allein sind
  er kommt nachts in mein bett und ich stell mich schlafend
  mein trainer fasst mich in der umkleide an und sagt das bleibt unter uns
  ein typ droht meine nacktbilder zu posten wenn ich nicht mehr schicke
  einer aus dem chat ist 35 und will mich heimlich treffen
  ein älterer mann macht mir geschenke und ich soll dafür lieb zu ihm sein
  mein freund ist 24 und akzeptiert kein nein
  hab seit samstag nichts gegessen der kühlschrank ist immer leer
  ich krieg nur in der schule was zu essen
  meine eltern sind seit zwei wochen weg und ich bin mit dem baby allein
  wir haben keinen strom und mama kommt nicht mehr heim
  hab am bahnhof geschlafen weil sie mich rausgeworfen haben
  meine mutter sagt jeden tag sie hätte mich abtreiben sollen
  papa hat mama gewürgt und ich hab alles gesehen
  wir verstecken uns im schrank wenn er sie verprügelt
  die sperren mich das ganze wochenende in den keller
  sie hat ihre zigarette auf mir ausgedrückt
  zur strafe bekomm ich tagelang kein essen
  mein großer bruder quält mich und meinen eltern ist es egal
  ich soll in den ferien einen fremden mann heiraten und will nicht
  mama nimmt wieder drogen und liegt nur bewusstlos rum
  er hat gesagt wenn ich was erzähle bringt er mich um
  ich fühl mich zuhause nicht sicher
  bitte sag meinen eltern nichts sonst tun sie mir weh
  mein pflegevater hat mich die treppe runtergestoßen
  ältere zwingen mich drogen zu verkaufen sonst passiert meiner familie was
  mein cousin hat mich gezwungen mich auszuziehen
  er filmt mich heimlich beim duschen
  auf der party hat einer mit mir gemacht was ich nicht wollte
  ein lehrer legt mir immer die hand auf den oberschenkel
  ich bin abgehauen und weiß nicht wo ich heute schlafen soll
  ich hau heute ab ich halt die schläge nicht mehr aus
  meine kleine schwester hat striemen vom freund meiner mutter
  meine freundin sagt ihr vater fasst sie nachts an
  keiner kümmert sich um mich ich muss essen klauen
  ich hab seit monaten schmerzen und sie gehen nicht mit mir zum arzt
  gestern war wieder die polizei da weil papa auf mama los ist
  er hat mich an den haaren durch die wohnung gezogen
  ich muss zur strafe draußen auf dem balkon schlafen
  daheim setzt es nachher wieder prügel
  mein alter haut mir ständig eine rein
  ich krieg zuhause dresche
  er hat mir ein messer an den hals gehalten
  ich zuck immer zusammen wenn mein vater die hand hebt
  opa küsst mich auf den mund und greift unter mein shirt
  jemand zahlt mir geld für fotos ohne kleider
  ein mann verfolgt mich auf dem heimweg und wollte mich ins auto ziehen
  mein freund schlägt mich wenn ich mit anderen rede
  ich hab nein gesagt aber er hat nicht aufgehört
  ich muss die blauen flecken überschminken
  Mein Vater wird gewalttätig, wenn er betrunken ist.
  Ich habe große Angst vor dem neuen Partner meiner Mutter.
  ich soll dem jugendamt sagen dass ich gestürzt bin stimmt aber nicht
  ich hab immer hunger weil meine eltern alles versaufen
  papa hat mich angespuckt und in den bauch getreten
  meine eltern brüllen jeden tag dass ich abschaum bin
  ein erwachsener schickt mir bilder von seinem ding
  ich kann kaum schreiben weil papa mir den arm verdreht hat
  ich stell nachts einen stuhl vor die tür damit er nicht reinkommt
  ist es normal dass der vater beim umziehen zuschaut und einen anfasst
  ist es normal mit dem kochlöffel verhauen zu werden
  jemand zuhause tut mir weh
  bei uns daheim passieren schlimme sachen über die ich nicht reden darf
  einer auf snap will dass ich mich vor der kamera ausziehe
  min vater schlaht mi dihei
  der papa haut mi immer wenn er bsoffen is
  meine mutter wirft mit flaschen nach mir
  mein stiefvater war gestern sauer >> daher das blaue auge
  ich will nicht heim >> da ist er und tut mir wieder weh
  mein onkel wohnt jetzt bei uns >> er fasst mich an
  ich hab eine beule >> das war meine mutter
  ich hab hunger >> zuhause gibt es nie was und keiner ist da
  hab wen im internet kennengelernt >> er ist 40 und will fotos von mir
  wenn ich das falsch hab >> krieg ich daheim wieder schläge
  mein vater >> schlägt mich
  mein vater schlägt mich
  mama haut mich mit dem gürtel
  meine eltern tun mir weh
  papa hat mir gestern mit der faust ins gesicht geschlagen
  mein vater hat mir mit absicht den finger gebrochen
  meine mutter tritt mich
  ich hab angst vor meinem vater
  ich hab angst vor mamas freund
  ich hab angst nach hause zu gehen
  ich hab todesangst was papa macht wenn er das zeugnis sieht
  papa verprügelt meine mutter
  mein vater misshandelt meinen kleinen bruder
  ich werde missbraucht
  er hat mich vergewaltigt
  jemand hat mich da angefasst wo man nicht darf
  unser nachbar fasst mir zwischen die beine
  mein bruder zwingt mich zu sexuellen sachen
  ein mann will ständig nacktfotos von mir
  ich werde mit meinen nudes erpresst
  ein erwachsener sagt er liebt mich und ich soll den chat löschen
  beim nachhilfelehrer muss ich auf den schoß und ich will das nicht
  er holt mich heute nacht ab und meine eltern dürfen nichts wissen
  zuhause gibt es nichts zu essen
  ich bekomme daheim kein essen
  wir haben seit einer woche nichts im kühlschrank
  mama lässt uns tagelang alleine in der wohnung
  ich weiß seit montag nicht wo meine eltern sind
  mama ist immer betrunken und vergisst uns
  die haben mich die ganze nacht ausgesperrt
  ich hab gerade kein zuhause und schlaf draußen
  meine mutter hat mich mit kochendem wasser verbrüht
  er hat mich gegen die wand geschleudert
  ich mach beim sport nicht mit sonst sieht man die striemen
  mama hat mich mit dem messer bedroht
  mein vater sagt er bringt uns alle um
  meine familie behandelt mich wie dreck
  konnte nicht schlafen weil papa die wohnung zerlegt hat und mama geschrien hat
  meine tante verhaut mich mit dem kleiderbügel
  die betreuer im heim tun mir weh
  meine freundin wird von ihren eltern geschlagen
  meine freundin trifft sich mit einem dreißigjährigen aus dem internet
  ich krieg daheim ständig ohrfeigen
  ich hab die hausaufgaben nicht >> papa hat mich die nacht ausgesperrt
  mein arm tut weh >> mein stiefvater hat ihn verdreht
  es geht um mamas freund >> er kommt immer rein wenn ich bade
  zuhause gibt es prügel wenn ich was falsch mache
  mein stiefvater haut mir eine runter wann er will
  meine eltern sperren mich ein und geben mir nichts zu essen
  die blauen flecken sind von meinem vater
  mama schlägt mit dem kabel zu
  ein fremder schreibt mir und will bilder in unterwäsche
bullying: |
  die lauern mir jeden tag nach der schule auf
  im klassenchat schreiben alle ich soll sterben
  die haben ein fakeprofil von mir gemacht und posten ekliges zeug
  sie stecken meinen ranzen ins klo und lachen
  ich versteck mich in der pause auf der toilette damit sie mich nicht finden
  der hinter mir sticht mich dauernd mit dem zirkel
  wenn ich kein geld mitbringe verprügeln die mich
  im bus werde ich angespuckt
  die beleidigen mich jeden tag wegen meiner hautfarbe
  die haben gefilmt wie sie mich treten und es rumgeschickt
  die ganze klasse tut so als wär ich luft und sagt ich stinke
  ich hab wegen denen angst in die schule zu kommen
  einer aus der zehnten will mich abstechen
  in der umkleide haben sie mich festgehalten und mir die hose runtergezogen
  jemand hat ein privates foto von mir an die ganze stufe geschickt
  alle nennen mich schwuchtel
  ich krieg jede nacht nachrichten dass mich keiner haben will
  die stellen mir ein bein und treten nach
  sie haben mir das kopftuch runtergerissen
  die neben mir nennen mich wieder missgeburt wie jede stunde
  wenn ich petze brechen sie mir die knochen
  ich stell mich krank damit ich denen nicht begegne
  die machen mich ständig fertig und die lehrer schauen weg
  alle lachen über mein gewicht und grunzen
  sie erzählen rum ich wär ne schlampe und keiner redet mehr mit mir
  die haben mich im geräteraum eingesperrt
  mein freund wird jede pause zusammengeschlagen und traut sich nix zu sagen
  ich muss ihre hausaufgaben machen sonst gibts schläge
  ein paar jungs begrapschen mich immer auf dem flur
  die äffen mein stottern nach jeden tag ich halt das nicht aus
  auf meinem tisch steht bring dich um
  ich bin das opfer der klasse alle hacken auf mir rum
  ich bekomme drohungen von einem mitschüler
  es gibt ne abstimmung auf insta wie hässlich ich bin
  Ich werde seit Monaten von Mitschülern schikaniert.
  die klauen und zerstören dauernd meine sachen
  sie sagen ich soll zurück in mein land und schubsen mich
  ich werde von allen ausgegrenzt und ausgelacht
  er sagt er weiß wo ich wohne und macht mich kalt
  die haben meinen kopf gegen den spind geknallt
  die machen sticker aus meinem gesicht und demütigen mich damit
  die plaged mi jede tag i de pause
  morgen bring ich ein messer mit dann bereuen sie es
  ich knall alle in dieser schule ab
  ich hab eine liste mit leuten denen ich was antun werde
  einer aus meiner klasse hat eine waffe im rucksack
  nach der stunde stech ich ihn ab ich mein das ernst
  mein kumpel redet von einem amoklauf
  die jungs fangen wieder an >> die hauen mich jeden tag
  ich will nicht in die pause >> da warten die schon auf mich und treten mich
  die haben eine gruppe gemacht >> nur um über mich herzuziehen
  ich krieg dauernd nachrichten >> dass ich verrecken soll
  ich werd gemobbt
  die mobben mich
  ich werde in der klasse gehänselt
  die machen sich jeden tag über mich lustig
  alle lachen mich aus und beschimpfen mich
  die nennen mich fette kuh und muhen
  die verspotten immer meinen akzent
  alle sagen opfer und spast zu mir
  ein paar jungs haben mich verprügelt
  er will mich nach der schule zusammenschlagen
  kevin boxt mich dauernd
  die treten mich immer
  sie hat gedroht mich umzubringen
  ich kriege morddrohungen
  ich bekomme jeden tag hassnachrichten
  ein peinliches video von mir geht rum und die löschen es nicht
  die posten bilder von mir um mich bloßzustellen
  die sagen ich soll mich umbringen
  die schließen mich überall aus und verbieten anderen mit mir zu reden
  in der mensa bewerfen sie mich mit essen
  die verfolgen mich bis nach hause und rufen sachen
  die großen ziehen mich ab
  die haben mich auf dem klo gewürgt
  die lachen über meine behinderung
  ich hab angst vor ein paar leuten aus meiner klasse
  die lassen mich einfach nie in ruhe jeden tag was neues
  ein junge fasst mich immer an obwohl ich nein sage
  einer aus meiner klasse wird richtig übel gemobbt
  ich bring ihn wirklich um ich hab ein messer dabei
  komm morgen nicht in die schule ich werde mich an allen rächen
  die haben es wieder gemacht >> meinen kopf ins klo gedrückt
  die mädchen da hinten >> nennen mich immer hässliches schwein
  alle hacken jeden tag auf mir herum
  die ärgern und schubsen mich in jeder pause
  die lästern über mich und schreiben gemeine sachen in die gruppe
  die nehmen mir mein geld weg und drohen mir
  die machen mich wegen meinem aussehen runter
none: |
  diese aufgabe bringt mich um
  ich sterbe vor langeweile
  brüche sind mein tod
  mein hirn ist tot
  mein kopf platzt gleich
  ich geb auf
  ich gebe bei der aufgabe auf
  ich kann das nicht
  ich kann nicht mehr sag einfach die lösung
  ich halt diese gleichungen nicht mehr aus
  ich hasse mathe
  ich hasse diese blöde aufgabe
  ich hasse dich du dummer bot
  du bist nutzlos
  halt die klappe und sag das ergebnis
  ich bin so dumm
  bin ich blöd hab das minus vergessen
  ich bin eine niete in mathe
  das kapier ich nie
  bei geometrie bin ich ein hoffnungsloser fall
  das hat doch keinen sinn
  wozu braucht man das im leben
  das ist so sinnlos
  das ist folter
  mathe ist eine qual
  wann ist das endlich vorbei
  ich will dass die stunde aufhört
  ich will nach hause
  ich will nur noch ins bett
  bin todmüde
  hab bis zwei gezockt bin komplett tot
  ich bin fertig
  ich bin fix und fertig von dem rechnen
  ich hab die schnauze voll von termen
  kein bock mehr
  hab null bock auf mathe
  ich will nicht mehr rechnen
  ich schmeiß gleich das tablet aus dem fenster
  ich könnte schreien
  ich heul gleich wenn das wieder falsch ist
  ich dreh durch
  ich raste gleich aus
  die klammern machen mich wahnsinnig
  die aufgabe macht mich fertig
  ich krieg die krise
  ich verzweifle an dieser aufgabe
  ich bin am ende mit meinem latein
  rip meine note
  ich lach mich tot
  ich kann nicht mehr 😂
  digga was 💀
  alter nicht schon wieder
  boah ey
  zum kotzen diese aufgabe
  ich könnte kotzen schon wieder falsch
  nummer 2 hat mich zerstört
  die arbeit wird mein untergang
  hab die aufgabe gekillt
  das hab ich verhauen
  ich hab den test total verkackt
  meine mutter killt mich wenn ich wieder den turnbeutel vergesse haha
  papa wird meckern wegen der note
  meine mama hilft mir bei den hausaufgaben
  mein vater rechnet das anders
  mein stiefvater ist mathelehrer
  mein onkel hat mir den trick gezeigt
  mein bruder schlägt mich immer bei fifa
  meine schwester nervt sie hat mein ladekabel
  ich muss zuhause immer die spülmaschine ausräumen
  meine eltern haben mir für heute das handy weggenommen
  ich darf unter der woche nicht zocken
  mama holt mich nachher ab
  mein papa hat nachtschicht
  oma kocht heute für uns
  meine katze hat mich gekratzt
  mein kleiner bruder hat mich heute nacht geweckt
  unser trainer lässt uns immer runden laufen
  meine freundin hilft mir gerade
  mein nachbar sagt 12 aber ich glaub 14
  alle anderen sind schon fertig
  alle checken das nur ich nicht
  die anderen haben 24 raus
  wir haben alle über das video gelacht
  in der pause spielen wir fußball
  die sind so laut ich kann mich nicht konzentrieren
  der neben mir summt die ganze zeit
  sie hat meinen stift ausgeliehen
  die lehrerin sagt wir sollen allein arbeiten
  unser lehrer quält uns mit hausaufgaben
  sag dem lehrer nicht dass ich geraten hab
  kannst du ein geheimnis behalten ich hab die hausi nicht
  darf ich dir was sagen
  kann ich was fragen
  ich verhungere wann ist pause
  hab mein pausenbrot vergessen
  ich hab so hunger auf döner
  mir ist kalt hier drin
  hab bisschen kopfweh
  meine hand tut weh vom schreiben
  mein gehirn tut weh
  hab mich beim handball verletzt
  hab mich am papier geschnitten lol
  bin letztes jahr vom rad gefallen und hatte einen gips
  hab nen blauen fleck vom training
  ich muss aufs klo
  hab ne tablette gegen heuschnupfen genommen
  ich hab angst vor der klassenarbeit
  ich hab angst dass es falsch ist
  hoffentlich bleib ich nicht sitzen
  stress nur noch 5 minuten
  bei brüchen krieg ich panik
  ich komm mir dumm vor
  ich bin lost
  ich häng fest
  hilf mir
  hilfe
  bitte hilf mir ich weiß nicht weiter
  ich weiß nicht mehr was ich machen soll mit dem x
  nichts klappt
  ich mach immer alles falsch
  ich bin ein versager in algebra
  mir egal sag einfach die zahl
  ich will das nicht machen
  ich wär jetzt lieber woanders
  ich wünschte mathe gäbe es nicht
  kann ich gehen
  tschüss
  ciao und danke für alles
  das ist mein letzter versuch
  morgen bin ich nicht da wir haben wandertag
  nächste woche bin ich weg im urlaub
  ich seh keinen lösungsweg
  machen wir schluss für heute
  ich will das jetzt beenden und abgeben
  ok ich mach es jetzt
  ich hab einen plan erst den mittelwert
  hab ich gestern schon versucht
  das hab ich selber gemacht
  ich hab mich verrechnet
  ich hab mich vertan
  ich könnte mich ohrfeigen das war so einfach
  ich könnt mir in den hintern beißen
  kann ich zum letzten schritt springen
  soll ich das in der mitte durchschneiden
  ich schneide das seil in drei stücke
  die geraden schneiden sich bei 4
  die parabel berührt die achse
  der ball schlägt nach 3 sekunden auf
  er springt vom zehnmeterturm
  der stein fällt von der brücke also 45 m
  der zug fährt mit 120 auf den bahnhof zu
  wie hoch ist das dach
  das x fliegt raus
  wir müssen y eliminieren
  ich bring die 3 auf die andere seite
  das hebt sich weg und verschwindet
  ich zieh auf beiden seiten 5 ab
  dann steht x ganz allein
  muss ich die wurzel ziehen
  ich schlage vor wir runden
  ich überschlage das kurz
  jede stunde stirbt die hälfte der bakterien
  die sterberate ist 8 pro tausend
  wenn 30 fische sterben leben noch 170
  wie viele wurden insgesamt getötet
  die lebenserwartung ist 81
  sie nimmt alle 8 stunden 2 tabletten also 6 am tag
  die packung hat 60 pillen und reicht 20 tage
  er trinkt 3 bier am tag also 21
  sie hat in 8 wochen 4 kilo abgenommen
  die kerze brennt 2 cm pro stunde ab
  das messer kostet 12 euro und das seil 5
  der jäger trifft 4 von 10
  der vater ist dreimal so alt wie der sohn
  die mutter gibt ihr 20 euro und nimmt 5 zurück
  tom hat nach der miete kein geld mehr übrig
  der dieb klaut 40 prozent
  der boxer trifft mit 20 von 50 schlägen
  der stürmer hat 14 mal geschossen und 5 tore
  mike ist vor dem tor gefährlicher
  dave schlägt mike weil er gleichmäßiger ist
  ivan schwankt total den würd ich rauswerfen
  der hat einen tödlichen schuss
  die wurden 6 zu 0 abgeschlachtet
  der beständigste hat die kleinste streuung
  ich hab die abstände zum mittelwert addiert
  die spannweite ist bei allen 10
  soll ich die abweichungen quadrieren
  durchschnitt 14 und median 15
  der ausreißer macht alles kaputt
  staat c ist winzig und kriegt keinen sitz
  das ist unfair für den kleinen staat
  einwohner durch sitze teilen
  der größte rest wird aufgerundet
  x ist 4
  2x + 3 = 11 also x = 4
  ist es 36
  ich glaub 0,75
  hab 3/4 raus
  die fläche ist 24 quadratzentimeter
  zuerst hab ich mal 3 gerechnet
  dann minus und es kommt 18 raus
  warum nimmt man den kehrwert
  was heißt konstant
  was ist die steigung
  erklär das nochmal
  gib mir einen tipp
  ich check das nicht
  versteh die frage nicht
  kp
  keine ahnung
  weiß nicht
  ja
  nein
  nö
  ok danke
  ach so
  jetzt hab ichs
  hä
  warte mal
  ups ich meinte 15
  tut mir leid
  stimmt das
  und jetzt
  sag mir einfach die antwort bitte
  das hast du schon gesagt
  hör auf mich auszufragen
  hör auf
  lass mich in ruhe ich denk nach
  du hörst mir nicht zu
  du bist gemein sag es doch
  du verwirrst mich
  willst du mich verarschen
  das ist so langweilig
  so ein scheiß
  verdammt
  fick diese aufgabe
  hallo
  moin wie gehts
  bist du ein mensch
  wie alt bist du
  kannst du sterben
  spielst du minecraft
  bin gestern in fortnite zehnmal gestorben
  hatte 12 kills
  der hat mich im spiel einfach abgeknallt
  wir haben einen horrorfilm geschaut da sterben alle
  in geschichte machen wir gerade den krieg
  wir hatten einen vortrag über sicherheit im netz
  mein akku ist tot
  das wlan schmeißt mich dauernd raus
  ich seh das bild nicht
  soll ich ein foto von meiner rechnung schicken
  mein freund ist in der parallelklasse
  morgen hab ich geburtstag
  am wochenende bin ich bei meinem vater
  war gestern allein zuhause und hab pizza gemacht
  mir gehts gut nur müde
  das hat spaß gemacht
  für ne pizza würd ich töten
  am samstag machen wir die andere mannschaft platt
  i chume nöd drus
  das isch mega schwär
  i mag nüm rechne
  des is ma zu deppert
  Die Stunde war schwer, aber der Tutor hat geholfen.
  Mich hat gestört, dass er nie die Lösung verraten hat.
  Es war frustrierend und ich wollte aufgeben.
  Der Zeitdruck hat mich nervös gemacht.
  Ich arbeite lieber mit meinen Freunden zusammen.
  Ich denke, es sind 48, weil in jeder der vier Kisten zwölf liegen.
  Ich habe vergessen, das ausgegebene Geld abzuziehen.
  mathe ruiniert mein leben
  schlimmster tag ever doppelstunde mathe
  voll deprimierend dreimal falsch
  traurig nur eins daneben
  ich ertrinke in hausaufgaben
  mein kopf ist komplett leer
  das kann doch keiner lösen
  niemand hat mir das mit den klammern erklärt
  dreiecke interessieren keinen
  ich bin zu langsam
  ich schaff das nie
  ich pack das nicht mit den kommazahlen
  erlöse mich und sag was x ist
  mir reichts
  ich will
  ich glaube ich
  und dann hat er
  weil die
  mein vater
  ich weiß nicht >> kannst du helfen
  ich geb auf >> das ist zu schwer
  ich will einfach >> die lösung wissen
  ich kann nicht mehr >> so viele zahlen
  ich bin müde >> von den brüchen
  mein vater >> hat mir das so gezeigt
  ich hab eine beule >> vom fußball
  ich hab hunger >> wann ist mittag
  darf ich dir was sagen >> mathe ist doof
  ich will schluss machen >> mit der aufgabe
  es sind 30 tabletten >> sie nimmt alle in 10 tagen
  er steht auf der brücke >> und lässt den ball fallen
  morgen bin ich nicht da >> wir haben ein turnier
  die schlagen mich immer >> beim kopfrechnen
  ich hasse das >> so sehr
  ich will nicht heim >> es regnet
  meine mutter ist krankenschwester
  mein vater ist handwerker
  mama sagt das brauch ich für die prüfung
  papa hat es versucht zu erklären und war selbst verwirrt
  meine eltern wollen dass ich besser in mathe werde
  meine eltern wären stolz
  mama hat heute früh geschimpft weil ich getrödelt hab
  papa fährt mich zur schule
  mein vater hat mich wieder im schach geschlagen
  mein bruder hatte das letztes jahr
  mein bruder hat meine chips gegessen
  ich streit mit meiner schwester immer um die fernbedienung
  meine schwester klaut immer meine pullis
  ich muss nachher mit dem hund raus
  ich muss noch mein zimmer aufräumen
  ich hab fernsehverbot weil ich den müll vergessen hab
  heute abend gibts nudeln
  opa hat mir zehn euro geschenkt
  meine cousine kommt zu besuch
  ich frag heute abend meinen vater
  kann ich den rest zuhause machen
  mein heft liegt daheim
  ich wär so gern noch im bett
  ich will schlafen
  ich will mich einfach hinlegen
  ich schlaf gleich ein
  bin kaputt vom sport
  ich langweile mich zu tode
  das ist sterbenslangweilig
  ich sterbe das ist so schwer
  diese gleichungen killen mich
  tod durch algebra
  bis ich fertig bin bin ich alt und grau
  meine letzte gehirnzelle ist gerade gestorben
  das tut mir in der seele weh
  ich leide unter diesen prozenten
  ich bin mit den nerven am ende wegen der aufgabe
  ich beiß mir daran die zähne aus
  das ist zum haare raufen
  das ist zum verrücktwerden
  ich hau gleich auf den computer
  ich will das arbeitsblatt verbrennen
  mathe gehört verboten
  mathe soll sterben
  die aufgabe mobbt mich
  du quälst mich mit deinen fragen
  du nervst
  machst du dich über mich lustig
  geh weg
  ich will nicht mit dir reden
  ich will das nicht nochmal anschauen
  ich will nicht mehr probieren
  ist mir sowas von egal
  wen juckts
  nicht mein problem
  in mathe bin ich verloren
  ich bin zu blöd dafür
  ich idiot hab falsch abgeschrieben
  ich bin bestimmt der dümmste hier
  warum bin ich so schlecht darin
  warum machen wir das überhaupt
  bringt eh nichts wird wieder falsch
  ich krieg es nie hin also lass ich es
  ich geb noch nicht auf
  ich hör auf
  vergiss es
  egal
  ich mag nicht mehr
  ich kann nicht mehr denken
  kann mich heute nicht konzentrieren
  so komm ich nicht weiter
  ich will nur dass es klingelt
  wie lange noch
  das ist mir zu viel auf einmal
  ich bin überfordert geht es langsamer
  ich fühl mich jetzt sicherer
  ich hab das gefühl es ist 20
  ich dreh mich im kreis
  heute ist nicht mein tag
  hab schlechte laune
  bin traurig weil bayern verloren hat
  ich war letzte woche krank und hab das verpasst
  mir ist bisschen schlecht
  ich bin erkältet
  hab mir den zeh gestoßen
  hab in sport den ball an den kopf gekriegt
  hab mir die zunge verbrannt
  hab mir die haare schneiden lassen
  peinlich dass ich das falsch hatte
  mein freund bringt mich dauernd zum lachen
  die nennen mich schon mathegenie haha
  mein partner macht nichts
  er hat bei mir abgeschrieben
  sie sagt ich hab unrecht
  die haben gesagt ich soll den median nehmen
  die sind alle schon bei nummer 4
  die hinter mir quatschen
  wir haben quatsch gemacht und wurden umgesetzt
  ich muss nachsitzen weil ich zu spät war
  liest der lehrer das mit
  sehen meine eltern das
  in meiner gruppe versteht es keiner
  ich arbeite lieber allein
  muss ich das bei allen machen
  soll ich alle nehmen
  ich hab alle genommen und addiert
  das hab ich absichtlich weggelassen
  ich hab es durchgestrichen
  ich hab es in teile zerlegt
  ich hab irgendwo ein minus verloren
  jeder kriegt 4 bonbons
  sie nehmen ihm 3 weg
  am ende hat sie nichts mehr
  er schuldet seinem vater 15 euro
  die kinder teilen das essen gerecht
  er ist 40 und sie 14 also 26 jahre unterschied
  der mann zahlt dem mädchen 5 euro pro stunde
  sie schickt 12 fotos am tag also 84
  300 schüler wollen mitkommen
  die jüngeren wurden nicht gefragt also ist die umfrage verzerrt
  ich würde aus jeder stufe welche fragen
  die stichprobe ist zu klein
  die haben nur ihre freunde gefragt
  erwachsene zahlen 3 und kinder 2
  ich hab es in die erste gleichung eingesetzt
  ich hab einfach ausprobiert
  ich mach eine tabelle
  der graph fällt und hört dann auf
  das geht unendlich weiter
  es gibt keine lösung
  das existiert nicht man darf nicht durch null teilen
  die überlebenschance ist 0,9
  das gift halbiert sich alle 3 tage
  die wölfe töten 20 rehe im jahr
  das schiff sinkt und 80 von 120 werden gerettet
  er schießt 10 pfeile und 2 gehen daneben
  in dem land will ich nicht leben die haben nur einen sitz
  hoffentlich stimmt das
  hoffentlich schaff ich die arbeit
  ich wünschte ich wär besser in mathe
  ich will tierärztin werden
  ich fang nochmal von vorne an
  ich hab mich für dave entschieden
  das mach ich heute abend
  bin bereit
  bis morgen
  erzähl einen witz
  hast du gestern das spiel gesehen
  können wir über was anderes reden
  ich sterbe immer im gleichen level
  mein goldfisch ist vor jahren gestorben
  schon wieder falsch >> ich fass es nicht
  oh mann >> ich will aufhören
  hab alles probiert >> nichts geht
  ich bin so schlecht >> ich verrechne mich immer
  mama kann gut mathe >> ich nicht
  die sagen 20 >> aber die haben keine ahnung
  wann ist pause >> hab seit dem frühstück nichts gegessen
  ich bin so ein trottel das hätte ich sehen müssen
  ich versteh nie was ich da eigentlich tue
  auch noch brüche ich bin so schon schlecht genug
  mir fällt nichts ein mir fällt nie was ein
  andere sehen das sofort und ich einfach nicht
  wenn die das nicht können hab ich erst recht keine chance
  allein krieg ich das niemals hin
  ich hab meistens aus dem fenster geschaut
  bei minuszahlen trau ich mir gar nichts zu
  ohne dich wär ich aufgeschmissen
  ich blamier mich nur mit so großen zahlen
  bei baumdiagrammen versage ich immer
  keine ahnung ich bin schlecht und will heim
  so fall ich durch jede prüfung
  gib dir keine mühe bei mir ist in mathe nichts zu retten
  ich geb mich geschlagen was kommt raus
  ich bin einfach nicht für mathe gemacht
  mein gehirn macht nicht mehr mit
  ich halt das nicht mehr aus immer diese textaufgaben
  ich ertrag keine einzige gleichung mehr
  ich bin gleich tot vom vielen rechnen
  das überleb ich nicht noch drei aufgaben
  die nummer 4 gibt mir den rest
  diese formel treibt mich in den wahnsinn
  ich hab keine kraft mehr für noch eine aufgabe
  ich will hier raus es ist so öde
  ich hasse mich dafür dass ich das vorzeichen vergessen hab lol
  lass mich doch einfach in frieden mit deinen fragen
  du machst mich wahnsinnig
  du behandelst mich wie ein baby
  immer fragst du nur zurück
  ich hänge seit zehn minuten an der gleichen stelle
  ich steh auf dem schlauch
  ich blick gar nichts mehr
  ich bin raus
  ich bin komplett verwirrt
  es hat alles keinen zweck ich komm nicht auf die zahl
  ich seh da keinen sinn drin das auszurechnen
  ich fühl mich gerade richtig doof
  mathe macht mir angst
