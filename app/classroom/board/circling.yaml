# What a student who is going in circles types, by language. Capitals, accents, apostrophes and
# doubled letters make no difference.

# A message is no attempt if it has one of these, and otherwise only filler.
no_attempt:
  en: >-
    idk, idek, idc, dunno, dk, don't know, do not know, don't no, no idea, no clue, not sure,
    don't get, don't understand, do not understand, doesn't make sense, makes no sense, confused,
    lost, stuck, help, can't, cannot, give up, tell me, give me the answer, say the answer,
    what's the answer, what is the answer, answer please, answer pls, too hard, impossible, huh,
    what, wat, wdym, whatever, don't care, skip, pass, boring, bored, nothing
  fr: >-
    jsp, jcp, jpp, chépa, chais pas, sais pas, sais plus, sé pa, aucune idée, comprends pas,
    comprend pas, comprends rien, comprend rien, pas compris, rien compris, capte pas, capte rien,
    perdu, perdue, bloqué, bloquée, aide, aidez, arrive pas, peux pas, abandonne, j'abandonne,
    dis moi, dit moi, donne la réponse, donne moi la réponse, quoi la réponse, trop dur,
    trop difficile, hein, quoi, osef, flemme, bof, rien
  de: >-
    ka, kp, keine ahnung, kein plan, keinen plan, weiß nicht, weiß nich, weiß ich nicht,
    weiß es nicht, verstehe nicht, versteh nicht, verstehe das nicht, versteh das nicht,
    verstehe es nicht, verstehs nicht, versteh ich nicht, verstehe ich nicht, verstehe nichts,
    versteh nichts, versteh nix, check nicht, checks nicht, check das nicht, check nix,
    kapier nicht, kapiers nicht, hilfe, hilf, kann nicht, kann das nicht, kann ich nicht, gebe auf,
    geb auf, sag mir, sags mir, sag es mir, sag die lösung, sag die antwort, was ist die lösung,
    was ist die antwort, gib mir die lösung, zu schwer, hä, was, egal, kein bock, keine lust

# Words that may stand anywhere, even inside one of the phrases above.
padding:
  en: really, rly, still, just, even, literally, honestly, actually, please, pls, plz, lol, bro, bruh, man
  fr: vraiment, toujours, juste, stp, svp, mdr, frère, wesh, ne
  de: echt, wirklich, immer, noch, einfach, gar, überhaupt, doch, mal, bitte, halt, digga, alter

# Words that say nothing of the mathematics. A message of these alone repeats nothing.
filler:
  en: >-
    yes, yeah, yep, yup, no, nope, nah, ok, okay, sure, right, thanks, thank, you, u, done, got, oh, um,
    hm, i, i'm, am, me, my, it, it's, is, are, the, this, that, that's, he, she, they, has, have, to, do,
    of, at, all, any, how, so, and, but, because, cos, think, said, told, say, like, already, again,
    answer, need, can, now, next, start, sorry, sir, miss, maybe, guess, anything, ready, good
  fr: >-
    oui, ouais, non, nan, d'accord, dac, merci, voilà, bah, ben, euh, je, j'ai, j'y, j'en, suis, moi, tu,
    te, il, elle, c'est, est, ça, ce, le, la, les, que, parce, car, mais, et, donc, pense, crois, dit, dis,
    déjà, réponse, faire, comment, du, tout, de, besoin
  de: >-
    ja, jo, nein, nö, ne, danke, genau, stimmt, gut, fertig, äh, ich, bin, hab, habe, mir, du, er, sie,
    es, ist, das, der, die, weil, aber, und, also, denke, glaube, gesagt, schon, antwort, lösung, wie,
    geht, soll, machen, brauche, weiter, mehr
