# Twelve nodes whose databases hold eight: a key goes with its entry, and direct texts fail for want
# of it.
duration: 3h
warm_up: 1h
radio: { region: US, hop_limit: 0 }
propagation: { fading_db: 0 }
traffic: { text_every: 5m, direct_percent: 100, nodeinfo_every: 1h }
defaults: { game: none, power: usb, position: false, node_db_capacity: 8 }
nodes:
  - { name: resident, count: 12, spacing: 10 }
links:
  - { from: all, to: all, loss_db: 131 }
expect: # Beside each: Meshtastic 2.7.26 on seeds 1 to 4, as mean and standard deviation.
  text.direct_delivered_percent: [">= 37.1", "<= 55.5"] # 46.3 ± 1.0
  lost.text.no_key_at_sender: [">= 110", "<= 222"] # 166 ± 12
  frames.kind.nodeinfo.first: [">= 42", "<= 129"] # 86 ± 11
