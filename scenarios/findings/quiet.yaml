# Does the governor leave a quiet mesh its battles? Ten nodes, from close together to barely linked.
name: Quiet
duration: 24h
propagation: { model: log-distance }
nodes:
  - { name: resident, count: 10, area: 200m }
sweep:
  nodes.resident.area: [200m, 1km, 2km, 3km, 4km]
  nara.governor: [true, false]
  seeds: 32
