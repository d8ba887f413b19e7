# Six nodes on a private channel list their five neighbours every 4 hours.
duration: 4h
warm_up: 1h # In which each hears the others.
radio: { region: US, channel: club }
propagation: { fading_db: 0 }
traffic: { text_every: never, neighborinfo_every: 4h, nodeinfo_every: 1h }
defaults: { game: none, power: usb, position: false }
nodes:
  - { name: member, count: 6, spacing: 10 }
links:
  - { from: all, to: all, loss_db: 141 }
expect: # Beside each: Meshtastic 2.7.26 on seeds 1 to 4, as mean and standard deviation.
  frames.kind.neighborinfo.first: "== 6" # 6 each time
  airtime.kind.neighborinfo.first_s: [">= 6.048", "<= 6.068"] # 6.058 each time
