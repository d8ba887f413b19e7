# The town, where one owner in twenty has turned the governor off and the hop limit up.
name: Rogue owners
duration: 4h
propagation: { model: log-distance, exponent: 3.5, loss_at_1km_db: 153.5, shadowing_db: 6 }
nodes:
  - { name: resident, count: 285, area: [7km, 7km] }
  - { name: rogue, count: 15, area: [7km, 7km], radio: { hop_limit: 7 }, nara: { governor: false } }
expect:
  cost.utilization_points: "> 4" # Fifteen such nodes cost more than twice what 300 governed ones may.
  cost.reach_points: "> 4"
  nara.invites_unanswered: "> 200"
  nara.message.invite.lost_no_key: "> 0"
  nara.battles_per_player_day: ">= 5"
