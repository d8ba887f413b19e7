# Two towns with no radio path between them, each with a game node and a gateway. They end with one
# Shrine and one leaderboard, although a backhaul fails for eight hours. A player who loses
# everything, even the keys that its opponents know it by, recovers through its gateway.
name: Two towns
duration: 3d
nara: { challenge_every: 4h }
nodes:
  - { name: north-shrine, at: [400m, 500m], height: 6m, game: game-node, board: rak4631, power: battery }
  - { name: north-gateway, at: [700m, 500m], height: 10m, game: gateway, power: usb }
  - { name: unlucky, at: [600m, 300m] }
  - { name: northerner, count: 20, area: [1km, 1km] }
  - { name: south-shrine, at: [100.4km, 500m], height: 6m, game: game-node, board: rak4631, power: battery }
  - { name: south-gateway, at: [100.7km, 500m], height: 10m, game: gateway, power: usb, backhaul_latency: 2s }
  - { name: southerner, count: 20, at: [100.5km, 500m], radius: 500m }
events:
  - { at: 20h, nodes: south-gateway, do: backhaul-down }
  - { at: 28h, nodes: south-gateway, do: backhaul-up }
  - { at: 48h, nodes: unlucky, do: factory-reset }
  - { at: 66h, nodes: [unlucky, northerner, southerner], do: power-off } # The Shrines catch up.
expect:
  links.pieces: ">= 2"
  puzzle.shrine_entries: ">= 30"
  sync.agreement_percent: ">= 100"
  sync.leaderboard_players: ">= 41"
  nara.event.total_recovered: ">= 1"
  nara.points_recovered: ">= 50"
  cost.utilization_points: "<= 2"
  cost.worst_node_points: "<= 4"
