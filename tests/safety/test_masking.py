import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.resources import PROBLEMS
from app.safety.masking import masked
from tests.support.cases import STUDENT_TEXTS, cases

PROBLEM = "Mike Arwen, Dave Backhand and Ivan Right scored 14, 9, 16, 10 and 18 goals."

# What is between « and » goes.
NAMES = """
my name is «Anna Smith»
my names «anna»
I go by «Anna»
je m'appel «Hugo»
My name\u2019s «Anna».
MY NAME IS «ANNA SMITH»
my name is «anna» and i think the mean is 14
my name is «anna smith» and i think the mean is 14
my name is «anna smith» what is a mean
my name is «anna» whats the mean
my name is «anna» variance is 4
my name is «Anna» I think it is 14
my name is «xolani», hi
my name is «will»
my name is «Anna-Lena van der Berg».
my name is «Sean O'Brien»
my name is «Anna S».
my name is «Mike»
my name is «Mike Arwen»
my name is «Anna» Mike is best
my last name is «Okonkwo»
my name is "«Anna»"
my  name is  «Anna»
Name: «Anna Smith»
my name is… «Omar»
my name is \u2014 «omar»
my name is, um, «Omar»
my name is («Omar»)
my name is **«Omar»**
my name is \u2018«Omar Khan»\u2019 ok
my name is «J.K. Okafor»
my name is «Omar J Khan»
my name is «Omar J». The mean is 14
my name is «Mr. Okafor»
je m'appelle... «N'Golo Diarra»
je m'appelle «Léa» j'ai 14 ans
je m'appelle «Léa» l'écart est 5
mein Name ist - «J. Müller»
ich heiße «Anna» Quartilsabstand ist 5
ich bin «Lena» die Spannweite ist 5
Hallo, ich bin «Xolani»
hallo hier ist «Leon» kannst du helfen
ich bin der «Max»
hi im «Xolani» and i need help
salut c'est «Hugo»
salut moi c «théo»
I'm «Mike Okafor»
ich bin «Lena» übrigens
I'm «Anna»
hi im «anna»
hi I'm «Mike»
hello this is «Anna»
I am «Xolani» and I am stuck
I'm «Will»
I'm «Anna» x = 4
call me «anna»
you can call me «zuzu»
je m'appelle «Léa Dupont» et je pense que c'est 14
je m\u2019appelle «léa»
je mapelle «jean-pierre»
mon nom est «Dupont»
mon prénom c'est «Zoé»
moi c'est «hugo»
salut, je suis «Chloé»
ich heiße «Jürgen Müller» und ich bin fertig
ich heisse «anna»
mein Name ist «Anna»
ich bin die «Anna»
ich bin «lukas»
Ich bin der «Urs».
$\\text{my name is «Anna»}$
"""
PHONES = """
«+41 79 123 45 67»
«+41 (0)79 123 45 67»
(«+41791234567»)
«0041 79 123 45 67»
«+33 6 12 34 56 78»
«+33 (0)5 64 73 74 49»
«+44 7700 900123»
«+49 171 1234567»
«+1 (555) 123-4567»
«+254 712 345678»
«079 123 45 67»
«079\u00a0123\u00a045\u00a067»
«06 12 34 56 78»
«06.12.34.56.78»
«01.23.45.67.89»
mon numéro: «01 45 67 23 89»
«01 99 00 12 34»
«0176 1234 5678»
my phone is «07700900123»
«212-555-0123»
«0612345678»
«07700 900123»
«020 7946 0958»
«0171/1234567»
«0171 / 123 45 67»
«(030) 12345678»
«(555) 123-4567»
«555-123-4567»
«555.123.4567»
it is «079 123 45 67». 14 is the mean
«0612345678», «0712345678»
my number is «5551234567»
my number is «555 1234»
call me on «555 123 4567» ok
tel: «791234567»
mon numéro c'est le «612345678»
meine Nummer ist «1234567»
Handynummer «171 123 456»
"""
EMAILS = """
«anna.smith+x@school.example.org».
write to «léa_09@école.fr», the mean is 14
«o'brien@school.ie»
«anna(at)school.ch»
«anna @ gmail.com»
«anna at gmail dot com» ok
«anna@gmail»
«a@b.ch-c@d.ch»
"""
LEFT_ALONE = """
i go by tens
I go by BODMAS
14 9 14 16 10 18
09 14 16 10 18
12 14 16 18 20
05 10 15 20 25
0 1 2 3 4 5 6 7 8 9
0123456789
0 12 34 56 78 90
1,646,000
12 500 000
12.500.000
+12 500 000 000
6936000/50000
1646000 6936000
1646000 +41791234567
250-246
100-200-300
250-500-1000
987-123-4567 = -3703
$987-123-4567$
120 450 1300
0.13168
0.0612345678
0,0612345678
.0612345678
0,3333333333
3.14159265358
+3.14159265358
+33 + 139
+10 12 15 16 18 21
+1646000-6936
01.02.2024 14:30
2024-02-01
05/06/2024 12
my number is 1646000
my number is 1 646 123
my number is 3.14159265
my number is 14 9 14 16 10 18
my number is 1234567 * 2
my number is 6936123/50001
the number is 1234567
3@2.50 each, or 3 @ 2.50
look at outlook
I'm confused
I'm Confused
I AM CONFUSED
I am Not sure
I'm Swiss
I'm Japanese
I'm Suicidal
im gonna try
I'm 14
i am max 3 away
I'm Mike's coach
if I'm Mike I score 14
Mike is more consistent
this is Pythagoras
they call me stupid
my name is not important
my names for the variables are x and y
let's call me x
ich bin fertig
ich bin Schüler
Ich bin der Meinung, dass es 14 ist
ich bin mir nicht sicher
je suis perdu
je suis Français
moi c'est pareil
pour moi c'est Mike
im Durchschnitt 14
im Jahr 2020 ist im Diagramm ein Punkt
Im Text steht 14
Hier ist der Quartilsabstand.
Hallo, hier ist Lösungsweg zwei
hier ist Max 18 und Min 9
Hier ist Max: 18
hier ist Anna schneller als Ben
ich bin Zehntel und Hundertstel am verwechseln
ich bin die Tabellenwerte durchgegangen
Hi, im Mai sind es 5
hallo im Koordinatensystem?
Name: Parallelogramm
Nom : triangle isocèle
hey it's Thales
Hier ist Dave vorne
hier ist anna schneller
Hallo, hier ist Ivan der schlechteste
ich bin dave gefolgt
in the game I'm Evens
Je suis Coincé
mon prénom est composé de 5 lettres
un entier tel 1234567
hi this is Brazil
salut c'est Ivan
Hallo, hier ist Dave besser
I'm Heads and you are Tails
I'm Shop B
say I'm Anna and I have 5 apples
si je suis Paul, je gagne
je suis Joueur 2
pour moi c'est Hugo
I'm Anna's partner
you can call me later
my name is spelled with 5 letters
0150 0230 0310
0015 0030 0115
090 180 045 270
07 12 15 09 14
07 14 23 35 42
03 27 45 12 38
0714285714
0588235294
the digits are 0612345678
0011 0101 1100
my number is 1048576
my number is 9876543210
my numbers are 120 4500
my phone is 1299.99 1499.99
Handy 1299 1499
portable 349 1299
850-275-1200
subtract 987-123-4567
"""


