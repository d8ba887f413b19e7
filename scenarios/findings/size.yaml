# Everyone plays, in meshes that are as dense as the town's. The largest is the town.
name: Size
duration: 12h
propagation: { model: log-distance }
nodes:
  - { name: resident, count: 100, area: 4041 }
sweep:
  nodes.resident:
    - "{count: 5, area: 904}"
    - "{count: 10, area: 1278}"
    - "{count: 15, area: 1565}"
    - "{count: 20, area: 1807}"
    - "{count: 30, area: 2214}"
    - "{count: 50, area: 2858}"
    - "{count: 100, area: 4041}"
    - "{count: 300, area: 7000}"
  nara.governor: [true, false]
  seeds: 6
