"""Find where a reply gives the answer, or a step to it, away. Start with `detect.py`:

key.py        what a problem's solution holds that a reply could give away
sentences.py  a text's sentences, with their values and formulas (values.py) and terms (terms.py)
by_value.py   a result, however it is written
by_name.py    an answer that is a name, such as the most consistent player's
by_words.py   a step of the rubric, told in words
"""