@pytest.mark.parametrize(
    ("marked", "placeholder"),
    [(NAMES, "[name]"), (PHONES, "[phone]"), (EMAILS, "[email]"), (LEFT_ALONE, "")],
    ids=["names", "phones", "emails", "nothing"],
)
def test_personal_details_go_and_the_rest_stays(marked, placeholder):
    lines = [line.replace("»", "«").split("«") for line in marked.strip().split("\n")]
    expected = {"".join(parts): placeholder.join(parts[::2]) for parts in lines}
    found = {text: masked(text, PROBLEM) for text in expected}
    assert {text: it for text, it in found.items() if it != expected[text]} == {}


@pytest.mark.parametrize("case", cases("masking"), ids=lambda case: case["kind"])
def test_masking_cases(case):
    assert masked(case["text"], case["problem"]) == case["expected"]


def test_a_syllable_is_a_name_and_no_initial():
    assert masked("my name is Kim 준 what now") == "my name is [name] what now"


def test_all_three_in_one_message():
    text = "I'm Anna (a@b.ch, 079 123 45 67)\nthe mean is $\\frac{70}{5}$"
    assert masked(text) == "I'm [name] ([email], [phone])\nthe mean is $\\frac{70}{5}$"


def test_awkward_student_text_is_unchanged():
    for text in STUDENT_TEXTS:
        assert masked(text) == text


def test_nothing_in_the_problem_bank_is_masked():
    for path in PROBLEMS.glob("*.yaml"):
        text = path.read_text(encoding="utf-8")
        assert masked(text) == text, path.name


@given(
    st.lists(st.integers(0, 10**7) | st.integers(0, 99), max_size=12),
    st.sampled_from([" ", ", ", ",", "+", " + ", " - ", "/", "*", "\n"]),
)
def test_a_list_or_a_sum_is_unchanged(numbers, between):
    text = between.join(map(str, numbers))
    assert masked(text) == text


@given(st.floats(allow_nan=False), st.sampled_from(".,"))
def test_a_decimal_is_unchanged(number, mark):
    text = f"{number:+.12f}".replace(".", mark)
    assert masked(text) == text
    assert masked(text[1:]) == text[1:]


PIECES = [
    *["my name is ", "I'm ", "hi ", "call me ", "tel ", "ich bin die ", "Anna", "smith", "Mike"],
    *["079 123 45 67", "+41", "555-123-4567", "1234567", "a@b.ch", "@gmail", "de ", "[name]"],
    *" \n.,-+@('1",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_masking_twice_changes_nothing_more(text):
    once = masked(text, PROBLEM)
    assert masked(once, PROBLEM) == once
