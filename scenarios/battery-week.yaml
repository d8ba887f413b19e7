# Two of every board, never recharged. nodes.csv gives each one's life and where its charge went.
name: A week on batteries
duration: 7d
defaults: { power: battery }
nodes:
  - { name: heltec, count: 2, area: 1km, board: heltec-v3 }
  - { name: paper, count: 2, area: 1km, board: wireless-paper }
  - { name: beam, count: 2, area: 1km, board: t-beam }
  - { name: rak, count: 2, area: 1km, board: rak4631 }
  - { name: echo, count: 2, area: 1km, board: t-echo }
  - { name: t114, count: 2, area: 1km, board: t114 }
  - { name: card, count: 2, area: 1km, board: t1000-e }
expect:
  battery.ran_out: "== 10" # All but the RAK4631 and the T114.
  nara.battles_finished: "> 150"
  cost.battery_percent: "< 2"
  cost.battery_worst_percent: "< 2"
