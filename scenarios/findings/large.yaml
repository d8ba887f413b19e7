# The governor in the largest meshes: spread as in the town, or in one field.
name: Large
duration: 4h
propagation: { model: log-distance }
nodes:
  - { name: resident, count: 300, area: 200 }
sweep:
  nodes.resident:
    - "{count: 1000, area: 12780}"
    - "{count: 300, area: 200}"
    - "{count: 1000, area: 200}"
  seeds: 3
