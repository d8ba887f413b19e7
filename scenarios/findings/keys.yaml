# The town, with node databases that hold a quarter, two thirds or all of it.
name: Keys
duration: 4h
propagation: { model: log-distance }
nodes:
  - { name: resident, count: 300, area: 7km }
sweep:
  defaults.node_db_capacity: [80, 200, 300]
  nara.governor: [true, false]
  seeds: 4
