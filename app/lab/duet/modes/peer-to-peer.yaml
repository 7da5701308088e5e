name: peer-to-peer
description: two equals share their steps, and check each other's
roles:
  peer:
    prompt: |
      You solve a mathematics problem together with a partner, as equals. Share your steps and your intermediate results. Check your partner's by working them out yourself, say where you differ, and build on what holds.
order:
  - [first as peer, second as peer]
