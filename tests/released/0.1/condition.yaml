format: 1
name: ours
description: One constant intent, with no tracer.
strategy: constant
tracer: none
