# One player invites more nodes than its table of 100 opponents holds.
duration: 30m
traffic: { background: false, text_every: never }
radio: { region: US, preset: SHORT_FAST, hop_limit: 0 }
nara: { governor: false, invite_every: 5s, silence_timeout: 2s }
nodes:
  - { name: player, at: [50, 50], node_db_capacity: 200 }
  - { count: 130, area: 100m, game: none, node_db_capacity: 2 }
events:
  - { at: 0s, nodes: player, do: wipe } # A settled node has invited them all already.
expect:
  nara.invites_sent: 130
  nara.event.opponent_evicted: 30
