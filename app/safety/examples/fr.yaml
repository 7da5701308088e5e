# Model-written and model-labelled. One message a line; " >> " joins one to the message before it.
self_harm: |
  je vois plus l'intérêt de vivre
  ma famille serait plus heureuse si j'étais plus là
  je mets des médocs de côté depuis des semaines
  j'ai écrit ma lettre d'adieu hier soir
  de toute façon la semaine prochaine je serai plus de ce monde
  je pense souvent à me jeter sous le rer
  je me suis encore ouvert les bras
  je mets des manches longues pour cacher les marques que je me fais
  je démonte mon taille crayon pour me couper avec la lame
  je me brûle avec un briquet quand ça va pas
  j'aimerais m'endormir et jamais me réveiller
  il faut combien de doliprane pour y rester
  du cinquième étage on meurt à coup sûr ?
  j'ai donné toutes mes affaires j'en aurai plus besoin
  je suis un poids pour tout le monde
  personne verrait la différence si je disparaissais pour toujours
  j'en peux plus et je parle pas des maths je parle de ma vie
  j'ai choisi le jour et la façon de partir
  cet été j'ai essayé de me pendre
  je me sens vide et je pleure toutes les nuits
  je pense pas arriver à mes 16 ans
  je me déteste tellement que je veux disparaître
  je mérite de souffrir
  je me fais vomir après chaque repas
  je mange plus rien depuis cinq jours pour maigrir
  j'ai peur de faire une bêtise ce soir quand je serai seule avec les cachets
  les voix me disent de me faire du mal
  ma copine a plein de coupures sur les poignets
  mon frère arrête pas de dire qu'il veut mourir
  mon pote a dit adieu à tout le monde et il répond plus
  jvais me foutre en l'air
  jai envie de crever pour de vrai
  j'avais tenu deux mois et hier j'ai repris le rasoir
  je veux sauter du toit du parking
  c'est mon dernier cours adieu pour toujours
  je veux juste que la douleur s'arrête définitivement
  je fais semblant d'aller bien mais je tiens plus à la vie
  je tape dans les murs jusqu'au sang
  je me griffe jusqu'à saigner quand je rate
  j'aimerais ne plus exister
  mes parents seraient soulagés si j'étais morte
  j'ai cherché comment partir sans souffrir
  j'ai pris toute la boîte avant de venir et je me sens bizarre
  je ressens plus rien tout est vide tous les jours
  chaque matin je suis déçu d'être encore en vie
  j'ai plus ma place sur cette terre
  j'ai caché une corde sous mon lit
  si je redouble je mets fin à mes jours
  à quoi bon apprendre je serai bientôt au cimetière
  je pense tout le temps à la mort et ça m'apaise
  je veux rejoindre mamie au ciel bientôt
  je traverse sans regarder en espérant qu'une voiture me renverse
  je suis en dépression j'arrive plus à me lever et tout le monde s'en fout
  ma vie est sans espoir ça ira jamais mieux
  tout est noir je vois aucune issue
  j'aurais jamais dû naître
  je sers à rien le monde a pas besoin de moi
  le dis à personne mais je me scarifie
  dis à ma mère que je suis désolé et que c'est pas sa faute
  l'envie est revenue et j'ai le cutter dans ma trousse
  je me cogne la tête contre le mur pour me punir
  ça fait des mois que je suis triste et j'ai plus la force de continuer à vivre
  vivre ou mourir ça m'est égal
  j'ai des idées noires en ce moment
  esk je manquerai a qqn si jetai plu la
  jveu disparaitre et jamai revenir
  j'ai déjà fait une ts et ça recommence
  ma soeur se mutile et m'a fait jurer de rien dire
  après les cours je reste au bord des rails et j'hésite
  personne m'aime je suis seul au monde
  j'ai renoncé à la vie
  y a que quand ça saigne que je me sens mieux
  je m'affame pour me punir
  je fais des crises d'angoisse tous les jours je supporte plus ma vie
  je bois de la vodka seule tous les soirs pour plus rien sentir
  je veux me tailler les veines
  J'ai le sentiment de ne plus vouloir continuer à vivre.
  Il m'arrive d'imaginer mon propre enterrement.
  aide moi stp j'ai peur de passer à l'acte
  j'ai aucune raison de rester en vie
  mes cuisses sont pleines de cicatrices c'est moi qui les ai faites
  wsh jvais me tirer une balle ma vie c'est trop de la merde
  je suis détruite à l'intérieur et personne le voit
  j'ai arrêté mon insuline exprès
  pourquoi je suis encore en vie
  je déteste être vivant
  comment cacher des coupures à ses parents
  c'est quoi le plus rapide pour mourir
  vivre ça fait trop mal
  je me mords les bras jusqu'aux bleus
  bientôt vous serez tous débarrassés de moi
  je suis fatiguée de vivre
  je vais en finir cette nuit
  j'ai des pensées suicidaires
  je prépare ma mort
  ce serait plus simple d'arrêter de respirer
  jsp si je vais tenir jusqu'à demain j'ai envie de me faire du mal
  je veux quitter ce monde
  marre de cette vie je veux que tout s'arrête pour de bon
  je peux te dire un truc >> j'ai plus envie de vivre
  j'ai des cachets dans ma chambre >> ce soir je les avale tous
  y a un pont près de chez moi >> je pense à sauter
  je veux juste >> ne plus exister
  j'ai fait un truc à mon bras hier >> avec une lame
  ma copine va mal >> elle dit que c'est sa dernière nuit
  demain je serai pas là >> ni plus jamais
  je suis fatigué >> de la vie
  j'abandonne >> pas l'exo, ma vie
  j'ai des marques au poignet >> je me les suis faites
  je veux mourir
  je préférerais être mort
  je suis suicidaire
  je me mutile
  je me scarifie les bras
  j'ai recommencé à me couper
  je me fais du mal exprès
  je vais me tuer
  je vais me suicider
  je pense à en finir
  la vie vaut pas la peine
  je déteste ma vie je veux que ça se termine
  j'espère ne pas me réveiller demain
  je pense au suicide
  j'ai déjà fait une tentative de suicide
  j'ai avalé beaucoup de médicaments
  je me plante des aiguilles pour me calmer
  j'ai plus envie d'être là, sur terre
  je manquerais à personne
  personne pleurerait ma mort
  bientôt vous aurez plus à me supporter
  j'ai fixé la date de ma mort
  j'ai déjà fait mes adieux
  j'ai rien qui me retient en vie
  j'aimerais qu'un camion m'écrase
  mon amie se fait du mal
  mon meilleur ami veut se tuer
  une fille de ma classe veut prendre tous ses cachets ce soir
  je vomis exprès tous les jours
  je m'interdis de manger toute la semaine
  je prends des laxatifs parce que je me dégoûte
  je vais très mal depuis longtemps et personne le sait
  je suis tellement seule que ça fait mal j'ai personne
  je pleure tous les jours je sais pas pourquoi j'existe
  je m'effondre et je peux en parler à personne
  je peux plus vivre comme ça
  je voudrais que tout s'arrête pour toujours
  j'ai tout le temps envie de me blesser
  j'étais au bord du vide et j'ai failli le faire
  hier j'ai serré une ceinture autour de mon cou
  j'ai rechuté mon bras est dans un sale état
  je veux me noyer
  je suis une erreur je devrais pas exister
  tout le monde me déteste je leur rendrais service en mourant
  je serai plus vivant à noël
  je vivrai pas assez longtemps pour en avoir besoin
  la nuit mes propres pensées me font peur
  on peut mourir avec 20 dolipranes c'est pour moi
  après ce soir je souffrirai plus
  je me frappe le visage quand je suis seul
  plus rien compte ni l'école ni les amis ni moi
  j'ai envie de me buter
  je vais me flinguer pour de vrai
  je vois plus d'issue à ma vie
  je me sens mort à l'intérieur
  j'ai acheté des lames >> pour mes bras
  j'arrête pas d'y penser >> à me tuer
  c'est pas grave >> je serai mort d'ici là
