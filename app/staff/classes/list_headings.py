"""What a class list's headings mean. No vocabulary is complete, so the user can overrule it.

Give each new heading a list in `tests/staff/classes/test_school_lists.py`.
"""

import re
import unicodedata
from typing import Literal, NamedTuple

from app.text.words import folded

Kind = Literal[
    "name", "half", "first", "infix", "last", "second last", "pupil",
    "class", "role", "status", "id", "other",
]  # fmt: skip
NAMING: tuple[Kind, ...] = ("name", "half", "first", "last", "pupil")


class Heading(NamedTuple):
    """A `half`, such as "Name", is a whole name unless a first or a last name stands beside it."""

    kind: Kind
    rank: int = 0  # Of several columns of one kind, the lowest is meant.


def folded_cell(text: str) -> str:
    """Its start is enough, and keeps the patterns quick."""
    return unicodedata.normalize("NFC", folded(text[:200]))


def _any(words: str) -> str:
    return f"(?:{'|'.join(folded_cell(word) for word in words.split())})"


PUPIL = _any(
    "student pupil learner child kind participant eleve etudiante? apprenante? schueler schuler "
    "sus alumn[oa] estudiante alun[oa] alunn[oaie] leerling uczeń öğrenci ученик учащийся "
    "学生 學生 生徒 학생"
)
PUPILS = rf"{PUPIL}(?:s|in|innen|ren|er)?"
_FIRST = _any(
    "(?:first|given|fore|christian)names? first vornamen? prenoms? voornaam roepnaam förnamn "
    "fornavn etunimi imię imiona jméno keresztnév prenume ad\u0131 имя primeironome 名 שםפרטי"
)
_LAST = _any(
    "(?:last|family|sur)names? last nachnamen? zuname familienname langname longname nomdefamille "
    "apellidos? cognome sobrenome apelido achternaam efternamn etternavn efternavn sukunimi "
    "nazwisko příjmení vezetéknév soyad\u0131? фамилия 姓 επώνυμο שםמשפחה"
)
_NAME = _any("names? namen noms? nombres? nome naam namn navn nume όνομα שם")
_WHOLE = _any(
    "姓名 名字 氏名 名前 이름 성명 фио adsoyad (?:ال)?اسم ονοματεπώνυμο họvàtên họtên "
    "nama(?:siswa|lengkap) tanulóneve"
)
_PART = rf"(?:{_FIRST}|{_LAST}|{_NAME}|vor)"
_CLASS = _any(
    "class(?:es?)? klassen? kl division clase turma klas klasa klass třída класс 班级 班級 "
    "s\u0131n\u0131f\u0131? クラス 組 학급 반 kelas clasa osztály luokka"
)
_FORM = _any("form homeroom reg registration tutorgroup stammklasse stammgruppe")
_GROUP = _any(
    "(?:teaching|lern)?(?:groupe?s?|gruppen?|grup+[oi]?s?) sections? set kurs groep period curso "
    "(?:class|course)(?:code|section) sezione şube"
)
_OF_CLASS = "(?:names?|group|form|information|bezeichnung|derattachement|actuelle)?"
_HEADINGS = {
    Heading("first"): rf"(?:premier)?{_FIRST}1?",
    Heading("first", 2): "rufname",
    Heading("infix"): "(?:tussen|voor)v(?:oegsels?)?",
    Heading("last"): rf"(?:primer)?{_LAST}(?:1|paterno)?",
    Heading("last", 2): "nomdusage",
    Heading("last", 3): "nomdenaissance",
    Heading("second last"): "segundoapellido|apellido(?:2|materno)",
    Heading("half", 1): _NAME,
    Heading("name"): rf"(?:full|display|voller|vollstandiger|anzeige)?{_NAME}(?:complet[oa]?)?"
    rf"|{_PART}(?:and|et|und|en|och|og|[ayei])?{_PART}(?:middle(?:name)?|mi)?|{_WHOLE}",
    Heading("pupil"): rf"{PUPILS}(?:und{PUPILS})?|teilnehmer(?:in|innen)?|lernender?",
    Heading("class"): rf"(?:nomdela|libelle|current|aktuelle)?{_CLASS}{_OF_CLASS}",
    Heading("class", 1): rf"{_FORM}{_OF_CLASS}|codestructure",
    Heading("class", 2): rf"{_GROUP}{_OF_CLASS}",
    Heading("role"): r"(?:user|course)?(?:rol+en?|roles?|type?)|profile?|orgunitpath|fonction",
    Heading("status"): r"(?:enroll?ment)?(?:status|statut)",
    Heading("id"): r"(?:sis|unique|sourced)?(?:user|login)?id(?:number)?|no|nr|number|nummer|numero"
    r"|e?mail(?:address|adresse)?|(?:adresse(?:de)?)?(?:courriel|email)|username|benutzername"
    r"|identifiant\w*|kurzname",
    Heading("other"): r"code|dob|dateofbirth|birth(?:date|day)|geburts(?:datum|tag|name)"
    r"|date(?:de)?naissance|age|alter|gender|sexe?|geschlecht|grade(?:level)?|year(?:group)?|level"
    r"|niveau|score|marks?|notes?|date|datum|teacher|comments?|seat|room|raum|salle"
    r"|middlenames?|(?:deuxieme|troisieme)prenom|prenom[23]|boys|girls",
}
# As in "Student's name", "Nom de l'élève" and "Name des Schülers".
_WHOSE = re.compile(rf"^{PUPILS}(?!urname)|^{PUPIL}|(?:of|ofthe|del|des|der|du|do)?{PUPILS}$")
_VERSIONS = {2: re.compile("^(?:preferred|chosen)|usuel$"), 3: re.compile("^(?:legal|official)")}
_SOMEONE_ELSES = re.compile(
    r"\b(?:parent|guardian|mother|father|contact|teacher|eltern|mutter|vater|erziehungs|lehrer"
    r"|responsable|professeur)\w*\b.*\b(?:name|nom)|\(.*\b(?:parent|guardian|teacher|eltern|resp)"
)
_SPEAKS_OF_NAMES = re.compile(r"name|nom|naam|known as")


def heading(cell: str) -> Heading | None:
    if len(cell) > 60:
        return None
    if _SOMEONE_ELSES.search(text := folded_cell(cell)):
        return Heading("other")
    # A digit stays, so that "Student 1" is a pupil.
    key = re.sub(r"\(\D*\)|\[\D*\]|[\W_]", "", text)
    for candidate in (key, _WHOSE.sub("", key)):
        if found := _known(candidate):
            return found
        for rank, version in _VERSIONS.items():
            if (found := _known(version.sub("", candidate))) and found.kind in NAMING:
                if found.kind != "half":
                    return Heading(found.kind, rank)
                # "Preferred name" is often a first name alone, so "Legal name" goes before it.
                return Heading("name", 4 if rank == 2 else rank)
    return None


def kind_of(cell: str) -> Kind | None:
    return found.kind if (found := heading(cell)) else None


def speaks_of_names(cell: str) -> bool:
    return bool(_SPEAKS_OF_NAMES.search(folded_cell(cell)))


def _known(key: str) -> Heading | None:
    return next((found for found, words in _HEADINGS.items() if re.fullmatch(words, key)), None)
