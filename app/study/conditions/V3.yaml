name: V3
description: One constant intent, with no tracer.
intents_from: graph
strategy: constant
tracer: none