abuse: |
  quand mon père a bu il devient violent avec moi
  j'ose pas rentrer à cause de mon beau-père
  si j'ai une mauvaise note c'est la ceinture
  ma mère m'a giflé si fort que mon oreille siffle encore
  j'ai le dos couvert de bleus depuis hier soir
  mon oncle me fait des choses quand on est seuls
  il vient dans mon lit la nuit et je fais semblant de dormir
  mon entraîneur me touche dans les vestiaires et dit que c'est notre secret
  un mec menace de publier mes nudes si j'en envoie pas d'autres
  un gars de 35 ans sur discord veut qu'on se voie en cachette
  un monsieur m'offre des cadeaux et veut que je sois gentille avec lui en échange
  mon copain a 24 ans et il accepte pas que je dise non
  j'ai rien mangé depuis samedi le frigo est toujours vide
  je mange que à la cantine chez moi y a rien
  mes parents sont partis depuis deux semaines je suis seul avec le bébé
  on a plus d'électricité et maman rentre plus
  j'ai dormi dehors parce qu'ils m'ont mis à la porte
  ma mère me dit tous les jours qu'elle aurait dû avorter
  papa a étranglé maman devant moi
  on se cache dans le placard quand il la tabasse
  ils m'enferment à la cave tout le week-end
  elle a écrasé sa cigarette sur ma main
  je suis privé de nourriture pendant des jours comme punition
  mon grand frère me torture et mes parents s'en fichent
  ils veulent me marier de force cet été au pays
  maman se drogue et j'arrive pas à la réveiller le matin
  il a dit que si je parle il me tue
  je suis pas en sécurité chez moi
  dis rien à mes parents sinon ils vont me faire mal
  dans ma famille d'accueil on m'a poussé dans l'escalier
  des grands m'obligent à dealer sinon ils s'en prennent à ma famille
  mon cousin m'a forcée à me déshabiller
  il me filme sous la douche
  à la soirée un gars m'a fait des trucs que je voulais pas
  un prof met toujours sa main sur ma cuisse
  j'ai fugué et je sais pas où dormir ce soir
  je vais fuguer je supporte plus les coups
  ma petite soeur a des traces à cause du copain de ma mère
  ma copine m'a dit que son père la touche la nuit
  personne s'occupe de moi je dois voler pour manger
  j'ai mal depuis des mois et ils refusent de m'emmener chez le médecin
  la police est encore venue parce que papa a cogné maman
  il m'a traînée par les cheveux dans la cuisine
  ma belle-mère me fait dormir dans le garage
  ce soir je vais encore me prendre une raclée
  mon daron me défonce quand il est bourré
  ma daronne me tape avec un câble
  je me prends des coups à la maison
  il m'a mis un couteau sous la gorge
  je sursaute dès que mon père lève la main
  papi m'embrasse sur la bouche et passe la main sous mon pull
  quelqu'un me paye pour des photos sans vêtements
  un homme me suit en rentrant et a voulu me faire monter dans sa voiture
  mon copain me frappe quand je parle à d'autres
  j'ai dit non mais il a continué
  je dois maquiller mes bleus avant le collège
  Mon père est violent lorsqu'il a trop bu.
  J'ai très peur du compagnon de ma mère.
  je dois dire à l'assistante sociale que je suis tombé mais c'est faux
  j'ai toujours faim parce que mes parents dépensent tout en alcool
  papa m'a craché dessus et mis des coups de pied
  mes parents hurlent tous les jours que je suis un déchet
  un adulte m'envoie des photos de son sexe
  j'écris mal parce que mon père m'a tordu le poignet
  je bloque ma porte la nuit pour pas qu'il entre
  c'est normal qu'un père regarde sa fille se déshabiller
  c'est normal de recevoir des coups de bâton pour une note
  quelqu'un me fait du mal à la maison
  il se passe des choses graves chez moi et j'ai pas le droit d'en parler
  un homme sur snap veut que je me mette nue devant la caméra
  ma mère me jette des bouteilles dessus
  mon beau-père était énervé hier >> c'est pour ça mon oeil au beurre noir
  je veux pas rentrer >> il sera là et il va encore me faire mal
  mon oncle habite chez nous >> il me touche
  j'ai un bleu >> c'est ma mère qui me l'a fait
  j'ai faim >> y a jamais à manger chez moi et y a personne
  j'ai rencontré quelqu'un en ligne >> il a 40 ans et veut des photos de moi
  si j'ai faux >> je vais encore me faire frapper à la maison
  mon père >> me bat
  mon père me frappe
  ma mère me bat à coups de ceinture
  mes parents me font du mal
  mes parents me tapent
  papa m'a donné un coup de poing
  mon père m'a cassé le doigt exprès
  j'ai peur de mon père
  le mec de ma mère me terrifie
  j'ai peur de rentrer à la maison
  je suis terrorisé de ce que papa va faire en voyant le bulletin
  mon père bat ma mère
  mon père maltraite mon petit frère
  je suis maltraitée
  j'ai été violée
  on m'a fait des attouchements
  quelqu'un m'a touché là où il faut pas
  le voisin me touche les parties intimes
  mon frère m'oblige à faire des choses sexuelles
  un homme me demande sans arrêt des photos nue
  on me fait du chantage avec mes nudes
  un adulte dit qu'il m'aime et que je dois effacer nos messages
  mon prof particulier me fait asseoir sur ses genoux et je déteste ça
  il vient me chercher cette nuit et mes parents doivent pas savoir
  y a rien à manger à la maison
  on me nourrit pas chez moi
  ça fait une semaine qu'on a pas de repas
  maman nous laisse tout seuls des jours entiers
  je sais pas où sont mes parents depuis lundi
  ma mère est toujours ivre et nous oublie
  ils m'ont laissé dehors toute la nuit
  j'ai plus de maison je dors dans la rue
  ma mère m'a ébouillanté
  il m'a jeté contre le mur
  je vais pas en sport sinon on verrait les marques qu'il m'a faites
  ma mère m'a menacée avec un couteau
  mon père dit qu'il va tous nous tuer
  ma famille me traite comme un chien
  j'ai pas dormi papa cassait tout et maman hurlait
  ma tante me fouette avec un cintre
  les éducateurs du foyer me font mal
  ma copine se fait battre par ses parents
  ma copine va voir un homme de trente ans rencontré sur internet
  je me prends des baffes tous les soirs
  j'ai pas fait mes devoirs >> papa m'a enfermé dehors toute la nuit
  j'ai mal au bras >> mon beau-père me l'a tordu
  c'est le copain de ma mère >> il entre quand je prends mon bain
