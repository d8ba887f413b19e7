# Small enough for hundreds of comparisons: see compare-alarms.
duration: 4h
warm_up: 1h
traffic: { text_every: 1h }
nara: { zero_bits: 12 } # Hashing would take most of the time.
nodes:
  - { name: player, count: 12, area: [2km, 2km] }
