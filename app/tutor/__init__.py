"""The method of Puech et al. (2025). Start with `turn.py`, which joins its three steps:

trace.py    which features hold of the student's message
select.py   which intents follow, by the strategy's graph (or selector.py, by a model)
steer.py    the prompt that carries those intents to the model

The features and intents are in vocabulary.yaml, and the graphs in strategies/. tutor.py holds what
the conditions V1 to V4 vary, and record.py what a turn leaves behind.

reply.py has the model write the reply, and giveaway/ finds for the record what it gives away.

The rest is not in the paper. early_start.py may begin the reply on a guess, guard.py may hold it
back, features_first.py lets it go before the tracer has given its reason, and fast/ traces with no
model. strategies/check.py warns a strategy's author.
"""