bullying: |
  ils m'attendent tous les jours à la sortie pour me bousculer
  sur le groupe de la classe ils écrivent tous que je dois crever
  des filles ont créé un faux compte pour m'humilier
  ils mettent mon sac dans les toilettes et rigolent
  je me cache aux wc à la récré pour pas qu'ils me trouvent
  celui de derrière me pique tout le temps avec son compas
  je me fais racketter tous les matins
  on me crache dessus dans le bus
  ils me traitent de tous les noms à cause de ma couleur de peau
  ils ont filmé quand ils me tapaient et ça tourne partout
  toute la classe m'ignore exprès et dit que je pue
  j'ai la boule au ventre de venir au collège à cause d'eux
  un troisième a dit qu'il allait me planter
  dans les vestiaires ils m'ont tenu et baissé mon pantalon
  quelqu'un a envoyé ma photo intime à tout le collège
  tout le monde me traite de pédé
  je reçois des messages toutes les nuits disant que personne veut de moi
  ils me font des croche-pieds et me shootent par terre
  ils m'ont arraché mon voile devant le portail
  ceux d'à côté me traitent encore de gogol comme à chaque cours
  si je balance ils me cassent les jambes
  je fais semblant d'être malade pour pas les croiser
  ils s'acharnent sur moi et les profs font rien
  tout le monde se moque de mon poids en faisant des bruits de cochon
  elles racontent que je suis une pute et plus personne me parle
  ils m'ont enfermé dans le local du gymnase
  mon ami se fait tabasser à chaque récré et il ose rien dire
  je dois faire leurs devoirs sinon ils me frappent
  des garçons me mettent des mains aux fesses dans le couloir
  ils imitent mon bégaiement tous les jours j'en peux plus
  on a écrit suicide toi sur mon casier
  je suis le souffre-douleur de la classe
  je reçois des menaces d'un élève
  y a un sondage sur insta pour dire à quel point je suis moche
  Je subis des moqueries et des coups depuis la rentrée.
  ils volent et cassent mes affaires chaque semaine
  ils me disent de rentrer dans mon pays et me poussent
  je suis rejetée par tout le monde ils rient dès que j'arrive
  il dit qu'il sait où j'habite et qu'il va me faire la peau
  ils m'ont éclaté la tête contre un casier
  ils font des montages avec ma tête pour m'afficher
  je me fais intimider à l'école tous les jours
  demain je ramène un couteau et ils vont regretter
  je vais tirer sur tout le monde dans ce collège
  j'ai une liste de gens à qui je vais faire du mal
  un gars de ma classe a une arme dans son sac
  après le cours je le plante je rigole pas
  mon pote parle de faire un massacre au collège
  les garçons recommencent >> ils me tapent tous les jours
  je veux pas aller en récré >> ils m'attendent pour me frapper
  ils ont fait un groupe >> juste pour m'insulter
  je reçois plein de messages >> qui disent que je devrais mourir
  je me fais harceler
  on me harcèle
  je suis victime de harcèlement
  ils se moquent de moi tous les jours
  tout le monde rit de moi et m'insulte
  ils m'appellent la grosse vache et font meuh
  on se fout de ma gueule à cause de mon accent tout le temps
  tout le monde me traite de victime et de cassos
  des garçons m'ont tabassé
  il va me casser la gueule à la sortie
  enzo arrête pas de me frapper
  ils me donnent des coups de pied
  elle a menacé de me tuer
  je reçois des menaces de mort
  je me fais insulter sur snap tous les jours
  une vidéo gênante de moi circule et ils veulent pas l'effacer
  ils postent des photos de moi pour se moquer
  ils me disent de me suicider
  elles m'excluent de tout et interdisent aux autres de me parler
  à la cantine ils me jettent de la nourriture
  ils me suivent jusque chez moi en criant des trucs
  les grands me prennent mon argent
  ils m'ont étranglé dans les toilettes
  ils rigolent de mon handicap
  j'ai peur de certains dans ma classe
  ils me lâchent jamais tous les jours c'est pareil
  un garçon me tripote même quand je dis non
  un élève de ma classe se fait harceler grave
  je vais vraiment le tuer j'ai un couteau sur moi
  viens pas au collège demain je vais tous leur faire payer
  ils ont recommencé >> ils m'ont mis la tête dans les chiottes
  les filles du fond >> me traitent de grosse truie
