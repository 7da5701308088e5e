"""The method of Puech et al. (2025). Start with `turn.py`, which joins its three steps:

trace.py    which features hold of the student's message
select.py   which intents follow, by the strategy's graph (or selector.py, by a model)
steer.py    the prompt that carries those intents to the model

The features and intents are in vocabulary.yaml, and the graphs in strategies/. tutor.py holds what
the conditions V1 to V4 vary, and record.py what a turn leaves behind.

The rest is not in the paper. reply.py streams the reply, which early.py may begin on a guess, and
guard.py may hold back if giveaway/ finds that it tells too much. fast/ traces with no model.
check.py warns a strategy's author.
"""
