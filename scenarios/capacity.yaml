# How many players can a mesh of this size carry, with and without the governor?
#   narasim sweep scenarios/capacity.yaml
# For your own mesh, add --nodes FILE. A point is carried if it meets `expect`.
name: Capacity
duration: 12h
propagation: { model: log-distance, exponent: 3.5, loss_at_1km_db: 153.5, shadowing_db: 6 }
nodes:
  - { name: resident, count: 100, area: [4km, 4km] }
sweep:
  defaults.players_percent: [2, 5, 10, 15, 25, 50, 75, 100]
  nara.governor: [true, false]
  seeds: 5
expect:
  cost.utilization_points: "<= 2"
  cost.reach_points: "<= 2"
