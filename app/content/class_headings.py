"""What the header, title and footer of a class list say, in English, French and German."""

import re
import unicodedata
from typing import Literal

Heading = Literal["name", "first", "last", "pupil", "class", "group", "other"]

_PUPIL = r"(?:student|pupil|learner|child|kind|participant|eleve|etudiante?|schueler|schuler|sus)"
_PUPILS = rf"{_PUPIL}(?:s|in|innen|ren|er)?"
_FIRST = r"(?:(?:first|given|fore|christian)names?|first|vornamen?|rufname|prenoms?)"
_LAST = r"(?:(?:last|family|sur)names?|last|nachnamen?|familienname|nom(?:defamille|dusage))"
_NAME = r"(?:names?|namen|noms?)"
_ANY_NAME = rf"(?:{_FIRST}|{_LAST}|{_NAME})"
_HEADINGS: dict[Heading, str] = {
    "first": _FIRST,
    "last": _LAST,
    "name": rf"(?:full|display|voller|vollstandiger)?{_NAME}(?:complet)?"
    rf"|(?:{_ANY_NAME}|vor)(?:and|et|und)?{_ANY_NAME}",
    "pupil": rf"{_PUPILS}(?:und{_PUPILS})?|teilnehmer(?:in|innen)?|lernender?",
    "class": r"(?:class(?:es?)?|klassen?|form|homeroom|division|reg)(?:name|group)?|nomdelaclasse",
    "group": r"(?:tutor|teaching|lern)?(?:groupe?|gruppe)|section|set|kurs",
    "other": r"id|no|nr|number|nummer|numero|code|e?mail(?:address|adresse)?|courriel|username"
    r"|dob|dateofbirth|birth(?:date|day)|geburts(?:datum|tag)|datedenaissance|age|alter|gender"
    r"|sexe?|geschlecht|grade|score|notes?|date|datum|teacher|comments?",
}
# As in "Student's name", "Nom de l'élève" and "Name des Schülers".
_WHOSE = re.compile(rf"^(?:{_PUPILS}|legal)|(?:of|ofthe|del|des|der|du)?{_PUPILS}$")
_TITLE = re.compile(
    r"[:#]|\b(?:class|classe|klasse|klassenliste|namensliste|schulerliste|roster|register|school"
    r"|\w*schule|ecole|college|lycee|gymnasium|academy|teacher|maths?|mathe\w*|year \d+|grade \d+"
    r"|period \d|students|pupils|eleves|export\w*|report|generated|confidential|list of|liste"
    r"|name list|table \d|mrs?|frau|herr|mme|(?:19|20)\d\d)\b|^\d\d? ?[a-z]$|^\d(?:e|eme)\b"
)
_FOOTER = re.compile(
    r"\W*(?:(?:(?:grand |sub)?totals?|summe|gesamt\w*|insgesamt|anzahl|effectif|count|sum|average"
    r"|moyenne|durchschnitt|number of|nombre d\w*)(?: ?[:=(].*|\W*|\W+\d.*| .*\b"
    + _PUPILS
    + r"\b.*)"
    r"|\d+ (?:" + _PUPILS + r"|rows?|records?)\b.*|(?:page|seite) \d.*"
    r"|(?:printed|generated|exported|created|gedruckt|erstellt|imprime|edite|end of)\b.*"
    r"|(?:source|quelle|stand|notes?|date|datum) ?:.*)"
)
_SECTION = re.compile(r"(?:class|classe|klasse|group|groupe|gruppe|year) ?:? ?\d.{0,8}|#+ .*")


def heading(cell: str) -> Heading | None:
    if len(cell) > 50:
        return None
    # A digit stays, so that "Student 1" is a pupil.
    key = re.sub(r"\(\D*\)|[\W_]", "", _folded(cell))
    for candidate in (key, _WHOSE.sub("", key)):
        for kind, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, candidate):
                return kind
    return None


def is_title(cell: str) -> bool:
    return bool(_TITLE.search(_folded(cell[:200])))


def is_footer(cell: str) -> bool:
    return bool(_FOOTER.fullmatch(_folded(cell[:200])))


def is_section(cell: str) -> bool:
    return bool(_SECTION.fullmatch(_folded(cell[:200])))


def _folded(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
