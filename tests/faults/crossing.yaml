# Two neighbours invite each other so often that their invites cross. Each crossing is one battle.
duration: 1h
traffic: { background: false, text_every: never }
radio: { region: US }
nara: { governor: false, zero_bits: 8, max_tries: 390, invite_every: 1s, reinvite_after: 1s }
nodes:
  - { count: 2, spacing: 50m }
expect:
  nara.event.invites_crossed: ">= 5"
  nara.event.turn_invalid: 0
  nara.battles_finished: ">= 200"
