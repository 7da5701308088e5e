name: V1
description: "The full method: a tracer, and the Productive Failure graph."
intents_from: graph
strategy: productive-failure
tracer: full
