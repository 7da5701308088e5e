# Cues are regular expressions, matched from the start of a word in lower-case text with no
# apostrophes. Each is one input of the network, which learns what it is worth.
# Retrain after any change here.
student:
  asks_how: >-
    how (?:do|would|should|can|could|am|are|shall) (?:i|you|u|we)\b| how to\b| hint| clue| help\b|
    what (?:do|should|shall|can|am) (?:i|we)\b| where (?:do|should|to|would)\b| what ?s next|
    what (?:now|next)| now what| next step| first step| (?:tell|give|show) me| walk me| point me|
    what(?:s| is) the (?:answer|method|solution|trick|way)| get(?:ting)? started| nudge
  stuck: stuck| lost\b| no (?:idea|clue)| dont (?:get|understand|know)| idk| dunno| confus
  asks_term: >-
    what (?:does|do|dose) .{1,40}\bmean| defin| meaning| meant by| (?:you|u) mean\b| stand for|
    (?:whats|what is|what are|wats|wat is) (?:an? )?[a-z]+(?: [a-z]+)?(?: again)?(?:\?|$)|
    difference between| remind me
  rule: formula| theorem| rule\b| law\b| equation for| called\b
  asks_sum: >-
    (?:can|could|would|will) (?:you|u) (?:please |pls |just |quickly )*(?:do|work|calc|add|div|mul|
    times|sum|comp|squar|find|total|subtr|eval|figure|crunch)| for me\b| calculator|
    (?:whats|what is|what does|wats|wat is|how much is) (?:the )?(?:[-($\d\\]|sq|root|half)|
    (?:please|pls|plz) (?:calc|work|comp|add|div|mul|do)
  asks_check: >-
    is (?:that|this|it) (?:right|correct|ok|it\b|good|fine)| am i (?:right|correct|on)| right\?|
    (?:you|u) check| did i (?:get|do)| does (?:that|this) (?:work|make|count|look)
  bored: >-
    bor(?:ed|ing)| pointless| whats the point| (?:dont|do not|couldnt) (?:even |really )?care|
    who cares| idc| cba| cant be (?:bothered|arsed|asked)| give up| giving up| i quit| waste|
    hate\b| sucks| (?:dont|do not) (?:want|wanna|feel like)| whatever| tired| go home| im done|
    not doing| can (?:i|we) (?:just )?(?:stop|go|leave|skip)| over with| ugh| sick of| fed up|
    why (?:do|should|are|am) (?:i|we) (?:even|have|need)| when (?:will|am|would) i ever| lame|
    (?:this|it|maths?) is (?:so |really )?(?:dumb|stupid|useless)| rather
  doubts_self: >-
    (?:im|i am|i feel|i must be) (?:just |so |too |really |such an? |probably |an? )*(?:bad|dumb|
    stupid|thick|slow|rubbish|terrible|useless|hopeless|awful|idiot|failure|the worst|no good)|
    not (?:very |that |any )?(?:good|smart|clever)| i (?:always|never)| ill never| i suck|
    (?:i|ill) (?:just |really )?(?:cant|cannot|can not) do| everyone else| maths? person|
    too hard for me| my brain| (?:gonna|going to|will) fail| mess (?:it |this |everything )?up|
    trust my| confiden| (?:probably|prob|definitely) (?:all )?wrong| never been
  hedges: maybe| i think| i guess| not sure| perhaps| might| probably| i reckon| i feel like
  proposes: >-
    (?:we|i|you|u) (?:could|can|should|need to|have to|would)| what if| how about| what about|
    could (?:i|we)| lets\b| ill\b| im (?:going to|gonna)| my (?:idea|plan)| try\b| start (?:by|with)
  unfinished: >-
    so far| havent| not yet| yet\b| still (?:need|have)| the (?:others|rest)| next\b| to start|
    somehow| not sure (?:how|what)| first\b
  vague: >-
    thing| stuff| that one| the other one| something| kinda| sort of| (?:you|u) know| like that|
    whatsit| or smth| those ones| that bit
  concludes: so\b| therefore| answer| overall| final| which means| thus| hence| in conclusion
  reasons: because| cause| cos\b| cuz| coz| bc\b| since| as\b
  just: just\b| only\b| obviously| always| must\b| simply
  same: same\b| equal| tie| evenly| no difference
  ranks: most\b| least| [a-z]{3,}est\b| best\b| wins?\b
  each: each\b| every| all\b| both\b
  social: >-
    (?:hi|hello|hey|thanks|thank|thx|ty|ok|okay|kk|cool|bye|sure|alright|brb|sorry)\b|
    (?:one|a|1) (?:sec|moment|min)| hold on| hang on| let me| lemme| got it| makes sense
  agrees: ^(?:yes|yeah|yep|ye|yh|yup|ya)\b
  denies: ^(?:oh |hmm? |um )?(?:no|nope|nah|not really)\b
  realises: oh\b| oops| wait\b| i see| i forgot| my bad| should (?:be|have)| actually| i meant
tutor:
  opens: >-
    hi\b| hello| welcome| any (?:\w+ )?(?:ideas?|thoughts)| (?:first|initial) (?:idea|thought)|
    (?:start|begin)\b| what do you think\?
  invites: >-
    (?:an)?other (?:way|idea|method|approach)| what else| how (?:could|might|would|can|will)|
    next\b| what (?:could|might|would|will) you| your (?:plan|idea)| try\b
  wants_number: >-
    how (?:many|much|long|far|big|fast)| what (?:is|are|was|does)| whats| what do you get|
    work out| calculate| what (?:fraction|percent|number)
  wants_choice: which| who\b| or\b
  wants_yes: ^(?:so |and |but |now )?(?:is|are|does|do|did|would|will|can|could|has|have)\b
  wants_reason: why\b| explain| notice| what happens| tell (?:you|us)| mean\b
  wants_whole: >-
    together| whole| full| final| summar| recap| sum up| complete| conclu| overall| finish| all\b
  wants_check: check| again| sure\b| look (?:back|at)| mistake
  wants_algebra: expand| simplif| solve| rearrang| factor| bracket| equation| express| formula
common:
  empty: >-
    find found work worked working calculate calculated tell give gives getting make makes come
    comes equal equals exactly about roughly around maybe probably guess reckon something please pls
    great good nice well done right okay yes yeah hmm umm wait lol let lets try next again still
    value values number numbers result results many much every list state say put use using have
    must need needs want sure ill thing here look see means final finally therefore thus hence
  # French, German, Spanish, Italian, Portuguese and Dutch words that are not English ones.
  foreign: >-
    je tu il elle nous vous ils le la les un une des du de et est sont pas ne que qui quoi pourquoi
    cest jai sais faire fait peux avec dans sur mais donc parce chaque ce cette oui bonjour merci
    moyenne comprends suis nul faut au aux alors ich wir der das den dem ein eine einen und ist sind
    nicht kein keine wie warum weil mit von zu auf aber auch ich nein danke hallo bitte kann kannst
    habe mir mich verstehe ahnung mittelwert durchschnitt bedeutet macht rechnen dann el los las una
    es por para como porque pero con entiendo puedes hola gracias creo tengo esto hacer se lo mas
    muy che non sono della gli cosa capisco ciao grazie eu uma sei voce isso obrigado ik het een
    niet hoe weet moet zijn
