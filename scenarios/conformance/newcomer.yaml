# A new radio joins three that know each other, and trades direct texts with them. Its region is set
# before it boots, so it does not lose its first NodeInfo as one that is fresh from the box does.
duration: 30m
warm_up: 0
radio: { region: US }
propagation: { fading_db: 0 }
traffic: { text_every: never }
defaults: { game: none, power: usb, position: false }
nodes:
  - { name: local, count: 3, spacing: 10, traffic: { nodeinfo_every: never } }
  - { name: newcomer, at: [0, 10], starts_on: false }
links:
  - { from: all, to: all, loss_db: 131 }
events:
  - { at: 1m, nodes: newcomer, do: power-on }
  - { at: 15m, nodes: local-1, do: text, to: newcomer }
  - { at: 20m, nodes: local-1, do: text, to: newcomer }
  - { at: 25m, nodes: newcomer, do: text, to: local-2 }
expect: # Beside each: Meshtastic 2.7.26 on seeds 1 to 4, as mean and standard deviation.
  frames.kind.nodeinfo.first: "== 2" # 2 each time
  text.direct_delivered_percent: [">= 32.83", "<= 33.83"] # 33.33 each time
  lost.text.no_key_at_sender: "== 1" # 1 each time
  lost.text.no_key_at_receiver: "== 1" # 1 each time