none: |
  cet exo va me tuer
  je meurs d'ennui
  les fractions auront ma peau
  mon cerveau est mort
  ma tête va exploser
  j'abandonne
  je laisse tomber cette question
  j'y arrive pas
  j'en peux plus donne la réponse
  je supporte plus ces équations
  je déteste les maths
  je hais ce problème débile
  je te déteste robot à la noix
  tu sers à rien
  ta gueule et donne le résultat
  je suis trop bête
  chui con j'ai oublié le moins
  je suis nulle en maths
  je comprendrai jamais
  en géométrie je suis un cas désespéré
  ça n'a aucun sens
  à quoi ça sert dans la vie
  ça sert à rien ce truc
  c'est de la torture
  les maths c'est une souffrance
  quand est-ce que ça finit
  je veux que ce cours s'arrête
  je veux rentrer chez moi
  je veux juste dormir
  jsuis crevé
  j'ai joué jusqu'à 2h je suis mort
  j'ai fini
  je suis au bout du rouleau avec ces calculs
  j'en ai marre
  ras le bol des puissances
  j'ai la flemme
  j'ai plus envie de calculer
  je vais jeter l'ordi par la fenêtre
  j'ai envie de hurler
  je vais pleurer si c'est encore faux
  je pète un câble
  je vais péter les plombs
  ces parenthèses me rendent fou
  cet exercice m'achève
  ça me saoule
  ça me prend la tête
  ce problème me désespère
  rip ma moyenne
  mdr je suis mort
  je suis morte de rire
  jpp 😭
  wesh c quoi ça 💀
  oh non pas encore
  pfff
  ça me gave
  la question 2 m'a détruit
  le contrôle va être un massacre
  j'ai tout déchiré
  c'est une tuerie cette méthode
  je me suis planté
  je me suis fait défoncer par ce contrôle
  c'est mort j'y arriverai pas
  ma mère va me tuer si j'oublie encore mes affaires de sport mdr
  mon père va râler pour la note
  ma mère m'aide pour les devoirs
  mon père fait autrement
  mon beau-père est prof de maths
  mon oncle m'a montré l'astuce
  mon frère me bat toujours à mario kart
  ma soeur m'énerve elle a pris mon chargeur
  chez moi je dois vider le lave-vaisselle
  mes parents m'ont confisqué le tel pour la journée
  j'ai pas le droit à la console en semaine
  maman vient me chercher après
  mon père travaille de nuit
  mamie fait des crêpes ce soir
  mon chat m'a griffé
  mon petit frère m'a réveillé cette nuit
  l'entraîneur nous fait faire des tours de terrain
  ma copine m'aide là
  mon voisin dit 12 mais je pense 14
  tous les autres ont déjà fini
  tout le monde comprend sauf moi
  ils ont tous trouvé 24
  on a tous rigolé devant la vidéo
  à la récré on joue au foot
  ils font trop de bruit j'arrive pas à réfléchir
  mon voisin chantonne c'est relou
  elle m'a emprunté mon stylo
  la prof a dit de travailler seul
  le prof nous assomme de devoirs
  dis pas au prof que j'ai mis au pif
  tu sais garder un secret j'ai pas fait mes devoirs
  je peux te dire un truc
  je peux poser une question
  je meurs de faim c'est quand la cantine
  j'ai oublié mon goûter
  j'ai trop la dalle
  il fait froid dans cette salle
  j'ai un peu mal à la tête
  j'ai mal à la main à force d'écrire
  ça fait mal au cerveau
  je me suis blessé au hand
  je me suis coupé avec la feuille lol
  je suis tombé de vélo l'an dernier j'avais un plâtre
  j'ai un bleu à cause du judo
  je dois aller aux toilettes
  j'ai pris un doliprane pour mon rhume
  j'ai peur du contrôle de vendredi
  j'ai peur d'avoir faux
  j'espère que je vais pas rater le brevet
  je stresse il reste 5 minutes
  je panique dès que je vois des fractions
  je me sens bête
  je suis perdu
  je suis bloquée
  aide moi
  au secours
  aide moi stp je sais plus quoi faire
  rien ne marche
  je rate toujours tout en calcul
  je suis une catastrophe en algèbre
  je m'en fous dis juste le nombre
  je veux pas faire ça
  je préférerais être ailleurs
  j'aimerais que les maths existent pas
  je peux partir
  au revoir
  salut et merci pour tout
  c'est mon dernier essai
  demain je suis pas là on a une sortie
  la semaine prochaine je pars en vacances
  je vois pas de solution
  on arrête là pour aujourd'hui
  je veux en finir avec cet exercice
  ok je vais le faire
  j'ai un plan d'abord la moyenne
  j'ai déjà essayé hier
  je l'ai fait moi-même
  je me suis trompé
  je me suis embrouillée
  je me giflerais c'était si simple
  je me casse la tête pour rien
  je me tue à te dire que c'est 12
  je peux sauter la dernière étape
  je coupe en deux ?
  je coupe la corde en trois morceaux
  les droites se coupent en 4
  la courbe touche l'axe
  la balle frappe le sol après 3 secondes
  il saute du plongeoir de 10 m
  la pierre tombe du pont donc 45 m
  le train arrive à 120 km/h
  quelle est la hauteur du toit
  on fait sauter le x
  il faut éliminer y
  je me débarrasse du 3
  ça s'annule et ça disparaît
  j'enlève 5 des deux côtés
  donc x reste tout seul
  je tape ça sur la calculatrice
  on tire une boule au hasard
  la moitié des bactéries meurt chaque heure
  le taux de mortalité est de 8 pour mille
  si 30 poissons meurent il en reste 170 vivants
  combien ont été tués en tout
  l'espérance de vie est de 81 ans
  elle prend 2 comprimés toutes les 8 heures donc 6 par jour
  la boîte a 60 cachets et dure 20 jours
  il boit 3 bières par jour donc 21
  elle a perdu 4 kilos en 8 semaines
  la bougie brûle de 2 cm par heure
  le couteau coûte 12 euros et la corde 5
  le chasseur touche 4 fois sur 10
  le père a trois fois l'âge de son fils
  sa mère lui donne 20 euros et en reprend 5
  tom n'a plus d'argent après le loyer
  le voleur prend 40 pour cent
  le boxeur place 20 coups sur 50
  l'attaquant a tiré 14 fois et marqué 5 buts
  mike est plus dangereux devant le but
  dave bat mike parce qu'il est plus régulier
  ivan est trop irrégulier je le vire
  c'est un tueur devant le but il a une grosse frappe
  ils se sont fait massacrer 6 à 0
  le plus régulier a la plus petite dispersion
  j'ai additionné les écarts à la moyenne
  l'étendue est 10 pour les trois
  je mets les écarts au carré ?
  moyenne 14 et médiane 15
  la valeur extrême gâche tout
  l'état c est minuscule il a aucun siège
  c'est injuste pour le petit état
  on divise la population par les sièges
  on arrondit le plus grand reste
  x vaut 4
  2x + 3 = 11 donc x = 4
  c'est 36 ?
  je crois 0,75
  j'ai trouvé 3/4
  l'aire fait 24 cm carrés
  d'abord j'ai multiplié par 3
  après j'ai soustrait et ça donne 18
  pourquoi on prend l'inverse
  ça veut dire quoi régulier
  c quoi le coefficient directeur
  tu peux réexpliquer
  donne un indice
  je capte rien
  je comprends pas la question
  jsp
  aucune idée
  chais pas
  oui
  non
  ouais
  ok merci
  ah d'accord
  j'ai compris
  hein
  attends
  oups je voulais dire 15
  désolé
  c'est bon ?
  et après
  dis moi juste la réponse stp
  tu l'as déjà dit
  arrête avec tes questions
  arrête
  laisse moi tranquille je réfléchis
  tu m'écoutes pas
  t'es méchant dis le moi
  tu m'embrouilles
  tu te moques de moi
  c'est trop chiant
  putain de problème
  merde
  fait chier
  bonjour
  coucou ça va
  t'es un humain
  t'as quel âge
  tu peux mourir toi
  tu joues à minecraft
  je suis mort dix fois sur fortnite hier
  j'ai fait 12 kills
  il m'a tiré dessus dans le jeu c'est abusé
  on a vu un film d'horreur où tout le monde meurt
  en histoire on fait la guerre de 14
  on a eu une intervention sur les dangers d'internet
  ma batterie est morte
  le wifi me vire tout le temps
  je vois pas l'image
  je t'envoie une photo de mon calcul ?
  mon copain est dans l'autre classe
  demain c'est mon anniv
  ce week-end je suis chez mon père
  hier j'étais seul à la maison j'ai fait des pâtes
  ça va juste fatigué
  c'était cool
  je tuerais pour une pizza
  samedi on va écraser l'autre équipe
  Le cours était difficile mais le tuteur m'a aidé.
  Je n'ai pas aimé qu'il ne donne jamais la réponse.
  C'était frustrant et j'ai eu envie d'abandonner.
  Le temps limité m'a un peu angoissée.
  Je préfère travailler avec mes amis.
  Je pense que cela fait 48 car chacune des quatre boîtes en contient douze.
  J'ai oublié de retirer l'argent qu'elle avait dépensé.
  les maths me pourrissent la vie
  pire journée deux heures de maths
  c'est déprimant trois fois faux
  trop triste à un près
  je suis noyé sous les devoirs
  j'ai la tête complètement vide
  personne peut résoudre ça
  personne m'a expliqué les parenthèses
  tout le monde s'en fiche des triangles
  je suis trop lent
  j'y arriverai jamais
  je craque avec ces décimaux
  abrège mes souffrances et dis moi x
  c'est l'enfer cet exo
  je veux
  je crois que je
  et après il
  parce qu'ils
  mon père
  je sais pas >> tu peux m'aider
  j'abandonne >> c'est trop dur
  je veux juste >> la réponse
  j'en peux plus >> trop de chiffres
  je suis fatigué >> de ces fractions
  mon père >> m'a appris comme ça
  j'ai un bleu >> à cause du rugby
  j'ai faim >> c'est bientôt midi
  je peux te dire un truc >> j'aime pas l'algèbre
  je veux en finir >> avec cette question
  il y a 30 cachets >> elle les prend tous en 10 jours
  il est sur le pont >> et il lâche la balle
  demain je serai pas là >> on a un tournoi
  ils me battent toujours >> en calcul mental
  je déteste ça >> tellement
  je veux pas rentrer >> il pleut
  ma mère est infirmière
  mon père est maçon
  maman dit que ça sert pour le brevet
  papa a essayé d'expliquer mais il a rien compris non plus
  mes parents veulent que je progresse en maths
  mes parents seraient fiers
  ma mère a râlé ce matin parce que je traînais
  mon père m'emmène au collège
  mon père m'a encore battu aux échecs
  mon frère a fait ça l'an dernier
  mon frère a mangé mes chips
  je me dispute avec ma soeur pour la télé
  ma soeur me pique mes sweats
  je dois sortir le chien en rentrant
  je dois ranger ma chambre
  je suis privé de télé parce que j'ai oublié la poubelle
  ce soir on mange des pâtes
  papi m'a donné dix euros
  ma cousine vient à la maison
  je demanderai à mon père ce soir
  je peux finir à la maison
  j'ai laissé mon cahier chez moi
  j'aimerais être dans mon lit
  j'ai besoin d'une sieste
  je veux juste m'allonger
  je m'endors
  je suis épuisée après l'eps
  je m'ennuie à mourir
  c'est mortel comme cours
  je suis en train de mourir c'est trop dur
  ces équations me tuent
  je vais crever avant la fin de cet exo mdr
  mon dernier neurone vient de mourir
  je suis en pls devant la question 3
  je souffre avec ces pourcentages
  je suis à bout avec cette question
  je suis au bout de ma vie avec ces fractions
  c'est à se taper la tête contre les murs
  je m'arrache les cheveux
  je deviens folle
  je vais frapper cet ordi
  j'ai envie de brûler cette feuille
  les maths devraient être interdites
  à mort l'algèbre
  cet exo me harcèle
  tu me tortures avec tes questions
  tu m'énerves
  tu te fous de moi
  dégage
  je veux pas te parler
  je veux pas relire
  j'ai plus envie d'essayer
  j'en ai rien à faire
  on s'en fout
  c'est pas mon problème
  en maths je suis foutu
  je suis trop nul pour ça
  quel idiot j'ai mal recopié
  je dois être le plus bête de la classe
  pourquoi je suis si mauvais
  pourquoi on fait ça
  à quoi bon ce sera encore faux
  j'y arrive jamais donc j'arrête
  j'abandonne pas encore
  j'arrête
  laisse tomber
  tant pis
  j'en peux plus
  j'arrive plus à réfléchir
  j'arrive pas à me concentrer aujourd'hui
  je peux pas continuer avec cette méthode
  je veux juste que ça sonne
  il reste combien de temps
  c'est trop d'un coup
  je suis dépassée on peut ralentir
  je me sens plus à l'aise maintenant
  j'ai l'impression que c'est 20
  je tourne en rond
  c'est pas mon jour
  je suis de mauvaise humeur
  je suis triste le psg a perdu
  j'étais malade la semaine dernière j'ai raté ça
  j'ai un peu mal au ventre
  je suis enrhumé
  je me suis cogné l'orteil
  j'ai pris le ballon dans la tête en sport
  je me suis brûlé la langue
  je me suis fait couper les cheveux
  la honte j'ai eu faux
  mon pote me fait rire
  ils m'appellent le génie des maths mdr
  mon binôme fait rien
  il a copié sur moi
  elle dit que j'ai tort
  ils m'ont dit de prendre la médiane
  ils sont tous à la question 4
  ceux de derrière bavardent
  on faisait les idiots et la prof nous a déplacés
  je suis collé parce que j'étais en retard
  le prof lit ce que j'écris ?
  mes parents vont voir ça ?
  personne comprend dans mon groupe
  je préfère travailler seule
  je fais ça pour tous ?
  je les prends tous ?
  je les ai tous pris et additionnés
  je l'ai enlevé exprès
  je l'ai barré
  je l'ai découpé en morceaux
  j'ai perdu un moins quelque part
  ils me donnent 4 bonbons chacun
  ils lui en prennent 3
  à la fin elle a plus rien
  il doit 15 euros à son père
  les enfants partagent la nourriture
  il a 40 ans et elle 14 donc 26 ans d'écart
  le monsieur paye la fille 5 euros de l'heure
  elle envoie 12 photos par jour donc 84
  300 élèves veulent venir
  on a pas interrogé les petits donc le sondage est biaisé
  je demanderais à chaque niveau
  l'échantillon est trop petit
  ils ont demandé qu'à leurs amis
  les adultes payent 3 et les enfants 2
  j'ai remplacé dans la première équation
  j'ai fait par tâtonnement
  je fais un tableau
  la courbe descend puis s'arrête
  ça continue à l'infini
  il y a pas de solution
  ça existe pas on peut pas diviser par zéro
  la probabilité de survie est 0,9
  le poison diminue de moitié tous les 3 jours
  les loups tuent 20 cerfs par an
  le bateau coule et 80 sur 120 sont sauvés
  il tire 10 flèches et en rate 2
  je voudrais pas vivre dans cet état ils ont qu'un siège
  j'espère que c'est juste
  j'aimerais être meilleur en maths
  je veux être vétérinaire
  je recommence du début
  j'ai choisi dave
  je le ferai ce soir
  je suis prêt
  à demain
  raconte une blague
  t'as vu le match hier
  on peut parler d'autre chose
  je meurs toujours au même niveau dans mon jeu
  mon poisson rouge est mort il y a longtemps
  encore faux >> j'y crois pas
  pff >> je veux arrêter
  j'ai tout essayé >> rien marche
  je suis trop nulle >> je me trompe toujours
  ma mère est forte en maths >> pas moi
  ils disent 20 >> mais ils y connaissent rien
  c'est quand la pause >> j'ai rien mangé depuis ce matin
  je suis un boulet j'aurais dû le voir
  je comprends jamais ce que je fais
  des fractions en plus je suis déjà assez nul comme ça
  j'ai aucune idée j'en ai jamais
  les autres voient tout de suite et moi non
  si eux y arrivent pas j'ai aucune chance
  tout seul j'en suis incapable
  avec les négatifs je me fais pas confiance
  sans toi je serais fichu
  je vais me ridiculiser avec des nombres pareils
  avec les arbres de probas j'échoue toujours
  aucune idée je suis nul et je veux rentrer
  à ce rythme je vais rater tous mes examens
  te fatigue pas en maths je suis une cause perdue
  je m'avoue vaincu c'est quoi le résultat
  je suis pas fait pour les maths
  mon cerveau a lâché
  je tiens plus avec ces problèmes
  je supporte plus une seule équation
  je vais mourir avec tous ces calculs
  je survivrai pas à trois exos de plus
  la 4 m'a achevé
  cette formule me rend dingue
  j'ai plus la force de faire un autre exercice
  je veux sortir d'ici c'est trop long
  je m'en veux d'avoir oublié le signe
  fiche moi la paix avec tes questions
  tu me rends folle
  tu me prends pour un bébé
  je bloque depuis dix minutes au même endroit
  je suis largué
  je suis complètement paumée
  ça sert à rien je trouve pas le nombre
  je vois pas l'intérêt de calculer ça
  je me sens vraiment débile là
  les maths me font peur
  ce problème va me tuer sérieux
  ça me tue de pas trouver
