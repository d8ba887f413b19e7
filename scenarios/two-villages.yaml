# Two villages that hear each other only through a ROUTER. It drops the port 258 packets that it can
# read, so no hello crosses; it cannot read direct messages, so battles do.
name: Two villages
duration: 24h
nodes:
  - { name: east, count: 6, at: [4km, 0], radius: 300m }
  - { name: west, count: 6, at: [-4km, 0], radius: 300m }
  - { name: mast, at: [0, 0], height: 40m, role: ROUTER, board: rak4631, power: solar }
links:
  - { from: east, to: west, cut: true, both_ways: true }
  - { from: mast, to: [east, west], loss_db: 135, both_ways: true }
expect:
  nara.battles_finished: "> 60" # Inside the villages, 12 nodes with 5 neighbours each allow 60.
  cost.utilization_points: "<= 2"
  cost.worst_node_points: "<= 4"
  cost.battery_percent: "< 2"
  cost.battery_worst_percent: "> 1" # The frugal mast pays most, and does not even play.
