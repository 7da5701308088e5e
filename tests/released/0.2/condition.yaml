format: 1
name: ours
strategy: constant
tracer: none
