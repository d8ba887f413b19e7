# Two Wireless Papers side by side. The prototype's pace is a battle every two minutes.
name: E-ink
duration: 12h
nodes:
  - { name: reader, count: 2, area: 200m, board: wireless-paper }
sweep:
  defaults.power_saving: [false, true]
  nara:
    - "{governor: true}"
    - "{governor: false, invite_every: 4m, reinvite_after: 1m, low_battery_percent: 0}"
  nara.screen: [quiet, prototype]
  seeds: 6
