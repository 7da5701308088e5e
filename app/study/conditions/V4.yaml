name: V4
description: A tracer, and a model that picks the intents in place of the graph.
intents_from: model
strategy: productive-failure
tracer: full
