# The usual size of commands.c. Short searches keep hashing from hiding the commands' own work.
duration: 3h
warm_up: 0
propagation: { model: log-distance, exponent: 3.5, loss_at_1km_db: 153.5, shadowing_db: 6 }
nara: { zero_bits: 10 }
nodes:
  - { name: resident, count: 100, area: 4km }
