# Everyone plays, and everyone hears everyone.
name: Field
duration: 12h
propagation: { model: log-distance }
nodes:
  - { name: resident, count: 10, area: 200m }
sweep:
  nodes.resident.count: [5, 10, 15, 20, 30, 50, 100]
  nara.governor: [true, false]
  seeds: 4
