"""A question of each kind, and a questionnaire with a subscale."""

GUIDE = "Give 2 points for cancelling."
ROOT = {"id": "root", "text": "Solve $x^2 = 9$.", "answer": ["3", "-3"], "subscale": "procedural"}
ONE = {"id": "one", "text": "Which is least?", "answer": "$\\frac{1}{8}$", "shuffle": True}
ONE |= {"options": ["$\\frac{1}{8}$", "**half**", "- 3 + 4", "<b>all</b>"]}
EVEN = {"id": "even", "text": "Which are even?", "answer": ["two", "four"], "shuffle": True}
EVEN |= {"options": ["two", "three", "four", "five", "seven"], "subscale": "procedural"}
WHY = {"id": "why", "text": "Why square?", "open": GUIDE, "points": 2.5, "subscale": "conceptual"}
EVERY_KIND = [ROOT, ONE, EVEN, WHY]
QUIZ = {"id": "quiz", "test": EVERY_KIND, "minutes": 10}

KEEN = {"id": "keen", "text": "I was keen.", "scale": ["No", "Partly", "Yes"], "subscale": "liking"}
BORED = KEEN | {"id": "bored", "text": "I was bored.", "reversed": True}
ASK = {"id": "ask", "questionnaire": [KEEN, BORED]}
