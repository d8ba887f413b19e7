# One owner writes three times as much as the 10 % of EU_868 allows.
duration: 4h
warm_up: 0
radio: { region: EU_868 }
propagation: { fading_db: 0 }
traffic: { background: false, text_every: never }
defaults: { game: none, power: usb, role: CLIENT_MUTE }
nodes:
  - { name: writer, at: [0, 0], traffic: { text_every: 6s, text_bytes: 200, direct_percent: 0 } }
  - { name: reader, at: [10, 0] }
links:
  - { from: all, to: all, loss_db: 131 }
expect: # Beside each: Meshtastic 2.7.26 on seeds 1 to 4, as mean and standard deviation.
  channel.transmit_worst_hour_percent: [">= 10.01", "<= 10.66"] # 10.34 ± 0.02
  frames.sent: [">= 750", "<= 762"] # 756.2 ± 0.5
