# A Heltec V3 as a ROUTER, which sleeps between frames, among players who all hear each other.
name: Sleeping router
duration: 12h
propagation: { model: log-distance }
nodes:
  - { name: resident, count: 20, area: 600m }
  - { name: mast, at: [300, 300], role: ROUTER, board: heltec-v3 }
sweep:
  nodes.resident.count: [6, 12, 20, 30, 50]
  seeds: 6
