# Ten players on ESP32 boards with power saving on, in a mesh so quiet that they mostly sleep.
name: Sleep
duration: 12h
propagation: { model: log-distance }
defaults: { power_saving: true }
nodes:
  - { name: resident, count: 10, area: 1278 }
sweep:
  defaults.board: [heltec-v3, wireless-paper, t-beam]
  start: [settled, cold]
  defaults.wake_for: [60s, 10s]
  seeds: 8
