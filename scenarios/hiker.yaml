# A club walks from a village to a cairn 11 km out, past the edge of the mesh, and back. Villagers
# stroll about, and some go to work at the harbour. Is the game still cheap while nodes come and go?
name: Hiker
duration: 24h
origin: [57.72N, 11.85E]
# terrain: srtm/     # A folder that holds the tile N57E011.hgt puts the real hills under them.
traffic: { text_every: 2h }
nodes:
  - { name: mast, at: [500m, 500m], height: 6m, role: ROUTER, board: rak4631, power: usb }
  - { name: villager, count: 14, radius: 1.5km, movement: { walk: 500m, percent: 50 } }
  - name: commuter
    count: 5
    radius: 1.5km
    movement:
      speed_kmh: 15
      over: 1h
      trips: [{ at: 7h30m, to: [3km, -2km], radius: 200m }, { at: 16h, to: home }]
  - { name: hiker, count: 4, movement: { track: hiker.gpx, start: 1h, over: 20m } }
expect:
  nara.battles_finished: "> 10"
  cost.utilization_points: "<= 2"
  baseline.text.reach_percent: ["> 70", "< 97"] # The club is out of touch for part of the day.
