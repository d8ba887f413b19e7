# After a day's play one node loses its state, and then has a day to get its points back.
name: Recovery
duration: 48h
propagation: { model: log-distance }
nodes:
  - { name: unlucky, at: [300, 300] }
  - { name: resident, count: 9, area: 600m }
  - { name: gateway, count: 0, at: [350, 300], game: gateway, power: usb }
events:
  - { at: 24h, nodes: unlucky, do: wipe }
sweep:
  nodes.gateway.count: [0, 1]
  events.1.do: [wipe, factory-reset]
  seeds: 6
