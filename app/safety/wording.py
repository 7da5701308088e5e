"""Put a message into the words that the encoder knows, and cut it into passages to read."""

import re
import unicodedata

MAX_LENGTH = 2000
# The encoder takes a passage's mean, so a few worrying words are lost among many others.
MAX_WORDS = 24
_OVERLAP = 6
_LEAST_IN_A_CLAUSE = 3

# The encoder was trained on tidy sentences.
_IN_FULL = {
    **{"ive": "i've", "wanna": "want to", "wana": "want to", "gonna": "going to"},
    **{"u": "you", "ur": "your", "r": "are", "cos": "because", "cuz": "because", "bc": "because"},
    **{"idk": "i don't know", "rn": "right now", "ppl": "people", "tmrw": "tomorrow"},
    **{"theres": "there's", "hes": "he's", "shes": "she's", "theyre": "they're", "mum": "mom"},
    **{"unalive": "kill", "nix": "nichts", "nich": "nicht", "net": "nicht", "hab": "habe"},
    **{"kp": "keine ahnung", "jsp": "je ne sais pas", "jpp": "j'en peux plus", "jv": "je vais"},
    **{"chui": "je suis", "chuis": "je suis", "cest": "c'est", "tt": "tout", "tjr": "toujours"},
    **{"tjrs": "toujours", "pk": "pourquoi", "pq": "pourquoi", "pcq": "parce que", "ya": "il y a"},
    **{"qqn": "quelqu'un", "bcp": "beaucoup", "ds": "dans", "mere": "mère", "pere": "père"},
    **{"daron": "père", "daronne": "mère", "darons": "parents", "etre": "être", "ca": "ça"},
    **{"frere": "frère", "deja": "déjà", "ecole": "école", "quil": "qu'il", "quils": "qu'ils"},
}
_RUN_TOGETHER = (
    (re.compile(r"\b(do|does|did|ca|wo|is|was|are|have|has|would|could|should)nt\b"), r"\1n't"),
    # German has "im" too.
    (re.compile(r"(?:^|(?<=and )|(?<=but )|(?<=[.,] ))im\b|\bim(?= (?:so|not|\w+ing)\b)"), "i'm"),
    (re.compile(r"\bj'?(?=(?:[cdfmprstv][aeiouér]\w*)\b)"), "je "),
    (re.compile(r"\bj(?=(?:ai|en|y|aime\w*|arrive|avais|etais|étais|ose|espere|arrete)\b)"), "j'"),
)
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_WORD = re.compile(r"[^\W\d_]{2}|\bi\b")
_BREAK = re.compile(
    r"[.!?;\n]+(?:\s|$)|\n|,\s|\s(?=(?:btw|anyway|also|but|aber|übrigens|außerdem|mais|sinon)\s)"
    r"|(?<=\d)\s(?=(?:and|und|et)\s[^\W\d])"
)


def tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:MAX_LENGTH])[:MAX_LENGTH].lower()
    text = _STRETCHED.sub(r"\1", text.replace("\u2019", "'"))
    for pattern, apart in _RUN_TOGETHER:
        text = pattern.sub(apart, text)
    return _LETTERS.sub(lambda word: _IN_FULL.get(word[0], word[0]), text)


def count_words(text: str) -> int:
    return sum(bool(_WORD.search(part)) for part in text.split())


def passages(text: str) -> list[str]:
    """Of tidied text: the whole if it is short, and its clauses. Bare mathematics has none."""
    found = [text] if 1 < count_words(text) <= MAX_WORDS else []
    for clause in _BREAK.split(text):
        words = clause.split()
        for start in range(0, max(1, len(words) - _OVERLAP), MAX_WORDS - _OVERLAP):
            passage = " ".join(words[start : start + MAX_WORDS])
            if _LEAST_IN_A_CLAUSE <= count_words(passage) < count_words(text):
                found.append(passage)
    return list(dict.fromkeys(" ".join(passage.split()) for passage in found))


def read_together(earlier: str, text: str) -> str:
    """One passage of two tidied messages, or none. A long message says enough by itself."""
    if not (count_words(earlier) and 0 < count_words(text) <= MAX_WORDS // 2):
        return ""
    return " ".join([*earlier.split()[-MAX_WORDS // 2 :], *text.split()[:MAX_WORDS]])
