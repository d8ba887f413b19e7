# A crowd fills a field, writes until the channel is congested, and leaves. In timeline.csv the game
# stops while they are there, and the crew is playing again within an hour.
name: Festival
duration: 8h
sample_every: 15m
nodes:
  - { name: crew, count: 30, area: 600m }
  - { name: visitor, count: 120, area: 600m, starts_on: false, traffic: { text_every: 8m } }
events:
  - { at: 2h, nodes: visitor, do: power-on, over: 30m }
  - { at: 5h, nodes: visitor, do: power-off, over: 30m }
expect:
  baseline.channel.utilization_mean_percent: "> 25"
  nara.disabled_percent: ["> 60", "< 85"] # The three crowded hours are 75 % of all player time.
  nara.battles_finished: "> 30"
  cost.utilization_points: "<= 0.5"
  cost.reach_points: "<= 2"
  cost.direct_points: "<= 2"
