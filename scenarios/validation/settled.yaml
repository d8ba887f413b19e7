# A mesh with more nodes than a database holds, so that keys are evicted and intervals scale. Its
# settled start is compared with the same mesh run for days from cold: see docs/validation.md.
name: Settled start
duration: 6h
propagation: { model: log-distance, exponent: 3.5, loss_at_1km_db: 153.5 }
defaults: { game: none, board: rak4631 }
nodes:
  - { name: resident, count: 120, area: [5km, 5km] }
expect:
  nodes.known_mean: "== 79" # The nRF52's 80, less the node itself.
