# A node that has lost its state says hello. Of 29 who hear it, a few should answer.
duration: 1h
warm_up: 0s
traffic: { text_every: never }
nara: { zero_bits: 8, max_tries: 390, hello_repeats: 1 }
nodes:
  - { name: newcomer, at: [150, 150] }
  - { count: 29, area: 300m }
events:
  - { at: 10m, nodes: newcomer, do: wipe }
expect:
  nara.message.hello_answer.count: [">= 1", "<= 10"]
