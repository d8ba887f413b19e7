# A small mesh in which everyone plays on the same board.
name: Boards
duration: 12h
propagation: { model: log-distance }
nodes:
  - { name: resident, count: 30, area: 2214 }
sweep:
  defaults.board: [heltec-v3, wireless-paper, t-beam, rak4631, t114, t-echo, t1000-e]
  nara.governor: [true, false]
  seeds: 5
