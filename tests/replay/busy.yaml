# Keeps the recorded cores busy. Their clocks wrap after half an hour, and they restart later.
duration: 4h
nara: { governor: false, invite_every: 20m }
nodes:
  - { name: pet, at: [400, 400], board: t1000-e, uptime: 4293167s }
  - { name: crowd, count: 90, area: [800, 800], players_percent: 10 }
events:
  - { at: 3h, nodes: pet, do: reboot }
