"""Dress known values in units, words and notations, and count how each is marked.

python -m benchmarks.dressed_answers [SEED]

One model wrote these patterns and the rules for marking. No real student's answer is among them.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from app.maths.marking import is_right

LANGUAGES = ("en", "fr", "de")
# For each kind of measure, each unit's size, and its spellings: symbols, then by language.
UNITS: dict[str, list[tuple[Fraction, str, str, str, str]]] = {
    "length": [
        (Fraction(1), "m", "metres/meters", "mètres", "Meter"),
        (Fraction(1, 100), "cm/CM", "centimetres", "centimètres", "Zentimeter"),
        (Fraction(1, 1000), "mm", "millimetres", "millimètres", "Millimeter"),
        (Fraction(1000), "km/Km", "kilometres", "kilomètres", "Kilometer"),
    ],
    "area": [
        (Fraction(1), "m²/m2/m^2", "square metres/sq m", "mètres carrés", "Quadratmeter/qm"),
        (Fraction(1, 10**4), "cm²/cm2/cm^2", "cm squared", "cm carrés", "Quadratzentimeter"),
    ],
    "volume": [
        (Fraction(1), "L/l/dm³", "litres", "litres", "Liter"),
        (Fraction(1, 1000), "ml/mL/cm3", "cm cubed", "centimètres cubes", "Kubikzentimeter"),
    ],
    "mass": [
        (Fraction(1), "g", "grams", "grammes", "Gramm"),
        (Fraction(1000), "kg/Kg", "kilos/kilograms", "kilos", "Kilo/Kilogramm"),
    ],
    "time": [
        (Fraction(60), "min", "minutes/mins", "minutes", "Minuten/Min."),
        (Fraction(1), "s/sec", "seconds", "secondes", "Sekunden"),
    ],
    "energy": [
        (Fraction(1), "J", "joules", "joules", "Joule"),
        (Fraction(1000), "kJ/kj", "kilojoules", "kilojoules", "Kilojoule"),
    ],
    "money": [
        (Fraction(1), "€/EUR", "euros", "euros", "Euro"),
        (Fraction(1, 100), "ct", "cents", "centimes", "Cent"),
    ],
}
THINGS = {
    "en": "apples/goals/more apples/students/tickets/squares/marbles/points/cows/bottles/times",
    "fr": "pommes/buts/élèves/billets/carreaux/billes/points/vaches/bouteilles/fois/gâteaux",
    "de": "Äpfel/Tore/Schüler/Karten/Beutel/Murmeln/Punkte/Kühe/Flaschen/Stück/Brötchen",
}
SENTENCES = {
    "en": "x = {}/The answer is {}./it's {}/about {}/I think {}/Answer: {}/She has {}/{}?/so {}",
    "fr": "x = {}/La réponse est {}./c'est {}/environ {}/il y a {}/Réponse : {}/ça fait {}/donc {}",
    "de": "x = {}/Die Antwort ist {}./es sind {}/ungefähr {}/ca. {}/Antwort: {}/Sie hat {}/also {}",
}
MINUS = {"en": "minus /negative /neg ", "fr": "moins ", "de": "minus /negativ "}
SMALL = {
    "en": "two/three/four/five/six/seven/eight/nine/ten/eleven/twelve",
    "fr": "deux/trois/quatre/cinq/six/sept/huit/neuf/dix/onze/douze",
    "de": "zwei/drei/vier/fünf/sechs/sieben/acht/neun/zehn/elf/zwölf",
}
# Each says that the value is not the number in it. Some are misspelt.
CHANGED = {
    "en": "negitive {}/{} milion/{} sqaured/root {}/not {}/under {}/{} thousnd/{} and a bit/ln {}",
    "fr": "pas {}/{} milions/racine de {}/plus de {}/{} au carre/l'opposé de {}/{} dixiemes",
    "de": "nicht {}/{} Milionen/Wurzel {}/mehr als {}/{} Tsd/{} zum Quadrat/Kehrwert von {}",
}


@dataclass(frozen=True)
class Dressed:
    typed: str
    key: str
    language: str
    is_right: bool


def dressed_answers(seed: int, count: int) -> Iterator[Dressed]:
    """Half are right. One in 25 is changed by a word, so that no mark but "right" is a mistake."""
    chance = random.Random(seed)
    for _ in range(count):
        yield _Dresser(chance, chance.choice(LANGUAGES)).answer()


@dataclass(frozen=True)
class _Dresser:
    chance: random.Random
    language: str

    def pick(self, choices: str) -> str:
        return self.chance.choice(choices.split("/"))

    def answer(self) -> Dressed:
        chance = self.chance
        value = Fraction(chance.randint(2, chance.choice((12, 99, 999, 99_999))))
        value *= chance.choice((1, 1, 1, -1)) * Fraction(1, chance.choice((1, 1, 1, 2, 4, 10, 100)))
        if chance.random() < 0.04:
            value = Fraction(chance.randint(2, 99))
            typed = self.pick(CHANGED[self.language]).format(value)
            return Dressed(typed, str(value), self.language, is_right=False)
        own = value
        if chance.random() < 0.5:
            own = chance.choice((value + 1, value - Fraction(1, 2), value * 2, value * 10, -value))
        key, typed, is_same_measure = self.with_units(value, own)
        if chance.random() < 0.4:
            typed = self.pick(SENTENCES[self.language]).format(typed)
        return Dressed(typed, key, self.language, own == value and is_same_measure)

    def with_units(self, value: Fraction, own: Fraction) -> tuple[str, str, bool]:
        chance, key = self.chance, _decimal(value)
        measure, other = chance.sample(sorted(UNITS), 2)
        keys_unit, unit = chance.choice(UNITS[measure]), chance.choice(UNITS[measure])
        key_with_unit = f"{key} {keys_unit[1].split('/')[0]}"
        match chance.choice(("bare", "thing", "unit", "key's unit", "converted", "other")):
            case "bare":
                return key, self.number(own), True
            case "thing":
                return key, f"{self.number(own)} {self.pick(THINGS[self.language])}", True
            case "unit":
                return key, self.measured(own, unit), True
            case "key's unit":
                return key_with_unit, self.number(own), True
            case "converted":
                return key_with_unit, self.measured(own * keys_unit[0] / unit[0], unit), True
        return key_with_unit, self.measured(own, chance.choice(UNITS[other])), False

    def measured(self, value: Fraction, unit: tuple[Fraction, str, str, str, str]) -> str:
        number = self.number(value)
        if self.chance.random() < 0.4:
            return f"{number} {self.pick(unit[2:][LANGUAGES.index(self.language)])}"
        space = self.pick("/ ") if number[-1].isdigit() else " "
        return f"{number}{space}{self.pick(unit[1])}"

    def number(self, value: Fraction) -> str:
        size, language = abs(value), self.language
        top, bottom = size.as_integer_ratio()
        ways = [f"{top * 2}/{bottom * 2}", rf"$\frac{{{top}}}{{{bottom}}}$"]
        if Fraction(digits := _decimal(size)) == size:
            whole, point, decimals = digits.partition(".")
            point = point and ("." if language == "en" else ",")
            group = self.pick({"en": ",/ ", "fr": " /\u202f", "de": "./ /'"}[language])
            grouped = f"{int(whole):,}".replace(",", group)
            ways += [whole + point + decimals] * 4 + [grouped + point + decimals] * 2
        if top > bottom and 1 < bottom < 20:
            whole_part, rest = divmod(top, bottom)
            ways += [f"{whole_part} {rest}/{bottom}", rf"${whole_part}\frac{{{rest}}}{{{bottom}}}$"]
        if bottom == 1 and 2 <= top <= 12:
            ways += [SMALL[language].split("/")[top - 2], f"√{top * top}"]
        sign = self.pick(f"-/-/\u2212/\u2013/{MINUS[language]}") if value < 0 else ""
        return sign + self.chance.choice(ways)


def _decimal(value: Fraction) -> str:
    return f"{float(value):.9f}".rstrip("0").rstrip(".")


def main() -> None:
    counts: Counter[tuple[str, str]] = Counter()
    for answer in dressed_answers(int(sys.argv[1]) if sys.argv[1:] else 0, 30_000):
        mark = is_right(answer.typed, answer.key, language=answer.language)
        kind = "a person" if mark is None else "rightly" if mark == answer.is_right else "wrongly"
        counts[answer.language, kind] += 1
        if kind == "wrongly":
            print(answer, file=sys.stderr)
    for language in LANGUAGES:
        total = sum(count for (own, _), count in counts.items() if own == language)
        print(
            f"{language}: {total:,} answers, {counts[language, 'wrongly']} marked the wrong way, "
            f"{counts[language, 'a person'] / total:.1%} for a person"
        )


if __name__ == "__main__":
    main()
