"""The method of Puech et al. (2025). Start with `turn.py`, which joins its three steps:

trace.py    which features hold of the student's message
select.py   which intents follow, by the strategy's graph (or selector.py, by a model)
steer.py    the prompt that carries those intents to the model

guard.py may then hold the reply back, if giveaway/ finds that it tells too much.
"""
