# The mesh that Nara is meant for: a few farms along a valley, with little else on the air.
name: Rural valley
duration: 24h
propagation: { model: rural }
nodes:
  - { name: farm, count: 12, area: [8km, 1km], height: 4m, board: rak4631 }
  - { name: ridge, at: [4km, 2km], height: 30m, role: ROUTER, board: rak4631, power: solar }
expect:
  nara.battles_per_player_day: ">= 10"
  nara.disabled_percent: "== 0"
  cost.utilization_points: "<= 2"
  cost.worst_node_points: "<= 4"
  cost.reach_points: "<= 2"
  cost.battery_percent: "< 2"
