# Two boards that battle all day with the full search. One has a cheat that leaves battles alone, only
# so that the `cheats` metrics count its results.
name: Speed
duration: 12h
radio: { region: US }
traffic: { background: false, text_every: never }
defaults: { power: usb }
nara: { governor: false, invite_every: 3m, reinvite_after: 1m, online_within: 2d }
nodes:
  - { name: usual, at: [0, 0], hashes_per_s: 10000 }
  - { name: other, at: [100, 0], cheat: false-shot }
sweep:
  nodes.other.hashes_per_s: [250, 500, 1000, 5000, 100000]
  seeds: 12
