# People keep the channel far busier than 25 %, so the game must be off nearly all the time.
duration: 1h
warm_up: 10m
radio: { region: US }
traffic: { text_every: 30s, direct_percent: 0 }
nara: { zero_bits: 8, max_tries: 390 }
nodes:
  - { count: 10, area: 300m }
expect:
  channel.utilization_mean_percent: "> 35"
  nara.disabled_percent: "> 80"
