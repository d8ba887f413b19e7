# Ten owners play with the governor off, among fifty who do not play. What can the fifty do?
name: Bystanders
duration: 12h
propagation: { model: log-distance }
nodes:
  - { name: player, count: 10, area: 3130, nara: { governor: false } }
  - { name: bystander, count: 50, area: 3130, game: none }
sweep:
  nodes.bystander.radio.rebroadcast: [ALL, CORE_PORTNUMS_ONLY, LOCAL_ONLY, KNOWN_ONLY, NONE]
  seeds: 6
